#include "replay/analysis/script.h"

#include <algorithm>

#include "replay/analysis/compare.h"
#include "replay/analysis/sensitivity.h"
#include "replay/history/rerun.h"
#include "replay/history/run_again.h"
#include "rules/concat.h"
#include "rules/error.h"
#include "rules/odds.h"
#include "rules/table/sampled_table.h"
#include "rules/table/simulated_table.h"

namespace adjutant::replay {
namespace {

using rules::Action;
using rules::Check;
using Detail = rules::Table::Detail;

bool left_to_chance(const ActionRecord& record) {
  return record.seen && !record.struck() &&
         (record.waiting() || !record.working().throws.empty() ||
          !record.working().outcomes.empty());
}

// What comes before the first roll is the same in every run.
Place first_roll(const History& history, Place from) {
  Place place = std::max(from, kFirstPlace);
  while (place <= history.last_place() && !left_to_chance(history.load(place)))
    place = place.next();
  return place;
}

bool barred(const rules::Working& working) {
  const std::vector<rules::Remark>& remarks = working.remarks;
  return std::any_of(remarks.begin(), remarks.end(), [](const rules::Remark& remark) {
    return remark.kind == rules::Remark::Kind::bar;
  });
}

bool same_check(const Check& a, const Check& b) {
  return a.unit == b.unit && rules::same_name(a.verb, b.verb) && rules::same_name(a.cause, b.cause);
}

// A copy that shares nothing, since threads that count references to the same things slow each
// other down.
rules::Battle own_copy(rules::Battle battle) {
  battle.options.edit();
  battle.charts.edit();
  rules::Roster units;
  for (rules::Unit unit : battle.units) {
    unit.traits.edit();
    units.add(std::move(unit));
  }
  battle.units = std::move(units);
  for (std::size_t place = 0; place < battle.owed.size(); ++place) battle.owed.edit(place);
  return battle;
}

}  // namespace

class Script::Player::Policy final : public RerunPolicy {
 public:
  Policy(const Script& script, Detail detail)
      : script_(script),
        detail_(detail),
        start_(own_copy(script.start_)),
        prepared_(script.steps_.size()) {}

  Playout play(std::uint64_t seed) {
    seed_ = seed;
    playout_ = {start_};
    at_ = 0;
    checks_ = 0;
    tried_.clear();
    const History& history = script_.history_;
    run_again({history, script_.first_, history.last_place(), script_.premises_}, playout_.battle,
              *this);
    roll_checks([](const Check&) { return true; });
    return std::move(playout_);
  }

 private:
  // The action that settles a check.
  struct Settling {
    Settling(const rules::System& system, Action stated)
        : action(std::move(stated)), prepared(system, action) {}
    Action action;
    rules::PreparedAction prepared;
  };

  void prepare(const ActionRecord& record, rules::Battle& battle) override {
    at_ = script_.history_.place_of(record.id).number - script_.first_.number;
    const Step& step = script_.steps_[at_];
    if (step.begins_turn) {
      roll_checks([&](const Check& check) { return !carried_over(check, step); });
      tried_.clear();
    } else if (step.actor && !battle.owed.empty()) {
      roll_checks([&](const Check& check) {
        return check.unit == step.actor && script_.settled_in(check, at_) != step.turn;
      });
    }
  }

  const Resolved& run(const rules::Scene& scene, const ActionRecord& record,
                      const Premise* unmet) override {
    const Step& step = script_.steps_[at_];
    plain_.resolution.effects = {};
    if (step.idle && unmet == nullptr) return plain_;

    const std::uint64_t seed = rules::seed_for(seed_, record.id.number);
    const auto in_full = [&](const Action& action) {
      const bool cause = script_.premises_.is_cause(record.id);
      table_.begin(seed, cause ? Detail::all : detail_);
      full_ = try_in_what_if(scene, action, record.working(), table_).resolved;
      return full_.standing == Standing::played;
    };
    if (unmet != nullptr) return set_aside();
    if (!(step.plain ? play_plain(scene, record, seed) : in_full(step.action))) return set_aside();

    if (const auto& prompt = step.plain ? table_.prompt() : full_.resolution.prompt) {
      const bool has_outcome = !record.action.outcomes.empty();
      playout_.unresolved.insert(
          rules::concat({prompt->text, has_outcome ? " (the stated outcome was kept)"
                                                   : " (the action had no effect)"}));
      if (has_outcome) return in_full(record.action) ? full_ : set_aside();
    }
    return step.plain ? plain_ : full_;
  }

