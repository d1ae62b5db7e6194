// Reads back the actions that a line left in its log, with one scan for those that lie together.
// Both throw `damaged` if the log no longer has them.
#pragma once

#include <functional>

#include "replay/line/chronicle.h"

namespace adjutant::replay {

// Gives each action from `first` to `last` its Play. Says how many lacked one.
std::size_t decode_plays(const Chronicle& chronicle, ActionId first, ActionId last);

// Applies those actions' effects, and decodes nothing else. If there is a `before`, it is called
// ahead of each, and stops the fold by saying false.
void fold_effects(const Chronicle& chronicle, ActionId first, ActionId last, rules::Battle& battle,
                  const std::function<bool(ActionId)>& before);

}  // namespace adjutant::replay
