// The Table's dice: faces, hits and totals.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

using Reading = Throw::Reading;

const StepType& described_step(const ActionType& type, const std::string& name) {
  const StepType* step = find_named(type.steps, name);
  if (step == nullptr) throw std::logic_error(name + " is not in its action's description");
  return *step;
}

Face checked(Face face, const Throw& thrown) {
  const Die die = thrown.pool.die;
  // These dice are marked 0 for their highest face.
  if (face.value == 0 && (die.sides == 10 || die.sides == 100)) face.value = die.sides;
  if (face.value < die.lowest() || face.value > die.highest()) {
    throw Error(thrown.step, fmt::format("{} is not a face of the {}", face.value, to_string(die)));
  }
  return face;
}

void check_size(const Throw& thrown, int dice) {
  if (dice <= kMaxDice) return;
  throw Error(thrown.step, fmt::format("{} dice is over the limit of {} a roll", dice, kMaxDice));
}

bool is_read_so(Reading reading, const Roll& roll) {
  if (roll.count) return reading == Reading::successes;
  if (roll.total) return reading == Reading::total || reading == Reading::chosen;
  return reading == Reading::symbols || reading == Reading::chosen || reading == Reading::drawn;
}

// "roll 3 d6", "roll 2 more attack dice", "draw 1 from the order bag".
std::string what_to_throw(const Pool& pool, Reading reading, bool more) {
  const std::string dice = fmt::format("{} {}", pool.dice, more ? "more " : "");
  if (reading == Reading::drawn) return fmt::format("draw {}from the {}", dice, die_name(pool));
  std::string die = die_name(pool);
  if (pool.marks && pool.dice != 1 && die.ends_with("die")) die.insert(die.size() - 1, "c");
  return "roll " + dice + die;
}

// The dice of a throw that are rolled once more.
Pool rerolls_after(const Throw& thrown) {
  Pool second = thrown.pool;
  second.dice = 0;
  second.again = {};
  second.keep = 0;
  for (int i = 0; i < thrown.pool.dice; ++i) {
    if (thrown.pool.again[thrown.faces[i].value]) ++second.dice;
  }
  return second;
}

int sum_of(const std::vector<Face>& faces) {
  int sum = 0;
  for (const Face& face : faces) sum += face.value;
  return sum;
}

}  // namespace

std::optional<Face> Table::missing_face(const std::string&, int, Die) { return std::nullopt; }
std::optional<Score> Table::missing_score(const Pool&) { return std::nullopt; }
std::optional<int> Table::missing_total(int, Die) { return std::nullopt; }
std::optional<Counts> Table::missing_counts(const Pool&, Reading) { return std::nullopt; }

void Table::missing_faces(Throw& thrown, int index, int dice) {
  for (; dice > 0; --dice, ++index) {
    std::optional<Face> face = missing_face(thrown.step, index, thrown.pool.die);
    if (!face) return;
    thrown.faces.push_back(*std::move(face));
  }
}

// Null for a step that has not come up.
int* Table::faces_taken(std::string_view step) {
  for (auto& [name, taken] : faces_taken_) {
    if (same_name(name, step)) return &taken;
  }
  return nullptr;
}

int& Table::count_faces_of(const std::string& step) {
  int* taken = faces_taken(step);
  return taken != nullptr ? *taken : faces_taken_.emplace_back(step, 0).second;
}

Throw Table::start_throw(std::string_view step, Reading reading, const Pool& pool) {
  Throw thrown{.step = lower(step), .reading = reading, .pool = pool};
  if (wants_working_) described_step(*type_, thrown.step);
  check_size(thrown, pool.dice);
  thrown.pool.dice = std::max(pool.dice, 0);
  const Faces all = between(pool.die.lowest(), pool.die.highest());
  thrown.pool.hits &= all;
  // `at_least` runs to the top face of the largest die.
  thrown.pool.high_is_good = pool.hits[kMaxPoolDieSides] && thrown.pool.hits == all;
  if (!pool.plain()) {
    if (pool.die.sides > kMaxPoolDieSides) throw std::logic_error("too many sides for a pool");
    thrown.pool.again &= all;
    thrown.pool.criticals &= all;
    thrown.pool.hits |= thrown.pool.criticals;
  }
  return thrown;
}

