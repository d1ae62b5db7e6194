// A rule system, described as data. The notation, the API and the web forms are all driven by this
// description, so nothing outside a system's own folder knows its rules.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/action.h"
#include "rules/effects.h"
#include "rules/field.h"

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
};

struct ActionType {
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
};

struct OptionType {
  FieldType field;  // its fallback is the default
  std::string rule;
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
  std::vector<FieldType> traits;    // the system's own fields for `unit` and `adjust`
  std::vector<FieldType> counters;  // with `open_names`, only suggestions
  std::vector<std::string> statuses;
  bool open_names = false;  // any status or counter is allowed

  std::function<std::vector<std::string>(const Battle&)> phases;
  std::string sequence_rule;

  std::vector<OptionType> options;
  std::vector<ChartType> charts;
  std::vector<ActionType> actions;
  std::vector<Scenario> scenarios;

  // These throw Error, with the nearest name.
  [[nodiscard]] const ActionType& action(std::string_view verb) const;
  [[nodiscard]] const OptionType& option(std::string_view option_name) const;
  [[nodiscard]] const ChartType& chart(std::string_view chart_name) const;
  // The cell in its one spelling.
  [[nodiscard]] Cell cell(std::string_view chart_name, std::string_view row,
                          std::string_view column) const;

  // The cell's value in the published rules, under the battle's house rules.
  [[nodiscard]] const Value* published(const Cell& cell, const Battle& battle) const;
  // The battle before anything has been entered.
  [[nodiscard]] Battle empty_battle() const;
};

// Adds the verbs that all systems share. Call it once the rest of the description is filled in.
void add_shared_verbs(System& system);

// Lets a system add to what a shared verb does. `more` is given the battle as it was before the
// action, and the effects so far. Describe any step or value it uses on the type returned.
using FollowUp = std::function<Effects(const Battle&, const Action&, const Effects&, Table&)>;
ActionType& follow_up(System& system, std::string_view verb, FollowUp more);

const std::vector<System>& systems();
// Throws Error, with the nearest name.
const System& system_named(std::string_view name);

}  // namespace adjutant::rules
