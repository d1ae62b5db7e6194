// What had to be so for an action to happen, so that running it again can tell when it no longer
// is.
//
// An action with `because=A` depends on how A came out: on its statuses, checks and results, though
// not on how many figures fell. A withdrawal depends on its unit being out of the fight, if it was.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "replay/history/history.h"

namespace adjutant::replay {

struct Premise {
  ActionId cause;             // none for a withdrawal
  std::uint64_t outcome = 0;  // the cause's `outcome_digest`; never 0
};

// Whether an action with this verb and this `because` can have a premise.
bool may_depend(std::string_view verb, std::string_view because);
// The action that `because` names, or none.
ActionId cause_of(const History& history, const rules::Action& action);
// The same for two resolutions that differ only in numbers, or in the names that `battle` gives to
// units. It is stored, so its definition must not change.
std::uint64_t outcome_digest(const Resolved& resolved, const rules::Battle& battle);

class Premises {
 public:
  // Of the actions that stand at `first` or later in `changed`, as they were in `played`.
  Premises(const History& played, const History& changed, Place first);
  Premises(const History& history, Place first) : Premises(history, history, first) {}

  [[nodiscard]] const Premise* of(ActionId id) const;
  [[nodiscard]] bool is_cause(ActionId id) const { return causes_.contains(id); }

 private:
  std::map<ActionId, Premise> premises_;
  std::set<ActionId> causes_;
};

// The unit that the action is by or about, if it is in this battle.
const rules::Unit* unit_of(const rules::Action& action, const rules::Battle& battle);
// The unit that a withdrawal takes off the table, if it is in this battle.
const rules::Unit* unit_withdrawn(const rules::Action& action, const rules::Battle& battle);

}  // namespace adjutant::replay
