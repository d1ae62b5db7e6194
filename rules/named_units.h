// The units that an action names in its facts.
#pragma once

#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

struct NamedId {
  const FieldType& fact;
  UnitId id;
};

// In the order of the description's facts.
std::vector<NamedId> unit_ids_in(const Action& action, const ActionType& type);

struct NamedUnit {
  const FieldType& fact;
  const Unit& unit;
};

// The same, in a battle. A name that is not in it is left out, for the action's rule to refuse.
std::vector<NamedUnit> named_units(const Action& action, const ActionType& type,
                                   const Battle& battle);

// For a fact that the action must have. Throws Error if the unit is not in the battle.
const Unit& unit_named(const Battle& battle, const Action& action, const std::string& fact);

}  // namespace adjutant::rules
