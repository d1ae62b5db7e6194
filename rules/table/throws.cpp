// The Table's dice.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using Reading = Throw::Reading;

Face checked(Face face, const Throw& thrown) {
  const Die die = thrown.pool.die;
  // These dice are marked 0 for their highest face.
  if (face.value == 0 && (die.sides == 10 || die.sides == 100)) face.value = die.sides;
  if (face.value < die.lowest() || face.value > die.highest()) {
    throw Error(thrown.step, fmt::format("{} is not a face of the {}", face.value, spell(die)));
  }
  return face;
}

void check_size(const Throw& thrown, int dice) {
  if (dice <= kMaxDice) return;
  throw Error(thrown.step, fmt::format("{} dice is over the limit of {} a roll", dice, kMaxDice));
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

Throw Table::start_throw(std::string_view step, Reading reading, const Pool& pool) {
  Throw thrown{.step = lower(step), .reading = reading, .pool = pool};
  if (find_named(type_->steps, thrown.step) == nullptr) {
    throw std::logic_error(thrown.step + " is not in its action's description");
  }
  check_size(thrown, pool.dice);
  thrown.pool.dice = std::max(pool.dice, 0);
  thrown.pool.hits &= between(pool.die.lowest(), pool.die.highest());
  return thrown;
}

// The step's roll, if it states a count or a total rather than faces.
const Roll* Table::summary_for(const Throw& thrown) {
  const Roll* roll = find(action_->rolls, thrown.step);
  if (roll == nullptr || !(roll->count || roll->total)) return nullptr;
  const std::string field = thrown.step + (roll->count ? ".count" : ".total");
  if (thrown.reading != (roll->count ? Reading::successes : Reading::total)) {
    throw Error(field,
                fmt::format("this roll is not read that way; give its faces as {}=", thrown.step));
  }
  if (!faces_taken_.emplace(thrown.step, 0).second) {
    throw Error(field,
                fmt::format("this roll is made again, so give its faces as {}=", thrown.step));
  }
  return roll;
}

Prompt Table::prompt_for(const Throw& thrown, int dice) const {
  Prompt prompt{.field = thrown.step, .pool = thrown.pool, .reading = thrown.reading};
  prompt.pool.dice = dice;
  const StepType& step = *find_named(type_->steps, thrown.step);
  const std::string whose = step.name == thrown.step
                                ? ""
                                : fmt::format(" ({})", thrown.step.substr(step.name.size() + 1));
  prompt.text =
      fmt::format("{}{}: roll {} {}{}", step.label, whose, dice,
                  faces_taken_.at(thrown.step) > 0 ? "more " : "", spell(thrown.pool.die));
  if (thrown.reading == Reading::successes) prompt.text += ", needing " + spell_need(thrown.pool);
  return prompt;
}

void Table::take_faces(Throw& thrown, int dice) {
  const Roll* roll = find(action_->rolls, thrown.step);
  int& taken = faces_taken_[thrown.step];
  check_size(thrown, taken + dice);
  if (thrown.faces.empty()) thrown.faces.reserve(dice);
  for (; dice > 0; --dice, ++taken) {
    if (roll != nullptr && taken < std::ssize(roll->faces)) {
      thrown.faces.push_back(checked(roll->faces[taken], thrown));
    } else if (const auto face = missing_face(thrown.step, taken, thrown.pool.die)) {
      thrown.faces.push_back(*face);
    } else {
      wait_for(prompt_for(thrown, dice));
    }
  }
}

void Table::take_count(Throw& thrown, const Roll& roll) {
  Pool played = thrown.pool;
  played.dice = roll.of.value_or(played.dice);
  played.hits = roll.on.value_or(played.hits);
  thrown.result = roll.count.value();
  if (thrown.result > played.most()) {
    throw Error(thrown.step + ".count",
                fmt::format("{} needing {} cannot score {}", counted(played.dice, "die", "dice"),
                            spell_need(played), thrown.result));
  }
  if (played == thrown.pool) return;
  thrown.bounds = recount(thrown.result, played, thrown.pool);
  thrown.result = std::clamp(thrown.result, thrown.bounds->low, thrown.bounds->high);
}

void Table::take_total(Throw& thrown, const Roll& roll) {
  const Die die = thrown.pool.die;
  const int played = roll.of.value_or(thrown.pool.dice);
  thrown.result = roll.total.value();
  if (thrown.result < played * die.lowest() || thrown.result > played * die.highest()) {
    throw Error(thrown.step + ".total",
                fmt::format("{} {} cannot total {}", played, spell(die), thrown.result));
  }
  if (played == thrown.pool.dice) return;
  thrown.bounds = retotal(thrown.result, die, played, thrown.pool.dice);
  thrown.result = std::clamp(thrown.result, thrown.bounds->low, thrown.bounds->high);
}

Score Table::score(std::string_view step, const Pool& pool) {
  if (pool.die.sides > kMaxPoolDieSides) throw std::logic_error("too many sides for a pool");
  Throw thrown = start_throw(step, Reading::successes, pool);
  Score score;
  if (const Roll* roll = summary_for(thrown)) {
    take_count(thrown, *roll);
    score.hits = thrown.result;
  } else if (const auto whole = stated(step) ? std::nullopt : missing_score(thrown.pool)) {
    score = *whole;
  } else {
    score.fumbles = 0;
    bool earns_extra = pool.extra != Pool::Extra::none;
    for (int dice = thrown.pool.dice; dice > 0; earns_extra = pool.extra == Pool::Extra::chain) {
      const std::size_t first = thrown.faces.size();
      take_faces(thrown, dice);
      dice = 0;
      for (std::size_t i = first; i < thrown.faces.size(); ++i) {
        const int face = thrown.faces[i].value;
        score.hits += pool.hits_for(face);
        if (pool.fumbles[face]) ++*score.fumbles;
        if (earns_extra && face == pool.die.highest()) ++dice;
      }
    }
  }
  thrown.result = score.hits;
  working_.throws.push_back(std::move(thrown));
  return score;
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

std::vector<int> Table::faces(std::string_view step, int dice, Die die) {
  Throw thrown = start_throw(step, Reading::faces, {dice, die});
  summary_for(thrown);  // refuses a count or a total
  take_faces(thrown, thrown.pool.dice);
  thrown.result = sum_of(thrown.faces);
  return values(working_.throws.emplace_back(std::move(thrown)).faces);
}

}  // namespace adjutant::rules