// The step's roll, if it states a result rather than faces.
const Roll* Table::summary_for(const Throw& thrown) {
  const Roll* roll = find(action_->rolls, thrown.step);
  if (roll == nullptr || !roll->summary()) return nullptr;
  const std::string field = thrown.step + "." +
                            (roll->count   ? "count"
                             : roll->total ? "total"
                                           : roll->parts.begin()->first);
  if (thrown.reading == Reading::successes && !roll->count && !roll->total) {
    throw Error(field, fmt::format("give the hits too, as {}.count=", thrown.step));
  }
  if (!is_read_so(thrown.reading, *roll)) {
    throw Error(field,
                fmt::format("this roll is not read that way; give its faces as {}=", thrown.step));
  }
  if (faces_taken(thrown.step) != nullptr) {
    throw Error(field,
                fmt::format("this roll is made again, so give its faces as {}=", thrown.step));
  }
  count_faces_of(thrown.step);
  return roll;
}

int Table::stated_count(std::string_view step) const {
  const Roll* roll = stated_roll(step);
  // A count that says which dice it came from is recounted, so it fits any pool.
  return roll != nullptr && !roll->of ? roll->count.value_or(0) : 0;
}

Prompt Table::prompt_for(const Throw& thrown, int dice) {
  Prompt prompt{.field = thrown.step, .pool = thrown.pool, .reading = thrown.reading};
  prompt.pool.dice = dice;
  const StepType& step = described_step(*type_, thrown.step);
  const bool more = count_faces_of(thrown.step) > 0;
  prompt.text = fmt::format("{}: {}", label_for(scene_->battle, step, thrown.step),
                            what_to_throw(prompt.pool, thrown.reading, more));
  if (thrown.reading == Reading::successes) prompt.text += ", needing " + format_need(thrown.pool);
  if (thrown.reading == Reading::chosen) prompt.text += ", and choose one";
  if (thrown.pool.keep != 0) prompt.text += ", " + format_keep(thrown.pool);
  return prompt;
}

void Table::take_faces(Throw& thrown, int dice) {
  const Roll* roll = find(action_->rolls, thrown.step);
  int& taken = count_faces_of(thrown.step);
  check_size(thrown, taken + dice);
  if (thrown.pool.marks) return take_named_faces(thrown, dice);
  if (thrown.faces.empty()) thrown.faces.reserve(dice);
  for (; dice > 0 && roll != nullptr && taken < std::ssize(roll->faces); --dice, ++taken) {
    thrown.faces.push_back(checked(roll->faces[taken], thrown));
  }
  if (dice == 0) return;
  const std::size_t stated_faces = thrown.faces.size();
  if (!prompt_) missing_faces(thrown, taken, dice);
  const auto supplied = static_cast<int>(thrown.faces.size() - stated_faces);
  taken += supplied;
  dice -= supplied;
  if (dice == 0) return;

  suspend(prompt_ ? Prompt{} : prompt_for(thrown, dice));
  const Die die = thrown.pool.die;
  for (; dice > 0; --dice, ++taken) {
    thrown.faces.push_back({die.face((thrown_away_ + taken) % die.sides)});
  }
}

void Table::take_count(Throw& thrown, const Roll& roll) {
  const Pool played = pool_played(roll, thrown.pool);
  thrown.result = roll.count.value();
  if (thrown.result > played.most()) {
    throw Error(thrown.step + ".count",
                fmt::format("{} needing {} cannot score {}", counted(played.dice, "die", "dice"),
                            format_need(played), thrown.result));
  }
  if (played == thrown.pool) return;
  thrown.bounds = recount(thrown.result, played, thrown.pool);
  thrown.result = std::clamp(thrown.result, thrown.bounds->low, thrown.bounds->high);
}

