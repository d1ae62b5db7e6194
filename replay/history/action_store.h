// Where a history's actions are kept while nobody needs them in memory. This is a history's only
// link to storage: one that is built from events alone has no store, and never reads anything.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "replay/history/action_record.h"

namespace adjutant::replay {

// The log positions of the events that declare, answer and resolve one action.
struct EventRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

// Both functions take the actions in the order of their entry, and throw `damaged` if one is lost.
class ActionStore {
 public:
  virtual ~ActionStore() = default;

  virtual void read(std::span<const EventRange> actions,
                    const std::function<void(ActionRecord&&)>& take) const = 0;
  // Decodes nothing but effects. `go_on` is asked before each action; returns its last answer.
  virtual bool apply_effects(std::span<const EventRange> actions, rules::Battle& battle,
                             const std::function<bool()>& go_on) const = 0;
};

}  // namespace adjutant::replay
