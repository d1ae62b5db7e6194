#include "replay/analysis/sensitivity.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "replay/history/rerun.h"
#include "replay/history/run_again.h"
#include "rules/secrets.h"

namespace adjutant::replay {
namespace {

constexpr int kDicePerAction = 25;
constexpr int kUnitsPerAction = 100;
// With secrets about, each action is worked out on a copy of the battle.
constexpr int kUnitsPerActionWithSecrets = 10;

// States the throw's result as if it had been counted from the pool that it now has.
void state_result(rules::Action& action, const rules::Throw& thrown) {
  rules::Roll& roll = action.rolls[thrown.step];
  pin(roll, thrown.pool);
  roll.parts.clear();
  const bool symbols = thrown.reading == rules::Throw::Reading::symbols;
  for (const rules::Throw::Part& part : thrown.parts) {
    roll.parts[part.name] = symbols ? part.count : std::min(part.count, thrown.result);
  }
  if (!symbols) (roll.count ? roll.count : roll.total) = thrown.result;
}

}  // namespace

std::int64_t cost_of(const ActionRange& range, Place first) {
  const std::int64_t units = std::ssize(range.history.battle().units);
  const std::int64_t each =
      1 + units / (range.history.has_secrets() ? kUnitsPerActionWithSecrets : kUnitsPerAction);
  std::int64_t cost = 1 + units / kUnitsPerActionWithSecrets;
  for (Place place = first; place <= range.end; place = place.next()) {
    const ActionRecord& record = range.history.load(place);
    if (record.struck()) continue;
    int dice = record.waiting() ? record.resolution().prompt->pool.dice : 0;
    for (const rules::Throw& thrown : record.working().throws) dice += thrown.pool.dice;
    cost += each + dice / kDicePerAction;
  }
  return cost;
}

rules::Action settling(const rules::Check& check, const rules::System& system,
                       const rules::Battle& battle) {
  const rules::ActionType& type = system.action(check.verb);
  rules::Action action{.verb = check.verb, .facts = {{"unit", check.unit.text}}};
  if (check.target && rules::find_named(type.facts, "target") != nullptr) {
    action.facts["target"] = check.target.text;
  }
  action.audience = rules::audience_for(action, type, battle);
  return action;
}

bool NewChecks::include(const rules::Check& check, rules::Turn turn) const {
  const auto same = [&](const rules::Check& one) {
    return one.unit == check.unit && one.verb == check.verb && one.turn == turn;
  };
  return check.turn == turn && !other.end_of(turn).owes(check) &&
         std::none_of(dropped.begin(), dropped.end(), same);
}

class SensitivityRun::Policy final : public RerunPolicy {
 public:
  Policy(const SensitivityRun& plan, Guesses& guesses, const NewChecks* checks)
      : plan_(plan),
        history_(plan.range_.history),
        guesses_(guesses),
        checks_(checks),
        cells_(history_.first_cells()),
        battle_(plan.before_first_),
        recorder_(plan.so_far_) {}

  Ending ending() && {
    run_again({history_, plan_.first_, plan_.range_.end, plan_.premises_, cells_}, battle_, *this);
    roll_checks([](const rules::Check&) { return true; });
    return {std::move(recorder_).finish(std::move(battle_)), std::move(lacked_)};
  }

 private:
  // A new check is rolled as the turn or the game ends, so that the rest of its turn stays as it
  // was played; or sooner, if points depend on its unit.
  void prepare(const ActionRecord& record, rules::Battle& /*battle*/) override {
    const rules::Action& action = record.action;
    if (action.is(rules::Verb::turn) || action.is(rules::Verb::end)) {
      roll_checks([](const rules::Check&) { return true; });
    } else if (const rules::Unit* unit =
                   action.is(rules::Verb::score) ? unit_acting(action, battle_) : nullptr) {
      roll_checks([&, id = unit->id](const rules::Check& check) {
        return check.unit == id && !settled_later_in_turn(check, history_.place_of(record.id));
      });
    }
    if (!record.seen || keeps(record)) recorder_.note(battle_, action, record.resolution());
  }

  [[nodiscard]] bool settled_later_in_turn(const rules::Check& check, Place place) const {
    for (; place <= plan_.range_.end; place = place.next()) {
      const ActionRecord& later = history_.load(place);
      if (later.struck()) continue;
      if (later.action.is(rules::Verb::turn)) break;
      if (later.action.verb != check.verb) continue;
      const rules::Unit* unit = unit_acting(later.action, battle_);
      if (unit != nullptr && unit->id == check.unit) return true;
    }
    return false;
  }

