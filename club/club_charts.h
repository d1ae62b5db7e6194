// A chart cell is asked for once: a game's cells are kept for the club, and the club's are copied
// into each game that uses them, so that the game's journal stands on its own.
#pragma once

#include <vector>

#include "club/log/club_log.h"
#include "club/metadata_store.h"
#include "replay/history/draft.h"

namespace adjutant::club {

// The changes to the club's charts for the cells that the draft enters, amends, retracts or
// restores. A correction changes only what that very entry gave the club, and nothing once the cell
// has been set outside a game. `earlier` are events that the draft has handed over.
std::vector<ClubChange> cells_to_keep(const GameSummary& game, const replay::History& before,
                                      const replay::Draft& draft,
                                      const std::vector<replay::Event>& earlier,
                                      const MetadataStore& metadata);

}  // namespace adjutant::club
