// Notices dice that take the place of other dice, so that nobody can fish for a result unseen.
//
// Two actions are tries at the same thing when they have the same verb and unit, and no new turn
// comes between undoing the one and entering the other, in either order.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/audit/trail.h"

namespace adjutant::replay {

std::vector<StepRoll> rolls_of(ActionId id, const rules::Action& action);

// Is told of a branch's deeds in log order, each with the action as the deed left it.
class RerollWatch {
 public:
  std::vector<Reroll> entered(ActionId id, const rules::Action& action);
  std::vector<Reroll> changed(ActionId id, const rules::Action& action);
  std::vector<Reroll> undone(ActionId id, const rules::Action& action);
  void turn_begins();

 private:
  // The latest dice for each step of an action, or of the try that it replaces.
  std::map<ActionId, rules::Named<StepRoll>> dice_;
  // This turn's, by verb and unit.
  rules::Named<std::vector<ActionId>> undone_;
  rules::Named<std::vector<ActionId>> standing_;
};

}  // namespace adjutant::replay
