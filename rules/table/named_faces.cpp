// The Table's dice with symbols, dice to choose from, and bags.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

int face_called(const Pool& pool, const std::string& name, const std::string& field) {
  if (const std::optional<int> face = pool.marks->face_named(name)) return *face;
  throw Error(field, fmt::format("{} is not one of the {}'s: {}", in_quotes(name), pool.marks->name,
                                 join(names_of(pool.marks->kinds), ", ")));
}

// The fewest and the most that one die shows of a symbol or, with none named, of them all.
Bounds on_one_die(const Marks& marks, std::optional<std::size_t> symbol) {
  Bounds bounds{kMaxNumber, 0};
  for (int face = 1; face <= std::ssize(marks.kinds); ++face) {
    int count = 0;
    for (std::size_t i = 0; i < marks.symbols.size(); ++i) {
      if (symbol.value_or(i) == i) count += marks.symbols_on(face, i);
    }
    bounds = {std::min(bounds.low, count), std::max(bounds.high, count)};
  }
  return bounds;
}

// What was drawn, where only the number of each kind is given.
std::vector<Face> faces_counted(const Roll& roll, const Throw& thrown) {
  std::vector<Face> faces;
  for (const auto& [name, count] : roll.parts) {
    const int face = face_called(thrown.pool, name, thrown.step + "." + name);
    faces.insert(faces.end(), std::clamp(count, 0, kMaxDice + 1),
                 {face, roll.source, CopyOnWrite(name)});
  }
  return faces;
}

}  // namespace

std::optional<Face> Table::missing_named_face(const std::string& step, int index,
                                              const Pool& pool) {
  const std::optional<Face> side = missing_face(step, index, Die{pool.sides()});
  if (!side) return std::nullopt;
  return Face{0, side->source, CopyOnWrite(pool.name_of(pool.face(side->value - 1)))};
}

void Table::take_named_faces(Throw& thrown, int dice) {
  const Roll* roll = find(action_->rolls, thrown.step);
  int& taken = count_faces_of(thrown.step);
  Throw rest{.step = thrown.step, .reading = thrown.reading, .pool = thrown.pool};
  for (; dice > 0; --dice, ++taken) {
    const bool given = roll != nullptr && taken < std::ssize(roll->faces);
    if (!given && rest.pool.sides() == 0) return;  // the bag is empty
    if (!given && prompt_) wait_for(*prompt_);
    std::optional<Face> face =
        given ? roll->faces[taken] : missing_named_face(thrown.step, taken, rest.pool);
    if (!face) wait_for(prompt_for(rest, dice));
    face->value = face_called(rest.pool, *face->name, thrown.step);
    thrown.faces.push_back(*face);
    if (thrown.reading != Throw::Reading::drawn) continue;
    Marks left = *rest.pool.marks;
    left.take(face->value);
    rest.pool.marks = std::make_shared<const Marks>(std::move(left));
  }
}

void Table::take_symbols(Throw& thrown, const Roll& roll) {
  const Marks& marks = *thrown.pool.marks;
  const Pool played = pool_played(roll, thrown.pool);
  const std::string dice = counted(played.dice, "die", "dice");
  int all = 0;
  for (const auto& [name, count] : roll.parts) {
    if (!among(name, marks.symbols)) {
      throw Error(thrown.step + "." + name, unknown("symbol", name, marks.symbols));
    }
    all += count;
  }
  // A what-if tries each symbol's bounds apart, so only what the scribe states must add up.
  if (!roll.of && all > played.dice * on_one_die(marks, std::nullopt).high) {
    throw Error(thrown.step, fmt::format("{} cannot show {} symbols", dice, all));
  }
  const int added = thrown.pool.dice - played.dice;
  for (std::size_t i = 0; i < marks.symbols.size(); ++i) {
    const std::string& name = marks.symbols[i];
    const int count = roll.parts.contains(name) ? roll.parts.at(name) : 0;
    const Bounds one = on_one_die(marks, i);
    if (count > played.dice * one.high) {
      throw Error(thrown.step + "." + name, fmt::format("{} cannot show {} of them", dice, count));
    }
    Bounds bounds{0, thrown.pool.dice * one.high};
    if (played.again == thrown.pool.again) {
      bounds = {std::clamp(count + std::min(added, 0) * one.high, 0, bounds.high),
                std::min(count + std::max(added, 0) * one.high, bounds.high)};
    }
    thrown.parts.push_back({name, std::clamp(count, bounds.low, bounds.high), bounds});
    thrown.result += thrown.parts.back().count;
  }
  if (played != thrown.pool) thrown.bounds = {thrown.result, thrown.result};
}