  // Says whether the action can happen.
  bool play_plain(const rules::Scene& scene, const ActionRecord& record, std::uint64_t seed) {
    // An action that had no bar as played is set aside by any.
    const bool any_bar_is_new = detail_ != Detail::all && !script_.steps_[at_].was_barred;
    table_.begin(seed, any_bar_is_new ? Detail::first_bar : detail_);
    try {
      std::optional<rules::PreparedAction>& prepared = prepared_[at_];
      if (!prepared) prepared.emplace(scene.system, script_.steps_[at_].action);
      plain_.resolution.effects = table_.play(scene, *prepared);
    } catch (const rules::Error&) {
      return false;
    }
    return table_.working().remarks.empty() ||
           new_bar(table_.working(), record.working()) == nullptr;
  }

  const Resolved& set_aside() {
    ++playout_.set_aside;
    return set_aside_;
  }

  [[nodiscard]] bool carried_over(const Check& check, const Step& step) const {
    const auto same = [&](const Check& one) { return same_check(one, check); };
    return std::any_of(step.carried.begin(), step.carried.end(), same) &&
           script_.settled_in(check, at_) == step.turn;
  }

  // One check may bring on another, so each is tried only once in a turn.
  template <class Due>
  void roll_checks(Due due) {
    const rules::SharedList<Check>& owed = playout_.battle.owed;
    for (auto check = owed.begin(), end = owed.end(); check != end;) {
      if (due(*check) && first_try(*check) && roll(*check)) {
        check = owed.begin();
        end = owed.end();
      } else {
        ++check;
      }
    }
  }

  bool first_try(const Check& check) {
    const auto same = [&](const Check& one) { return same_check(one, check); };
    if (std::any_of(tried_.begin(), tried_.end(), same)) return false;
    tried_.push_back(check);
    return true;
  }

  // Says whether it changed the battle.
  bool roll(const Check& check) {
    const History& history = script_.history_;
    table_.begin(rules::seed_for(seed_, kFirstCheckNumber + checks_++), detail_);
    rules::PreparedAction& action = action_for(check);
    std::string lack;
    try {
      const rules::Effects effects =
          table_.play({history.system(), playout_.battle, history.first_cells()}, action);
      if (barred(table_.working())) return false;
      if (const auto& prompt = table_.prompt()) {
        lack = prompt->text;
      } else {
        rules::apply(playout_.battle, effects);
        ++playout_.checks_rolled;
        return true;
      }
    } catch (const rules::Error& nonsense) {
      lack = nonsense.what();
    }
    playout_.unresolved.insert(rules::concat({lack, " (an owed ", check.verb, " was not rolled)"}));
    return false;
  }

  rules::PreparedAction& action_for(const Check& check) {
    const rules::System& system = script_.history_.system();
    // Who may know of the action depends on which units are hidden just now.
    secret_settling_.reset();
    std::optional<Settling>& known =
        playout_.battle.units.any_hidden()
            ? secret_settling_
            : settling_[check.unit.text][check.verb][check.target.text];
    if (!known) known.emplace(system, settling(check, system, playout_.battle));
    return known->prepared;
  }

  const Script& script_;
  const Detail detail_;
  const rules::Battle start_;
  const Resolved set_aside_{.standing = Standing::set_aside};

  // Kept from run to run, to save looking things up again.
  rules::SimulatedTable table_;
  std::vector<std::optional<rules::PreparedAction>> prepared_;  // for each step
  // By unit, verb and target.
  rules::Named<rules::NameMap<rules::NameMap<std::optional<Settling>>>> settling_;
  std::optional<Settling> secret_settling_;

