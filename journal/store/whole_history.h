// The test that a database passes before it is served: it has all that its checkpoints say it had.
#pragma once

#include <string>
#include <vector>

#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {

// A sentence for each branch that is shorter than its checkpoint.
std::vector<std::string> find_cuts(const Store& store, const KeptCheckpoints& kept);

// Throws `damaged`, saying where each branch breaks off. It changes nothing, whereas opening to
// write would delete a damaged log, and with it what a repair could save.
void require_whole_history(const Directory& directory);

}  // namespace adjutant::journal
