// A repair saves a game's events and its card apart, so either may outlive the other. This makes
// the card again from the events.
#pragma once

#include <optional>
#include <string>

#include "replay/club/club.h"

namespace adjutant::replay {

// Gives the new card, if the old one was lost or told of lost events. It is for a club that has
// just been opened: one that has written to the game remembers the old card.
std::optional<GameCard> mend_card(Club& club, const std::string& game);

}  // namespace adjutant::replay
