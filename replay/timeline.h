// A line of play in words, told from each system's description and the stored working.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "replay/line.h"

namespace adjutant::replay {

struct Told {
  // Those in which it happened. A `turn` or `phase` action is in the one that it begins.
  rules::Turn turn = 0;
  std::string phase;
  std::string headline;              // "33rd Foot fire on 1st Maryland"
  std::string text;                  // that, then ": 7 dice needing 5 or less, 5 hits"
  std::vector<std::string> results;  // "1st Maryland lose 5, leaving 19"
  std::vector<rules::UnitId> units;  // all that it names or changes
};

// `before` is the battle just before the action.
Told tell(const rules::System& system, const rules::Battle& before, const Play& play);

// Visits the actions from `first` on until `visit` says false, leaving out unseen secrets and what
// a what-if abandoned. Retracted actions are there, for the caller to show or skip.
void walk_timeline(const Line& line, ActionId first,
                   const std::function<bool(const Play&, const Told&)>& visit);

// "7 dice needing 5 or less, 5 hits"
std::string spell(const rules::Throw& thrown, const rules::ActionType& type);
// "need 5: fire chart, regulars, C (FD-3)"
std::string spell(const rules::Calculation& calculation);
// "33rd Foot should test morale before they fire back (FD-10)"
std::string spell(const rules::Remark& remark);

}  // namespace adjutant::replay
