// A repair saves a game's events and its summary apart, so either may outlive the other. This makes
// the summary again from the events.
#pragma once

#include <optional>
#include <string>

#include "club/club.h"

namespace adjutant::club {

// Gives the new summary, if the old one was lost or told of lost events. It is for a club that has
// just been opened: one that has written to the game remembers the old summary.
std::optional<GameSummary> mend_summary(Club& club, const std::string& game);

}  // namespace adjutant::club
