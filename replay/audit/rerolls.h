// Notices dice that take the place of other dice, so that nobody can fish for a result unseen.
//
// Two actions are tries at the same thing when they have the same verb and actor, and either
// - no new turn comes between undoing the one and entering the other, in either order, or
// - they are in the same turn, and a fork or an adoption has left one of them behind.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "replay/audit/trail.h"

namespace adjutant::replay {

std::vector<StepRoll> rolls_of(ActionId id, const rules::Action& action);

// An action as it stood on a branch that play has left.
struct LeftBehind {
  std::string branch;
  ActionId id;
  rules::Turn turn = 0;
  rules::Action action;
  ActionId shared;  // up to this id, that branch's actions are the watched branch's too
};

// Is told of a branch's deeds in log order, each with the action as the deed left it.
class RerollWatch {
 public:
  std::vector<Reroll> entered(ActionId id, const rules::Action& action);
  std::vector<Reroll> changed(ActionId id, const rules::Action& action);
  std::vector<Reroll> undone(ActionId id, const rules::Action& action);
  void turn_begins();
  // A what-if has abandoned every action after this one.
  void stopped_at(ActionId last);
  // Play has come to this branch. Whatever it has not yet tried itself is kept in mind.
  std::vector<Reroll> adopted(const std::vector<LeftBehind>& others);

 private:
  using Dice = rules::Named<StepRoll>;
  using Attempt = std::pair<rules::Turn, std::string>;  // the text is its verb and actor

  struct Try {
    Attempt attempt;
    Dice dice;  // the latest for each step, whether its own or those of a try that it replaces
  };

  Try& file(ActionId id, const rules::Action& action);
  ActionId counterpart(const LeftBehind& other, std::map<Attempt, ActionId>& paired);
  void compare(ActionId id, const LeftBehind& other, std::vector<Reroll>& rerolls);

  rules::Turn turn_ = 0;
  std::map<ActionId, Try> tries_;  // all but the abandoned
  std::map<Attempt, std::set<ActionId>> standing_;
  rules::Named<std::vector<Dice>> undone_;  // in this turn
  std::map<Attempt, std::deque<Dice>> left_behind_;
};

}  // namespace adjutant::replay
