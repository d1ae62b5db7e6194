// Bringing a game into a club from an archive. game_export.h takes one out.
#pragma once

#include <string>

#include "club/club.h"
#include "club/games/archive_format.h"
#include "replay/history/progress.h"

namespace adjutant::club {

// Verifies the archive, then stores its game whole or not at all, under the same id.
// Events keep their times and salts, so old receipts still hold. Only the owner or a deputy may.
// Throws Error, naming the first bad event if there is one.
Receipt import_archive(Club& club, const ArchiveBytes& file, const Request& request,
                       const replay::Progress& progress = {});
// The same for a data directory, which is opened or made only once the archive has verified. It
// returns the game's id.
std::string import_archive(const std::string& directory, const ArchiveBytes& file,
                           const replay::Progress& progress = {});

}  // namespace adjutant::club
