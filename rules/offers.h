// What a unit can do now, best first, for a screen to offer. An offer is advice: any action may
// still be entered, and one that breaks a rule is kept with a warning.
#pragma once

#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

struct OfferedAction {
  const ActionType* type = nullptr;
  Offer offer;
  bool due = false;       // it settles a check that the unit owes
  bool timely = false;    // it belongs in this phase
  bool targeted = false;  // it takes a `target`
};

// The system's own actions for a unit: those that are due, then those of this phase by their fit,
// then the rest. Equals keep the order of the description. With a target, only the actions that
// take one are given, and the first is what tapping the unit and then the target means.
std::vector<OfferedAction> offers_for(const System& system, const Battle& battle, const Unit& unit,
                                      const Unit* target = nullptr);

}  // namespace adjutant::rules
