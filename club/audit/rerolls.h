// Notices dice that take the place of other dice, so that nobody can fish for a result unseen.
//
// Two actions are tries at the same thing when they have the same verb and actor, and either
// - no new turn comes between undoing the one and entering the other, in either order, or
// - they are in the same turn, and one is undone and the other inserted, or
// - they are in the same turn, and a fork or an adoption has left one of them behind.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "club/audit/trail.h"

namespace adjutant::club {

std::vector<StepRoll> rolls_of(replay::ActionId id, const rules::Action& action);

// An action as it stood on a branch that play has left.
struct LeftBehind {
  std::string branch;
  replay::ActionId id;
  rules::Turn turn = 0;
  rules::Action action;
  replay::ActionId shared;  // up to this id, that branch's actions are the watched branch's too
};

// Is fed a branch's changes in log order, each with the action as the change left it.
class RerollWatch {
 public:
  std::vector<Reroll> entered(replay::ActionId id, const rules::Action& action);
  std::vector<Reroll> changed(replay::ActionId id, const rules::Action& action);
  std::vector<Reroll> undone(replay::ActionId id, const rules::Action& action);
  std::vector<Reroll> restored(replay::ActionId id, const rules::Action& action);
  // These two put the action in a turn that need not be the latest.
  std::vector<Reroll> inserted(replay::ActionId id, const rules::Action& action, rules::Turn turn);
  void moved(replay::ActionId id, const rules::Action& action, rules::Turn turn);
  void turn_begins(const rules::TurnBegins* effect);
  // A what-if has abandoned every action after this one, in the history's order of play.
  void stopped_at(replay::ActionId last, const replay::History& history);
  // Play has come to this branch. Whatever it has not yet tried itself is kept in mind.
  std::vector<Reroll> adopted(const std::vector<LeftBehind>& others);

 private:
  using Dice = rules::Named<StepRoll>;
  using Attempt = std::pair<rules::Turn, std::string>;  // the text is its verb and actor

  struct Try {
    Attempt attempt;
    Dice dice;  // the latest for each step, whether its own or those of a try that it replaces
  };

  Try& file(replay::ActionId id, const rules::Action& action);
  replay::ActionId counterpart(const LeftBehind& other,
                               std::map<Attempt, replay::ActionId>& paired);
  void compare(replay::ActionId id, const LeftBehind& other, std::vector<Reroll>& rerolls);

  rules::Turn turn_ = 0;
  std::map<replay::ActionId, Try> tries_;
  std::map<Attempt, std::set<replay::ActionId>> standing_;
  rules::Named<std::vector<replay::ActionId>> undone_;  // while this turn has been the latest
  std::map<Attempt, replay::ActionId> last_undone_;     // however long ago
  std::map<Attempt, std::deque<Dice>> left_behind_;
};

}  // namespace adjutant::club
