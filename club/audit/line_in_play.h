// Reads an archive's line in play, without a journal.
#pragma once

#include <vector>

#include "club/audit/archive.h"

namespace adjutant::club {

// In log order, from the game's first, less any that are withheld. The archive must have verified.
std::vector<replay::Logged> events_in_play(const ArchiveSource& archive);

}  // namespace adjutant::club
