// Which games the club has chosen for its site. Each choice is an event of the club's log.
#pragma once

#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

// These two throw not_found if there is no such game.
bool is_published(const Club& club, const std::string& game);
void set_published(Club& club, const std::string& author, const std::string& game, bool published);

// Latest first, by the day on which they were played. Those in the bin are left out.
std::vector<GameSummary> published_games(Club& club);
// The game's date, or else the day on which it was recorded.
std::string day_of(const GameSummary& game);

}  // namespace adjutant::club
