#include "replay/review/script.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/rerun.h"
#include "replay/review/compare.h"
#include "replay/review/retrial.h"
#include "rules/error.h"
#include "rules/odds.h"
#include "rules/secrets.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using rules::Action;
using rules::Check;

// Rolls as a SampledTable does, but keeps no record of it.
class FreshDice final : public rules::Table {
 public:
  explicit FreshDice(std::uint64_t seed) : draw_(rules::seeded_draw(seed)) {}

 private:
  std::optional<rules::Face> missing_face(const std::string& step, int index,
                                          rules::Die die) override {
    return rules::Face{die.face(draw_(step, index, die.sides)), rules::Source::simulated};
  }

  rules::Draw draw_;
};

bool left_to_chance(const Play& play) {
  return play.seen && !play.struck() &&
         (play.waiting() || !play.working().throws.empty() || !play.working().outcomes.empty());
}

// What comes before the first roll is the same in every run.
ActionId first_roll(const Line& line, ActionId from) {
  ActionId id = std::max(from, ActionId{1});
  while (id <= line.last() && !left_to_chance(line[id])) id = id.next();
  return id;
}

Action settling(const Check& check, const rules::System& system, const rules::Battle& battle) {
  const rules::ActionType& type = system.action(check.verb);
  Action action{.verb = check.verb, .facts = {{"unit", check.unit.text}}};
  if (check.target && rules::find_named(type.facts, "target") != nullptr) {
    action.facts["target"] = check.target.text;
  }
  action.audience = rules::audience_for(action, type, battle);
  return action;
}

bool barred(const rules::Resolution& resolution) {
  const std::vector<rules::Remark>& remarks = resolution.working.remarks;
  return std::any_of(remarks.begin(), remarks.end(), [](const rules::Remark& remark) {
    return remark.kind == rules::Remark::Kind::bar;
  });
}

}  // namespace

class Script::Run {
 public:
  Run(const Script& script, const rules::Battle& start, std::uint64_t seed)
      : script_(script), seed_(seed), playout_{start} {}

  Playout play() && {
    for (; at_ < script_.steps_.size(); ++at_) {
      const Step& step = script_.steps_[at_];
      if (step.begins_turn) {
        roll_checks([&](const Check& check) { return !carried_over(check, step); });
        tried_.clear();
      } else if (step.actor) {
        roll_checks([&](const Check& check) {
          return check.unit == step.actor && script_.settled_in(check, at_) != step.turn;
        });
      }
      take(step);
    }
    roll_checks([](const Check&) { return true; });
    return std::move(playout_);
  }

 private:
  [[nodiscard]] rules::Scene scene() const {
    return {script_.line_.system(), playout_.battle, script_.line_.first_cells()};
  }

  [[nodiscard]] Resolved rerun(const Step& step, const Action& action) const {
    FreshDice table(rules::seed_for(seed_, step.play->id.number));
    return try_in_what_if(scene(), action, step.play->working(), table).resolved;
  }

  void take(const Step& step) {
    if (!step.action) return rules::apply(playout_.battle, step.play->effects());
    Resolved resolved = rerun(step, *step.action);
    if (resolved.resolution.prompt) {
      const bool has_outcome = !step.play->action.outcomes.empty();
      playout_.unresolved.insert(
          fmt::format("{} ({})", resolved.resolution.prompt->text,
                      has_outcome ? "the stated outcome was kept" : "the action had no effect"));
      if (has_outcome) resolved = rerun(step, step.play->action);
    }
    if (resolved.standing != Standing::played) ++playout_.set_aside;
    rules::apply(playout_.battle, resolved.resolution.effects);
  }

  [[nodiscard]] bool carried_over(const Check& check, const Step& step) const {
    const auto same = [&](const Check& one) {
      return one.unit == check.unit && one.verb == check.verb && one.cause == check.cause;
    };
    return std::any_of(step.carried.begin(), step.carried.end(), same) &&
           script_.settled_in(check, at_) == step.turn;
  }

  // One check may bring on another, so each is tried only once in a turn.
  template <class Due>
  void roll_checks(Due due) {
    const std::vector<Check>& owed = playout_.battle.owed;
    for (std::size_t i = 0; i < owed.size();) {
      const Check& check = owed[i];
      const bool rolled =
          due(check) && tried_.insert({check.unit, check.verb, check.cause}).second && roll(check);
      i = rolled ? 0 : i + 1;
    }
  }

