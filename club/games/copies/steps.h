// A line of play as a list that can be compared with another copy of it.
#pragma once

#include <cstdint>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::club {

// An action that stands. Equal digests mean the same statement, dice and rulings.
struct Step {
  std::uint64_t digest = 0;
  replay::ActionId id;
};
using Steps = std::vector<Step>;

// The action as another device can record it. Only the dice that a club's own server drew may be
// called the server's.
rules::Action as_copied(rules::Action action);

// In play order. The history must hold no action that its reader cannot see.
Steps steps_of(const replay::History& history);

// The steps at the start of `file` that `game` has too, with the ids that `game` gives them.
struct Overlap {
  Steps shared;
  bool whole_game = false;  // the game has nothing else
};
Overlap overlap(const Steps& file, const Steps& game);
// The same, passing over chart cells that the game has and the file lacks, as a club's own are.
Overlap overlap(const Steps& file, const rules::Charts& file_cells, const replay::History& game);

}  // namespace adjutant::club
