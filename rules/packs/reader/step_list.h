// The steps of an action as they are read, with the names that they bring into scope and what they
// add to the action's description.
#pragma once

#include "rules/packs/reader/reader.h"

namespace adjutant::rules::packs {

class StepList {
 public:
  // With no description, these are a new turn's steps: they roll nothing and show no working.
  StepList(Reader& from, Scope names, ActionType* description)
      : reader(from), scope(std::move(names)), described(description) {}

  void read(const Node* steps);
  // Gives it its slots, and returns the first.
  std::size_t add(Step step, std::size_t slots = 0);
  // The formula that reads the value. Unless it has no name, the umpire can overrule it.
  Formula add_value(Step step, const std::string& label);

  // The formula under the key, or one that is absent.
  Formula formula(Section& section, std::string_view key, const std::optional<Type>& wanted);
  Formula needed(Section& section, std::string_view key, std::string_view what,
                 const std::optional<Type>& wanted);
  // Checks the name of a step's result. A value may take over the name of a fact.
  std::string new_name(const Node& node, bool is_a_value);
  // Claims a field of the action's notation.
  void claim(const Node& node, const std::string& field);

  Reader& reader;
  Scope scope;
  ActionType* described;
  Procedure procedure;
  std::string rule;           // that of the action
  const Node* die = nullptr;  // the pack's usual one
  std::vector<std::string> fields;
};

// Each of these reads one kind of step. `key` is the line that names the kind, and `step` has what
// all kinds have.
void read_value_step(StepList& list, Section& section, const Node& key, Step step);
void read_roll_step(StepList& list, Section& section, const Node& key, Step step);
void read_draw_step(StepList& list, Section& section, const Node& key, Step step);
void read_damage_step(StepList& list, Section& section, const Node& key, Step step);
void read_change_step(StepList& list, Section& section, const Node& key, Step step);
void read_remark_step(StepList& list, Section& section, const Node& key, Step step);

// A term whose reason is the one given, or else what the formula's name means.
Modifier term_of(Formula amount, std::string reason, const std::string& rule);
// Adds the section's `modifiers`.
void read_modifiers(StepList& list, Section& section, const std::string& rule, ValueStep& value);
// Adds its `min`, `max` and `outcome`, then the step itself, and brings its name into scope.
void finish_value(StepList& list, Section& section, const std::string& name,
                  const std::string& label, Step step);

Formula slot_formula(std::size_t slot, Type type, std::string label = {});
// Either may be absent.
Formula both(Formula first, Formula second);
Formula negated(Formula flag);

}  // namespace adjutant::rules::packs
