// A rule system, described as data. The notation, the API and the web forms are all driven by this
// description, so nothing outside a system's own folder knows its rules.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/action.h"
#include "rules/effects.h"
#include "rules/field.h"
#include "rules/status.h"

namespace adjutant::rules {

class Table;

// One roll of an action.
struct StepType {
  std::string name;
  std::string label;
  std::optional<Die> die;  // where it is always the same one
  // What a success is called: "5 hits".
  std::string one = "hit";
  std::string many = "hits";
  std::string rolled_for = "unit";  // the field that names whose dice they are
  bool family = false;              // also stands for "<name>-<anything>"
  bool named = false;               // its pool has Marks, so its faces are given by name
};
// The step in which a pool's `again` faces are rolled, and the decision of `Table::choose_one`.
StepType rerolls_of(StepType step);
FieldType kept_of(const StepType& step);

// How well an action suits a unit as things stand, leaving the phase aside.
enum class Fit {
  never,   // it cannot, so the action is not offered
  seldom,  // such as routing by choice
  usual,
  best,  // such as rallying, for a unit in retreat
};

struct Choice {
  std::string value;
  std::string label;
  bool operator==(const Choice&) const = default;
};

// What a system says of one action for one unit. See offers.h.
struct Offer {
  Fit fit = Fit::usual;
  // The facts, decisions and outcomes that do not apply, such as a gun's range for infantry.
  std::vector<std::string> omit;
  // Facts that were given earlier, such as the unit's cover, and so are not asked for again.
  Named<Value> known;
  // The values that a fact can take for this unit, such as its weapons.
  Named<std::vector<Choice>> choices;
};

struct ActionType {
  // The target is null until one is chosen.
  using Offering = std::function<Offer(const Battle&, const Unit&, const Unit* target)>;
  using Rule = std::function<Effects(const Battle&, const Action&, Table&)>;

  std::string name;  // the verb
  std::string label;
  // "{unit} fire on {target}[ at {range} range]": a part in brackets needs all its fields.
  std::string headline;
  std::vector<std::string> rules;
  std::vector<std::string> phases;  // none means any
  std::vector<FieldType> facts;
  std::vector<StepType> steps;
  std::vector<FieldType> decisions;
  std::vector<FieldType> calculations;
  std::vector<FieldType> outcomes;
  Rule rule;

  bool shared = false;       // the same in every system
  bool umpire_only = false;  // a player may not enter it
  bool may_be_secret = true;
  bool sees_hidden_units = false;  // each of its effects and remarks must be about one unit at most

  // Whether the rules make the unit do this now, as with a rout. It then belongs in any phase.
  bool (*forced)(const Unit& unit) = nullptr;
  // Whether a unit that is gone may still be named in this, as when it strikes back as it falls.
  bool (*open_to_fallen)(const Battle& battle, const Unit& unit) = nullptr;
  Offering offer;  // with none, it suits every unit
  // For a test: whether the unit has passed it, as things stand. Odds tell outcomes apart by this.
  std::function<bool(const Unit&)> passed;
  std::string owed_as;  // what a unit owes, if the verb reads badly: "a reaction roll"
  // The facts that the dice of a line imply if it leaves them out, such as how many were rolled.
  // They are filled in as the line is read, so a stored action never depends on this.
  Named<Value> (*implied_facts)(const Action&) = nullptr;

  [[nodiscard]] bool admits(const Battle& battle, const Unit& unit) const {
    return !unit.gone() || (open_to_fallen != nullptr && open_to_fallen(battle, unit));
  }
};

struct OptionType {
  FieldType field;  // its fallback is the default
  std::string rule;
  // The defaults of earlier versions of the system, each under the last version that had it.
  std::map<int, Value> earlier;

  // A game that began under `version` or before starts with `value`. For a new option, that is the
  // choice which plays as the system then did.
  [[nodiscard]] OptionType until_version(int version, Value value) const;
  [[nodiscard]] const Value& default_in(int version) const;
};

// An unclear rule, as an option whose first choice is our reading of it.
OptionType reading(RuleId rule, std::string_view name, std::string_view label,
                   const std::vector<std::string>& choices);

struct ChartType {
  struct Published {
    std::string row;
    std::string column;
    Value value;
    std::string reading;  // if the cell is only our reading: the option that can withdraw it
  };

