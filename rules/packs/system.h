// Makes a pack's description into a system that can be played.
#pragma once

#include <memory>

#include "rules/packs/model.h"

namespace adjutant::rules::packs {

// Gives each of the pack's actions its rule, and adds the shared verbs with what the pack adds to
// them. The description has the pack's actions, in order, and no others.
void add_rules(System& system, const std::shared_ptr<const Pack>& pack);

}  // namespace adjutant::rules::packs
