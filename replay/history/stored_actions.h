// Gets at actions that are still in their store, asking for neighbours together.
#pragma once

#include <functional>
#include <vector>

#include "replay/history/action_vector.h"

namespace adjutant::replay {

// Brings the actions from `first` to `last` into memory. Says how many were not there.
std::size_t load_records(const ActionVector& actions, ActionId first, ActionId last);

// Reads actions a few at a time, and leaves none of them in the vector.
class RecordWindow {
 public:
  explicit RecordWindow(const ActionVector& actions) : actions_(actions) {}
  // The record lasts until the next call.
  const ActionRecord& read(ActionId id);

 private:
  const ActionVector& actions_;
  std::vector<ActionRecord> records_;  // with consecutive ids
};

// Applies their effects and loads nothing. `go_on` is asked before each; returns its last answer.
bool apply_effects(const ActionVector& actions, ActionId first, ActionId last,
                   rules::Battle& battle, const std::function<bool()>& go_on);

}  // namespace adjutant::replay