  std::uint64_t seed_ = 0;
  Playout playout_;
  Resolved plain_;  // of the latest plain step: its effects alone
  Resolved full_;   // of the latest other step
  std::size_t at_ = 0;
  std::uint64_t checks_ = 0;
  std::vector<Check> tried_;
};

Script::Player::Player(const Script& script, Detail detail)
    : policy_(std::make_unique<Policy>(script, detail)) {}
Script::Player::~Player() = default;
Playout Script::Player::play(std::uint64_t seed) { return policy_->play(seed); }

Script::Script(const History& history, ActionId from, const rules::Fields& changes)
    : history_(changes.empty() ? history : suppose(history, {from, changes})),
      // A change is carried through even where it leaves nothing to roll before it.
      first_(changes.empty() ? first_roll(history_, history_.place_of(from))
                             : history_.place_of(from)),
      premises_(history_, first_),
      start_(history_.before(first_)),
      cost_(cost_of({history_, history_.last_place()}, first_)) {
  history_.walk(first_, [&](const ActionRecord& record, const rules::Battle& before) {
    add_step(record, before);
    return true;
  });
  if (!changes.empty()) keep_supposed(history.load(from), changes);
  leave_out_idle_cells();
}

ActionId Script::first() const {
  return first_ <= history_.last_place() ? history_.id_at(first_) : ActionId{};
}

void Script::add_step(const ActionRecord& record, const rules::Battle& before) {
  const std::size_t place = steps_.size();
  Step step{.turn = steps_.empty() ? 0 : steps_.back().turn};
  if (record.seen && !record.struck() && record.resolved.standing != Standing::stranded) {
    step.action = rules::without_dice(record.action);
    step.action.outcomes.clear();
    step.was_barred = barred(record.working());
    step.plain = !may_need_restating(step.action) && !premises_.is_cause(record.id);
    const rules::Unit* unit = unit_acting(record.action, before);
    if (unit != nullptr && !history_.system().action(record.action.verb).shared)
      step.actor = unit->id;
    if (step.actor) settlers_[step.actor.text][record.action.verb].push_back(place);
  }
  for (const rules::Effect& effect : record.effects()) {
    if (const auto* settles = std::get_if<rules::Settles>(&effect)) {
      settlers_[settles->unit.text][settles->verb].push_back(place);
    }
    step.begins_turn = step.begins_turn || std::holds_alternative<rules::TurnBegins>(effect);
  }
  if (step.begins_turn) {
    ++step.turn;
    step.carried = before.owed;
  }
  steps_.push_back(std::move(step));
}

void Script::keep_supposed(const ActionRecord& played, const rules::Fields& changes) {
  const Action stated = rules::changed(
      history_.system(), {.verb = played.action.verb, .facts = played.action.facts}, changes);
  const Action& supposed = history_.load(first_).action;
  Action& action = steps_.front().action;
  for (const auto& [step, roll] : supposed.rolls) {
    if (stated.rolls.contains(step)) action.rolls[step] = roll;
  }
  action.outcomes = stated.outcomes;
  steps_.front().plain = false;
}

// The first value for a gap in the charts holds for the whole game, so a run need not enter it. A
// game may have hundreds, and they are quicker to read from where they never change.
void Script::leave_out_idle_cells() {
  const rules::Charts& whole_game = history_.first_cells();
  std::set<rules::Cell> entered;
  const auto is_idle = [&](const rules::Cell& cell, const rules::CellValue& value) {
    const auto first = whole_game.find(cell);
    return entered.insert(cell).second && first != whole_game.end() && first->second == value &&
           rules::find_named(history_.system().charts, cell.chart) != nullptr &&
           history_.system().listing(cell) == nullptr;
  };
  std::erase_if(start_.charts.edit(),
                [&](const auto& cell) { return is_idle(cell.first, cell.second); });
  Place place = first_;
  for (Step& step : steps_) {
    const ActionRecord& record = history_.load(place);
    place = place.next();
    for (const auto& carried : record.action.cells) entered.insert(carried.first);
    for (const rules::Effect& effect : record.effects()) {
      const auto* set = std::get_if<rules::CellSet>(&effect);
      if (set == nullptr || !is_idle(set->cell, set->value)) continue;
      step.idle =
          step.plain && record.action.is(rules::Verb::chart) && record.effects().size() == 1;
    }
  }
}

std::optional<int> Script::settled_in(const Check& check, std::size_t step) const {
  const auto by_verb = settlers_.find(check.unit.text);
  const auto* steps = by_verb != settlers_.end() ? by_verb->second.get(check.verb) : nullptr;
  if (steps == nullptr) return std::nullopt;
  const auto next = std::lower_bound(steps->begin(), steps->end(), step);
  return next == steps->end() ? std::nullopt : std::optional(steps_[*next].turn);
}

}  // namespace adjutant::replay