  // Says whether it changed the battle.
  bool roll(const Check& check) {
    // The recorded actions take the seeds up to 2^32, by their ids.
    constexpr std::uint64_t kFirstCheckSeed = std::uint64_t{1} << 32;
    FreshDice table(rules::seed_for(seed_, kFirstCheckSeed + checks_++));
    std::string lack;
    try {
      const rules::Resolution resolution =
          table.resolve(scene(), settling(check, script_.line_.system(), playout_.battle));
      if (barred(resolution)) return false;
      if (!resolution.prompt) {
        rules::apply(playout_.battle, resolution.effects);
        ++playout_.checks_rolled;
        return true;
      }
      lack = resolution.prompt->text;
    } catch (const rules::Error& nonsense) {
      lack = nonsense.what();
    }
    playout_.unresolved.insert(fmt::format("{} (an owed {} was not rolled)", lack, check.verb));
    return false;
  }

  const Script& script_;
  std::uint64_t seed_;
  Playout playout_;
  std::size_t at_ = 0;
  std::uint64_t checks_ = 0;
  std::set<std::tuple<rules::UnitId, std::string, std::string>> tried_;
};

Script::Script(const Line& line, ActionId from, const rules::Fields& changes)
    : line_(changes.empty() ? line : suppose(line, {from, changes})),
      first_(first_roll(line_, from)) {
  // A change is carried through even where it leaves nothing to roll before it.
  if (!changes.empty()) first_ = from;
  start_ = line_.before(first_);
  cost_ = cost_of({line_, line_.last()}, first_);
  line_.walk(first_, [&](const Play& play, const rules::Battle& before) {
    if (!play.struck()) add_step(play, before);
    return true;
  });
  if (!changes.empty()) keep_supposed(line[from], changes);
}

void Script::add_step(const Play& play, const rules::Battle& before) {
  const std::size_t place = steps_.size();
  Step step{.play = &play, .turn = steps_.empty() ? 0 : steps_.back().turn};
  if (play.seen && play.resolved.standing != Standing::stranded) {
    step.action = rules::without_dice(play.action);
    step.action->outcomes.clear();
    const rules::Value* named = rules::find(play.action.facts, "unit");
    const rules::Unit* unit =
        named != nullptr ? before.find(rules::UnitId{rules::spell(*named)}) : nullptr;
    if (unit != nullptr && !line_.system().action(play.action.verb).shared) step.actor = unit->id;
    if (step.actor) settlers_[{step.actor.text, play.action.verb}].push_back(place);
  }
  for (const rules::Effect& effect : play.effects()) {
    if (const auto* settles = std::get_if<rules::Settles>(&effect)) {
      settlers_[{settles->unit.text, settles->verb}].push_back(place);
    }
    step.begins_turn = step.begins_turn || std::holds_alternative<rules::TurnBegins>(effect);
  }
  if (step.begins_turn) {
    ++step.turn;
    step.carried = before.owed;
  }
  steps_.push_back(std::move(step));
}

void Script::keep_supposed(const Play& played, const rules::Fields& changes) {
  const Action stated = rules::changed(
      line_.system(), {.verb = played.action.verb, .facts = played.action.facts}, changes);
  const Action& supposed = line_[first_].action;
  Action& action = steps_.front().action.value();
  for (const auto& [step, roll] : supposed.rolls) {
    if (stated.rolls.contains(step)) action.rolls[step] = roll;
  }
  action.outcomes = stated.outcomes;
}

std::optional<int> Script::settled_in(const Check& check, std::size_t step) const {
  const auto found = settlers_.find({check.unit.text, check.verb});
  if (found == settlers_.end()) return std::nullopt;
  const auto next = std::lower_bound(found->second.begin(), found->second.end(), step);
  return next == found->second.end() ? std::nullopt : std::optional(steps_[*next].turn);
}

rules::Battle Script::own_start() const {
  rules::Battle start = start_;
  start.options.edit();
  start.charts.edit();
  for (std::size_t place = 0; place < start.units.size(); ++place) {
    start.units.edit(place).traits.edit();
  }
  return start;
}

Playout Script::play(const rules::Battle& start, std::uint64_t seed) const {
  return Run(*this, start, seed).play();
}

}  // namespace adjutant::replay