  std::string name;
  std::string label;
  std::string rule;
  FieldType row;
  std::optional<FieldType> column;
  FieldType value;
  std::vector<Published> published;
  // Says why a value looks mistyped, if it does.
  std::optional<std::string> (*doubt)(const Cell& cell, const Value& value) = nullptr;
  // For a missing cell, a value with the right chances, if they are known. It serves only odds,
  // which must then be labelled an estimate, and never decides a real roll.
  std::optional<Value> (*stand_in)(const Battle& battle, const Cell& cell) = nullptr;
};

struct RuleText {
  std::string id;
  std::string text;
};

// A starting point for a game.
struct Scenario {
  std::string name;
  std::string label;
  std::string description;
  std::string notation;  // without the `game` line
};

struct System {
  std::string name;
  std::string label;
  std::string credit;
  int version = 1;  // goes up when the same action would come out differently
  std::vector<RuleText> rules;

  FieldType unit_type;
  std::vector<FieldType> traits;     // the system's own fields for `unit` and `adjust`
  std::vector<FieldType> counters;   // with `open_names`, only suggestions
  std::vector<StatusType> statuses;  // besides good, destroyed and withdrawn
  bool open_names = false;           // any status or counter is allowed
  std::vector<FieldType> side_counters;
  std::optional<Terms> terms;  // with which a game starts

  std::function<std::vector<std::string>(const Battle&)> phases;
  std::string sequence_rule;

  std::vector<OptionType> options;
  std::vector<ChartType> charts;
  std::vector<ActionType> actions;
  std::vector<Scenario> scenarios;

  // What describes a weapon, if units carry them: see weapons.h. None may be called unit, id, name,
  // count or among.
  std::vector<FieldType> weapon_fields;
  std::string pack;  // the text of the rule pack that it was read from, if any

  // These throw Error, with the nearest name.
  [[nodiscard]] const ActionType& action(std::string_view verb) const;
  [[nodiscard]] const ActionType& action(Verb verb) const { return action(name_of(verb)); }
  [[nodiscard]] const OptionType& option(std::string_view option_name) const;
  [[nodiscard]] const ChartType& chart(std::string_view chart_name) const;
  // The cell in its one spelling.
  [[nodiscard]] Cell cell(std::string_view chart_name, std::string_view row,
                          std::string_view column) const;

  // What a status means here. One that the system does not list has its usual condition.
  [[nodiscard]] Condition condition(std::string_view status) const;
  [[nodiscard]] bool out_of_fight(const Unit& unit) const {
    return condition(unit.status).out_of_fight;
  }

  // The cell's value in the published rules, under the battle's house rules.
  [[nodiscard]] const Value* published(const Cell& cell, const Battle& battle) const;
  // The same in two steps, of which the first does not depend on the battle.
  [[nodiscard]] const ChartType::Published* listing(const Cell& cell) const;
  [[nodiscard]] const Value* published(const ChartType::Published* listed,
                                       const Battle& battle) const;
  // The battle before anything has been entered, with the option defaults of the version under
  // which the game began.
  [[nodiscard]] Battle empty_battle(int begun_under) const;
  [[nodiscard]] Battle empty_battle() const { return empty_battle(version); }
};

// Adds the verbs that all systems share. Call it once the rest of the description is filled in.
void add_shared_verbs(System& system);

// Lets a system add to what a shared verb does. `more` is given the battle as it was before the
// action, and the effects so far. Describe any step or value it uses on the type returned.
using FollowUp = std::function<Effects(const Battle&, const Action&, const Effects&, Table&)>;
ActionType& follow_up(System& system, std::string_view verb, FollowUp more);
inline ActionType& follow_up(System& system, Verb verb, FollowUp more) {
  return follow_up(system, name_of(verb), std::move(more));
}

const std::vector<System>& systems();
// Throws Error, with the nearest name.
const System& system_named(std::string_view name);

}  // namespace adjutant::rules
