// The players of a generated battle. They know no rules: they propose actions from the system's
// description, and the scribe keeps those that prove legal.
#include "rules/generator.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/generator/umpire.h"
#include "rules/notation/actions.h"

namespace adjutant::rules {
namespace {

using generator::Scribe;
using generator::SeededChoices;
using generator::Umpire;
using ActionTypes = std::vector<const ActionType*>;

constexpr int kSeldom = 12;  // one time in so many
constexpr int kTriesForAnAction = 3;
constexpr int kTriesForACheck = 3;
// One check may lead to another, but the chain must end.
constexpr int kRoundsOfChecks = 8;

bool belongs_in(const ActionType& type, const std::string& phase) {
  if (type.phases.empty()) return phase != kSetupPhase;
  return phase == kStartPhase || among(phase, type.phases);
}

bool is_by_a_unit(const ActionType& type) {
  const FieldType* unit = find_named(type.facts, "unit");
  return unit != nullptr && (unit->required || unit->role == FieldType::Role::actor);
}

// Room for detachments and arrivals, with a bound so that every turn costs about the same.
std::size_t most_units(const BattlePlan& plan) {
  return std::min<std::size_t>(kMaxUnits, plan.units + plan.units / 2 + 4);
}

class Players {
 public:
  Players(const System& system, const BattlePlan& plan)
      : system_(system),
        plan_(plan),
        choices_(plan.seed),
        scribe_(system, choices_, most_units(plan)),
        umpire_(system, scribe_, choices_) {}

  std::string play() {
    const std::string title = fmt::format("Generated {} battle {}", system_.label, plan_.seed);
    Opening opening{system_.name, title, true};
    if (find_named(systems(), system_.name) != &system_) opening.pack = system_.pack;
    scribe_.write(to_string(entry_of(opening)));
    umpire_.muster(plan_.units);
    play_phase();
    umpire_.waive_checks();
    for (Turn turn = 1; turn <= plan_.turns; ++turn) play_turn();
    return scribe_.finish();
  }

 private:
  [[nodiscard]] const Battle& battle() const { return scribe_.battle(); }

  void play_turn() {
    scribe_.write("");
    umpire_.insist([] { return Entry{"turn"}; });
    umpire_.tend_table();
    const std::vector<std::string> phases = system_.phases(battle());
    if (phases.empty()) play_phase();
    for (const std::string& phase : phases) {
      if (scribe_.log({"phase", {{"name", phase}}})) play_phase();
    }
    umpire_.waive_checks();
  }

  void play_phase() {
    ActionTypes by_units;
    ActionTypes by_players;
    for (const ActionType& type : system_.actions) {
      if (type.shared || !belongs_in(type, battle().phase)) continue;
      (is_by_a_unit(type) ? by_units : by_players).push_back(&type);
    }
    answer_checks();
    for (const ActionType* type : by_players) {
      if (!type->phases.empty() || choices_.one_in(kSeldom)) try_to(*type, {}, kTriesForAnAction);
    }
    if (!by_units.empty()) play_sides(by_units);
    answer_checks();
  }

  // The rules may say which side goes first. If the second can do nothing, try the other order.
  void play_sides(const ActionTypes& types) {
    const std::vector<Side> sides = choices_.shuffled(battle().sides);
    Scribe::Bookmark start = scribe_.bookmark();
    const bool first_acted = play_side(sides.front().id, types);
    if (play_side(sides.back().id, types) || !first_acted) return;
    scribe_.go_back(std::move(start));
    play_side(sides.back().id, types);
    play_side(sides.front().id, types);
  }

  bool play_side(const SideId& side, const ActionTypes& types) {
    bool acted = false;
    for (std::size_t i = 0; i < battle().units.size(); ++i) {
      const Unit& unit = battle().units[i];
      if (unit.side != side || unit.gone() || choices_.one_in(3)) continue;
      const std::vector<Check> earlier = battle().owed;
      if (!play_unit({.unit = unit.id}, types)) continue;
      acted = true;
      answer_checks(earlier);
    }
    return acted;
  }

  bool play_unit(const Check& given, const ActionTypes& types) {
    ActionTypes refused;
    for (const ActionType* type : choices_.shuffled(types)) {
      if (is_seldom_done(*type) && !choices_.one_in(kSeldom)) continue;
      if (!try_to(*type, given, kTriesForAnAction)) {
        refused.push_back(type);
        continue;
      }
      // One action, such as an activation, may open the way for another.
      for (const ActionType* next : refused) {
        if (try_to(*next, given, 1)) break;
      }
      return true;
    }
    return false;
  }