// A count of hits, with the criticals and fumbles that go with it.
Score Table::take_score(Throw& thrown, const Roll& roll) {
  take_count(thrown, roll);
  Score score{thrown.result};
  const Pool& pool = thrown.pool;
  const int count = roll.count.value();
  if (const int* fumbles = find(roll.parts, kFumbles)) {
    const int dice = roll.of.value_or(pool.dice);
    if (*fumbles > dice) {
      throw Error(thrown.step + "." + kFumbles, "there are more fumbles than dice");
    }
    score.fumbles = std::min(*fumbles, pool.dice);
  }
  const int* stated_criticals = find(roll.parts, kCriticals);
  const auto field = [&] { return thrown.step + "." + kCriticals; };
  if (stated_criticals != nullptr && *stated_criticals > count) {
    throw Error(field(), "there are more criticals than hits, which include them");
  }
  if (pool.criticals.none()) return score;

  const Pool played = pool_played(roll, pool);
  std::optional<int> criticals;
  if (stated_criticals != nullptr) criticals = *stated_criticals;
  if (count == 0 || (played.criticals == played.hits && played.twice.none())) criticals = count;
  if (!criticals && !roll.of) {
    const StepType& step = described_step(*type_, thrown.step);
    Prompt prompt{.kind = Prompt::Kind::decision, .field = field()};
    prompt.text = fmt::format(
        "{}: how many of the {} were critical ({})?", label_for(scene_->battle, step, thrown.step),
        counted(count, step.one, step.many), format_faces(pool, pool.criticals));
    for (int some = 0; some <= count; ++some) prompt.choices.push_back(std::to_string(some));
    wait_for(prompt);
  }
  if (!thrown.bounds)
    thrown.bounds = criticals ? std::nullopt : std::optional(Bounds{count, count});
  Bounds bounds{0, thrown.bounds ? thrown.bounds->high : count};
  if (criticals) {
    const auto only_criticals = [](Pool of) {
      of.hits = of.criticals;
      of.twice = {};
      return of;
    };
    const Bounds recounted = thrown.bounds
                                 ? recount(*criticals, only_criticals(played), only_criticals(pool))
                                 : Bounds{*criticals, *criticals};
    bounds = {std::min(recounted.low, bounds.high), std::min(recounted.high, bounds.high)};
  }
  score.criticals = std::clamp(criticals.value_or(0), bounds.low, bounds.high);
  score.hits = std::max(score.hits, score.criticals);
  thrown.parts.push_back({kCriticals, score.criticals, bounds});
  return score;
}

void Table::take_total(Throw& thrown, const Roll& roll) {
  const Pool played = pool_played(roll, thrown.pool);
  const Bounds possible = totals_of(played);
  thrown.result = roll.total.value();
  if (thrown.result < possible.low || thrown.result > possible.high) {
    throw Error(
        thrown.step + ".total",
        fmt::format("{} {}{} cannot total {}", played.dice, die_name(played),
                    played.keep != 0 ? ", " + format_keep(played) + "," : "", thrown.result));
  }
  if (played == thrown.pool) return;
  thrown.bounds = retotal(thrown.result, played, thrown.pool);
  thrown.result = std::clamp(thrown.result, thrown.bounds->low, thrown.bounds->high);
}

// Scores the faces, with any extra dice, but for those that are to be rolled again.
void Table::take_hits(Throw& thrown, Score& score) {
  const Pool& pool = thrown.pool;
  score.fumbles = 0;
  bool earns_extra = pool.extra != Pool::Extra::none;
  for (int dice = pool.dice; dice > 0; earns_extra = pool.extra == Pool::Extra::chain) {
    const std::size_t first = thrown.faces.size();
    take_faces(thrown, dice);
    dice = 0;
    for (std::size_t i = first; i < thrown.faces.size(); ++i) {
      const int face = thrown.faces[i].value;
      if (first == 0 && pool.again[face]) continue;
      score.hits += pool.hits_for(face);
      if (pool.fumbles[face]) ++*score.fumbles;
      if (pool.criticals[face]) ++score.criticals;
      if (earns_extra && face == pool.die.highest()) ++dice;
    }
  }
}

Score Table::score(std::string_view step, const Pool& pool) {
  if (pool.die.sides > kMaxPoolDieSides) throw std::logic_error("too many sides for a pool");
  Throw thrown = start_throw(step, Reading::successes, pool);
  const auto whole = [&]() -> std::optional<Score> {
    if (stated(step)) return std::nullopt;
    if (thrown.pool.plain()) return missing_score(thrown.pool);
    const std::optional<Counts> counts = missing_counts(thrown.pool, Reading::successes);
    return counts ? std::optional(Score{(*counts)[0], (*counts)[2], (*counts)[1]}) : std::nullopt;
  };
  Score found;
  if (const Roll* roll = summary_for(thrown)) {
    found = take_score(thrown, *roll);
  } else if (const std::optional<Score> known = whole()) {
    found = *known;
  } else {
    take_hits(thrown, found);
  }
  thrown.result = found.hits;
  const std::size_t place = working_.throws.size();
  const Throw& first = working_.throws.emplace_back(std::move(thrown));
  if (first.pool.plain() || first.faces.empty()) return found;

  if (const Pool second = rerolls_after(first); second.dice > 0) {
    const Score more = score(again_step(step), second);
    found.hits += more.hits;
    found.criticals += more.criticals;
    found.fumbles =
        more.fumbles ? std::optional(found.fumbles.value_or(0) + *more.fumbles) : std::nullopt;
  }
  Throw& both = working_.throws[place];
  both.result = found.hits;
  if (both.pool.criticals.any()) {
    both.parts.push_back({kCriticals, found.criticals, {found.criticals, found.criticals}});
  }
  return found;
}