  [[nodiscard]] bool keeps(const ActionRecord& record) const override {
    return RerunPolicy::keeps(record) || plan_.left_waiting_.contains(record.id);
  }

  const Resolved& run(const rules::Scene& /*scene*/, const ActionRecord& record,
                      const Premise* unmet) override {
    if (unmet != nullptr) {
      now_ = {.standing = Standing::set_aside};
    } else if (record.filled_in.empty()) {
      now_ = resolve(record.action, record.working(), record.id);
    } else {
      now_ = resolve(without_filled_in_dice(record), record.working(), record.id);
    }
    recorder_.note(battle_, record.action, now_.resolution);
    return now_;
  }

  // Runs the action once more for each count, cell or decision that has to be guessed.
  Resolved resolve(const rules::Action& stated, const rules::Working& played, ActionId id) {
    const rules::Draw draw = guesses_.dice(id ? id.number : kFirstCheckNumber + tried_.size());
    std::optional<rules::Action> guessed;
    for (;;) {
      rules::SampledTable table(draw, rules::Source::simulated);
      Rerun again = try_in_what_if({history_.system(), battle_, cells_},
                                   guessed ? *guessed : stated, played, table);
      const rules::Resolution& now = again.resolved.resolution;
      const rules::Throw* unknown = first_unknown_throw(now.working);
      if (unknown == nullptr && !now.prompt) return std::move(again.resolved);

      if (!guessed) guessed = stated;
      if (unknown != nullptr) {
        const rules::Action& pinned = again.restated ? *again.restated : *guessed;
        rules::Throw settled = *unknown;
        guesses_.settle(settled, pinned.rolls.at(unknown->step), draw);
        state_result(*guessed, settled);
      } else if (!answer(*now.prompt, *guessed, id)) {
        if (!lacked_) lacked_ = now.prompt;
        return std::move(again.resolved);
      }
    }
  }

  bool answer(const rules::Prompt& prompt, rules::Action& action, ActionId id) {
    const std::optional<rules::Value> value = guesses_.answer(prompt, action, id);
    if (!value) return false;
    if (prompt.kind == rules::Prompt::Kind::cell) {
      return cells_.try_emplace(prompt.cell, rules::CellValue{*value}).second;
    }
    return action.decisions.try_emplace(prompt.field, *value).second;
  }

  // One check may bring on another, so each is tried only once in a turn.
  template <class Due>
  void roll_checks(Due due) {
    if (checks_ == nullptr) return;
    for (std::size_t i = 0; i < battle_.owed.size();) {
      const rules::Check& check = battle_.owed[i++];
      if (!due(check) || !checks_->include(check, battle_.turn) ||
          !tried_.insert({battle_.turn, check.unit, check.verb, check.cause}).second) {
        continue;
      }
      const rules::Action action = settling(check, history_.system(), battle_);
      const Resolved rolled = resolve(action, {}, {});
      recorder_.note(battle_, action, rolled.resolution);
      rules::apply(battle_, rolled.resolution.effects);
      i = 0;
    }
  }

  const SensitivityRun& plan_;
  const History& history_;
  Guesses& guesses_;
  const NewChecks* checks_;
  rules::Charts cells_;  // with those guessed so far
  rules::Battle battle_;
  CourseRecorder recorder_;
  std::optional<rules::Prompt> lacked_;
  std::set<std::tuple<rules::Turn, rules::UnitId, std::string, std::string>> tried_;
  Resolved now_;
};

SensitivityRun::SensitivityRun(const ActionRange& range, Place start, const Gaps& gaps)
    : range_(range),
      first_(gaps.first ? gaps.first : range.end.next()),
      left_waiting_(range.history.waiting()),
      premises_(range.history, first_),
      before_first_(range.history.before(first_)),
      so_far_(range.history.system(), range.history.before(start)),
      cost_(cost_of(range, first_)) {
  for (const ActionId id : gaps.waiting) left_waiting_.erase(id);
  so_far_.follow(range.history, start, first_.previous());
}

Ending SensitivityRun::run(Guesses& guesses, const NewChecks* checks) const {
  return Policy(*this, guesses, checks).ending();
}

}  // namespace adjutant::replay
