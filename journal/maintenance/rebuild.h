// The second half of a repair: making a sound database of salvaged keys.
#pragma once

#include <vector>

#include "journal/maintenance.h"
#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {

// Fills the empty store `fresh`, and returns what did not go into it.
std::vector<Loss> rebuild(const Store& salvaged, const KeptCheckpoints& kept, Store& fresh);

}  // namespace adjutant::journal