int Table::successes(std::string_view step, const Pool& pool) { return score(step, pool).hits; }

int Table::total(std::string_view step, int dice, Die die) {
  Throw thrown = start_throw(step, Reading::total, {dice, die});
  if (const Roll* roll = summary_for(thrown)) {
    take_total(thrown, *roll);
  } else if (const auto whole =
                 stated(step) ? std::nullopt : missing_total(thrown.pool.dice, die)) {
    thrown.result = *whole;
  } else {
    take_faces(thrown, thrown.pool.dice);
    thrown.result = sum_of(thrown.faces);
  }
  return working_.throws.emplace_back(std::move(thrown)).result;
}

// Adds the throw to the working, and then its re-rolls. Gives the faces as they finally lie.
std::vector<int> Table::take_final_faces(Throw thrown) {
  take_faces(thrown, thrown.pool.dice);
  std::vector<int> lying = values(thrown.faces);
  const Faces again = thrown.pool.again;
  const Pool rerolls = rerolls_after(thrown);
  const std::string step = again_step(thrown.step);
  // This is what the working shows while it waits for the re-rolls.
  if (rerolls.dice > 0 && thrown.reading == Reading::total)
    thrown.result = thrown.pool.total_of(lying);
  working_.throws.push_back(std::move(thrown));
  if (rerolls.dice == 0) return lying;

  Throw second = start_throw(step, Reading::faces, rerolls);
  summary_for(second);  // refuses a count or a total
  take_faces(second, rerolls.dice);
  second.result = rerolls.total_of(values(second.faces));
  auto next = second.faces.begin();
  for (int& face : lying) {
    if (again[face]) face = next++->value;
  }
  working_.throws.push_back(std::move(second));
  return lying;
}

int Table::total(std::string_view step, const Pool& pool) {
  if (pool.plain()) return total(step, pool.dice, pool.die);
  Throw thrown = start_throw(step, Reading::total, pool);
  if (const Roll* roll = summary_for(thrown)) {
    take_total(thrown, *roll);
    return working_.throws.emplace_back(std::move(thrown)).result;
  }
  if (const auto whole =
          stated(step) ? std::nullopt : missing_counts(thrown.pool, Reading::total)) {
    return whole->front();
  }
  const std::size_t place = working_.throws.size();
  const int sum = pool.total_of(take_final_faces(std::move(thrown)));
  return working_.throws[place].result = sum;
}

std::vector<int> Table::in_groups(std::string_view step, Reading reading, Pool pool,
                                  const std::vector<int>& sizes) {
  pool.again = pool.criticals = {};
  pool.extra = Pool::Extra::none;
  pool.keep = 0;
  std::int64_t dice = 0;
  for (const int size : sizes) dice += size;
  pool.dice = static_cast<int>(std::min<std::int64_t>(dice, kMaxNumber));
  if (dice == 0) return std::vector<int>(sizes.size());

  const bool hits = reading == Reading::successes;
  const Roll* roll = stated_roll(step);
  std::vector<int> results;
  results.reserve(sizes.size());
  if (sizes.size() == 1 || (roll != nullptr && roll->summary())) {
    std::int64_t left = hits ? successes(step, pool) : total(step, pool);
    for (const int size : sizes) {
      results.push_back(size == 0 ? 0 : static_cast<int>(left * size / dice));
      left -= results.back();
      dice -= size;
    }
    return results;
  }
  Throw thrown = start_throw(step, reading, pool);
  take_faces(thrown, pool.dice);
  auto face = thrown.faces.begin();
  for (const int size : sizes) {
    int& result = results.emplace_back();
    for (const auto last = face + size; face != last; ++face) {
      result += hits ? pool.hits_for(face->value) : pool.number_on(face->value);
    }
    thrown.result += result;
  }
  working_.throws.push_back(std::move(thrown));
  return results;
}

std::vector<int> Table::faces(std::string_view step, int dice, Die die) {
  Throw thrown = start_throw(step, Reading::faces, {dice, die});
  summary_for(thrown);  // refuses a count or a total
  take_faces(thrown, thrown.pool.dice);
  thrown.result = sum_of(thrown.faces);
  return values(working_.throws.emplace_back(std::move(thrown)).faces);
}

}  // namespace adjutant::rules
