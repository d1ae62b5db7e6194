// A guess at a throw of which only a count or a total was recorded, and that for another pool.
#pragma once

#include <functional>

#include "rules/resolution.h"

namespace adjutant::replay {

// Gives a random number from 0 to one less than its argument.
using Below = std::function<int(int)>;

// Deals out faces that agree with `roll`, and sets the throw's result and parts to what its own
// pool makes of them.
void redeal(rules::Throw& thrown, const rules::Roll& roll, const Below& below);

}  // namespace adjutant::replay
