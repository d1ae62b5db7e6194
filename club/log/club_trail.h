// Reading the club's log as a trail.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "club/log/club_log.h"

namespace adjutant::club {

struct ClubTrailQuery {
  std::optional<std::string> kind;
  std::optional<std::string> person;  // the author
  std::optional<std::string> game;
  std::optional<Position> before;
  std::size_t limit = 100;
};

// Whether this is the name under which the journal keeps the log, among the games.
bool is_club_log(const std::string& game);

// Newest first, and without their items.
std::vector<ClubEvent> club_trail(const Club& club, const ClubTrailQuery& query);
// Who joined a game and who was removed from it, oldest first.
std::vector<ClubEvent> comings_and_goings(const Club& club, const std::string& game);

}  // namespace adjutant::club
