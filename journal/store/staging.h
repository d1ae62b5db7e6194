// Turns what a caller asks to write into changes to the store, or refuses it. Nothing is written.
#pragma once

#include <string_view>
#include <vector>

#include "journal/game_import.h"
#include "journal/store/store.h"

namespace adjutant::journal {

// The tip of a new game's first branch, of a new fork, and of a branch that is there.
Tip stage_game(const Store& store, const BranchKey& key, Changes& changes);
Tip stage_fork(const Store& store, const BranchKey& parent, Position shared,
               const std::string& name, Changes& changes);
Tip load_tip(const Store& store, const BranchKey& key);

// Checks the expected head, then adds the batch's entries.
void stage_entries(Tip& tip, const Batch& batch, Time time, Changes& changes);
void stage_shelf(const Store& store, std::string_view game, const std::vector<ShelfItem>& items,
                 Changes& changes);
// Returns the game's branches as they will be.
std::vector<Branch> stage_import(const Store& store, const GameImport& game, Changes& changes);

}  // namespace adjutant::journal
