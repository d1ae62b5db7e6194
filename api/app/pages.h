// The web app with no server: as one HTML file, as a folder for a static host, and as a replay.
#pragma once

#include <string>
#include <vector>

#include "club/games/games.h"
#include "replay/history/presentation.h"

namespace adjutant::api {

struct AppFile {
  std::string name;
  std::string content;
};

std::string single_file_app();
// They work from any folder of any host, and open with no network once they are served by HTTPS.
std::vector<AppFile> hosted_app();

// One HTML file that opens at the branch. It holds all the game's branches, but only those of
// their events and photos that the reader may see. `images` are any that the games do not keep.
std::string replay_page(club::Games& games, const club::BranchKey& key,
                        const club::Membership& reader, replay::Images images = {});

}  // namespace adjutant::api