std::vector<int> Table::symbols(std::string_view step, const Pool& pool) {
  const std::vector<std::string>& names = pool.marks->symbols;
  if (names.size() > kMaxSymbols) throw std::logic_error("too many symbols for a die");
  Throw thrown = start_throw(step, Throw::Reading::symbols, pool);
  std::vector<int> counts;
  if (const Roll* roll = summary_for(thrown)) {
    take_symbols(thrown, *roll);
    for (const Throw::Part& part : thrown.parts) counts.push_back(part.count);
    working_.throws.push_back(std::move(thrown));
    return counts;
  }
  if (const auto whole =
          stated(step) ? std::nullopt : missing_counts(thrown.pool, thrown.reading)) {
    return {whole->begin(), whole->begin() + std::ssize(names)};
  }
  const std::size_t place = working_.throws.size();
  const std::vector<int> lying = take_final_faces(std::move(thrown));
  Throw& both = working_.throws[place];
  for (std::size_t i = 0; i < names.size(); ++i) {
    int& count = counts.emplace_back();
    for (const int face : lying) count += pool.marks->symbols_on(face, i);
    both.parts.push_back({names[i], count, {count, count}});
    both.result += count;
  }
  return counts;
}

int Table::choose_one(std::string_view step, const Pool& pool, RuleId cited) {
  Throw thrown = start_throw(step, Throw::Reading::chosen, pool);
  thrown.pool.dice = std::max(pool.dice, 1);
  const Die die = pool.die;
  if (const Roll* roll = summary_for(thrown)) {
    const std::vector<Face> named = pool.marks ? faces_counted(*roll, thrown) : std::vector<Face>{};
    thrown.result = named.size() == 1 ? named.front().value : roll->total.value_or(0);
    if (thrown.result < die.lowest() || thrown.result > die.highest()) {
      throw Error(thrown.step,
                  fmt::format("give the one face of the {} that was kept", die_name(pool)));
    }
    if (pool_played(*roll, thrown.pool) != thrown.pool)
      thrown.bounds = {die.lowest(), die.highest()};
    return working_.throws.emplace_back(std::move(thrown)).result;
  }
  const std::size_t place = working_.throws.size();
  std::vector<int> lying = take_final_faces(std::move(thrown));
  std::sort(lying.begin(), lying.end());
  lying.erase(std::unique(lying.begin(), lying.end()), lying.end());
  std::vector<std::string> choices;
  for (const int face : lying) choices.push_back(pool.name_of(face));

  int kept = lying.back();
  if (lying.size() > 1) {
    const std::string choice = lower(choose(kept_decision(step), cited, choices));
    const auto found = std::find(choices.begin(), choices.end(), choice);
    if (found != choices.end()) {
      kept = lying[found - choices.begin()];
    } else {
      warn(cited, fmt::format("No die shows {}, so {} is kept", choice, choices.back()));
    }
  }
  return working_.throws[place].result = kept;
}

std::vector<int> Table::draw(std::string_view step, int count, const MarksPtr& bag) {
  if (bag->kinds.empty()) return {};
  const Roll* stated_draw = stated_roll(step);
  // What was drawn at the table stands, even if the record has fewer in the bag.
  const int given = stated_draw != nullptr ? static_cast<int>(stated_draw->faces.size()) : 0;
  const int pieces = std::min(count, std::max(bag->sides(), given));
  Throw thrown = start_throw(step, Throw::Reading::drawn, pool_of(pieces, bag));
  if (const Roll* roll = summary_for(thrown)) {
    thrown.faces = faces_counted(*roll, thrown);
    if (std::ssize(thrown.faces) != thrown.pool.dice) {
      throw Error(thrown.step, fmt::format("{} should be drawn in all", thrown.pool.dice));
    }
  } else {
    take_faces(thrown, thrown.pool.dice);
  }
  std::vector<int> drawn = values(thrown.faces);
  thrown.result = thrown.pool.total_of(drawn);
  for (int face = 1; face <= std::ssize(bag->kinds); ++face) {
    const Marks::Kind& kind = bag->kinds[face - 1];
    if (std::count(drawn.begin(), drawn.end(), face) <= kind.count) continue;
    working_.remarks.push_back(
        {Remark::Kind::bar, "",
         fmt::format("The {} has no more of {}", bag->name, in_words(kind.name))});
  }
  working_.throws.push_back(std::move(thrown));
  return drawn;
}

}  // namespace adjutant::rules