  // An action that settles checks, such as a melee, is seldom proposed unless it is owed. So is one
  // with no phase in a system whose others have them, or it would come up in every phase.
  [[nodiscard]] bool is_seldom_done(const ActionType& type) const {
    const auto has_phases = [](const ActionType& other) { return !other.phases.empty(); };
    if (ever_owed_.contains(type.name)) return true;
    return !has_phases(type) &&
           std::any_of(system_.actions.begin(), system_.actions.end(), has_phases);
  }

  // Those `put_off` have been tried already.
  void answer_checks(const std::vector<Check>& put_off = {}) {
    bool answered = true;
    for (int round = 0; answered && round < kRoundsOfChecks; ++round) {
      answered = false;
      const std::vector<Check> owed = battle().owed;
      for (const Check& check : owed) {
        if (!among(check, put_off) && answer(check)) answered = true;
      }
    }
  }

  bool answer(const Check& check) {
    ever_owed_.insert(check.verb);
    const ActionType& type = system_.action(check.verb);
    return belongs_in(type, battle().phase) &&
           battle().owes(check.unit, check.verb, check.cause) != nullptr &&
           try_to(type, check, kTriesForACheck);
  }

  // `given` has the unit, target and cause, where they are fixed beforehand.
  bool try_to(const ActionType& type, const Check& given, int tries) {
    for (; tries > 0; --tries) {
      if (!scribe_.log(propose(type, given))) continue;
      if (battle().result) scribe_.log({"resume"});
      return true;
    }
    return false;
  }

  Entry propose(const ActionType& type, const Check& given) {
    const Roster& units = battle().units;
    const Unit& actor = given.unit ? battle()[given.unit] : units[choices_.bits() % units.size()];
    // Some actions need several of their optional facts at once, and others are spoilt by any.
    const int rarity = 1 << choices_.between(1, 4);
    Entry entry{type.name};
    for (const FieldType& fact : type.facts) {
      std::optional<std::string> value = settled(fact, given);
      if (!value && (fact.required || choices_.one_in(rarity))) {
        value = choices_.value_for(fact, battle(), &actor);
      }
      if (value && (fact.required || !repeats_a_unit(entry, fact, *value)))
        entry.fields.push_back({fact.name, *value});
    }
    // A decision with a fallback is never asked for, so it has to be volunteered.
    for (const FieldType& decision : type.decisions) {
      if (!decision.fallback || decision.family || !choices_.one_in(2 * rarity)) continue;
      const auto value = choices_.value_for(decision, battle(), &actor);
      if (value) entry.fields.push_back({decision.name, *value});
    }
    return entry;
  }

  // The rules forgive a unit that is listed beside itself, but no scribe would write it.
  static bool repeats_a_unit(const Entry& entry, const FieldType& fact, const std::string& value) {
    if (fact.kind != FieldType::Kind::units) return false;
    const std::vector<std::string> listed = list_in<std::string>(value);
    return std::any_of(entry.fields.begin(), entry.fields.end(),
                       [&](const Field& field) { return among(field.value, listed); });
  }

  static std::optional<std::string> settled(const FieldType& fact, const Check& given) {
    if (fact.name == "unit" && given.unit) return given.unit.text;
    if (fact.name == "target" && given.target) return given.target.text;
    if (fact.name == "cause" && among(given.cause, fact.choices)) return given.cause;
    return std::nullopt;
  }

  const System& system_;
  BattlePlan plan_;
  SeededChoices choices_;
  Scribe scribe_;
  Umpire umpire_;
  std::set<std::string> ever_owed_;
};

}  // namespace

std::string generate_battle(const System& system, const BattlePlan& plan) {
  if (plan.units < 2 || plan.units > static_cast<int>(kMaxUnits)) {
    throw Error("units", fmt::format("a generated battle has from 2 to {} units", kMaxUnits));
  }
  if (plan.turns < 0 || plan.turns > kMaxNumber) {
    throw Error("turns", fmt::format("a generated battle has from 0 to {} turns", kMaxNumber));
  }
  return Players(system, plan).play();
}

}  // namespace adjutant::rules
