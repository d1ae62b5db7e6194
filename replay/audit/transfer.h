// Taking a game out of a club as an archive, and bringing one in.
#pragma once

#include <string>
#include <string_view>

#include "replay/audit/archive.h"
#include "replay/club/club.h"
#include "replay/progress.h"

namespace adjutant::replay {

// Secrets that the reader may not see are withheld. If the game has ended, this reveals its seed.
Archive archive_of(Club& club, const std::string& game, const Reader& reader,
                   const Progress& progress = {});

// Verifies the archive, then stores its game whole or not at all, under the same id, which it
// returns. Events keep their times and salts, so old receipts still hold. Of the request, only the
// idempotency key counts. Throws Error, naming the first bad event if there is one.
std::string import_archive(Club& club, std::string_view bytes, const Request& request = {},
                           const Progress& progress = {});
// The same for a data directory, which is opened or made only once the archive has verified.
std::string import_archive(const std::string& directory, std::string_view bytes,
                           const Progress& progress = {});

}  // namespace adjutant::replay
