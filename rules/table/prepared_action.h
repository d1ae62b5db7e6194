// An action with all that can be looked up before it is run, for a caller that runs it many times.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "rules/named_units.h"
#include "rules/system.h"

namespace adjutant::rules {

// The struct that Describe fills from an action's facts, kept for the next run.
struct BoundFacts {
  const void* description = nullptr;  // null until it is filled
  std::shared_ptr<void> order;
  // The facts that name something in the battle, and so are bound afresh for each run: each one's
  // place in the description, and its value.
  std::vector<std::pair<std::size_t, const Value*>> ids;
};

// Running it changes it, so each thread needs its own. The action must outlive it.
struct PreparedAction {
  // Throws Error for an unknown verb.
  PreparedAction(const System& system, const Action& stated)
      : action(stated), type(system.action(stated.verb)), units(unit_ids_in(stated, type)) {}

  const Action& action;
  const ActionType& type;
  std::vector<NamedId> units;
  BoundFacts facts;
};

}  // namespace adjutant::rules
