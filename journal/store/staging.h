// Turns what a caller asks to write into changes to the store, or refuses it. Nothing is stored,
// though a long write is gathered in files in the directory.
#pragma once

#include <string_view>
#include <vector>

#include "journal/game_import.h"
#include "journal/store/store.h"

namespace adjutant::journal {

// The tip of a new game's first branch, and of a new fork.
Tip stage_game(const Store& store, const BranchKey& key, Changes& changes);
Tip stage_fork(const Store& store, const BranchKey& parent, Position shared,
               const std::string& name, Changes& changes);

// Checks the expected head, then adds the batch's entries.
Written stage_entries(Tip& tip, const Batch& batch, Changes& changes);
// The batch's shelf items and its reply, which `scope` is the scope of.
void stage_beside(const Store& store, std::string_view scope, const Branch& written_to,
                  const Batch& batch, Changes& changes);
void stage_shelf(const Store& store, std::string_view game, const std::vector<ShelfItem>& items,
                 Changes& changes);
// Returns the game's branches as they will be.
std::vector<Branch> stage_import(const Store& store, const GameImport& game, Changes& changes);

// Erases all of a game but what is on the shelf.
void stage_erasure(const Store& store, std::string_view game, Changes& changes);

}  // namespace adjutant::journal
