// A chart cell is asked for once: a game's cells are kept for the club, and the club's are copied
// into each game that uses them, so that the game's journal stands on its own.
#pragma once

#include <vector>

#include "replay/club/shelves.h"
#include "replay/draft.h"

namespace adjutant::replay {

// Enters the club's value for each missing cell that the draft's actions have looked for.
void borrow_cells(Draft& draft, const Shelves& shelves);
// Enters the cells in which the club differs from the published rules. They must be there from the
// start, since no action would ever ask for them.
void borrow_house_cells(Draft& draft, const Shelves& shelves);

// The changes to the club's charts for the cells that the draft enters, amends or retracts.
std::vector<journal::ShelfItem> cells_to_keep(const Line& before, const Draft& draft,
                                              const Shelves& shelves);

}  // namespace adjutant::replay
