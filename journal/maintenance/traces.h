// What salvaged keys and the checkpoints say of the history that there was.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {

// Each game's branches, parents first.
using TracedGames = std::map<std::string, std::vector<Branch>>;

// Every branch of which there is a trace, each with the furthest head that it is known to have had.
TracedGames find_branches(const Store& salvaged, const KeptCheckpoints& kept);
bool was_purged(const Store& salvaged, const KeptCheckpoints& kept, const std::string& game);
// The event's envelope, if it is there and matches its hashes.
std::optional<std::string> sound_event(const Store& salvaged, const BranchKey& key,
                                       Position position);
// A repair starts the sequence numbers afresh, so only stores that agree on this can compare them.
std::uint64_t repairs_of(const Store& store);

}  // namespace adjutant::journal
