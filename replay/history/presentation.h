// How a game is shown: its photos, its table and the umpire's words, as a history's reader sees
// them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::replay {

// JPEG files by their SHA-256 in hex. A log holds only the hashes.
using Images = std::map<std::string, std::string>;

struct Photo {
  ActionId action;
  Place place;
  Place follows;  // the last action before it that is no photo or the like
  rules::Turn turn = 0;
  std::string image;
  std::string caption;
};

// A wood or the like fills the box between the two points. A road, river or wall joins them.
struct Terrain {
  ActionId action;
  std::string kind;
  std::string name;
  int x = 0;
  int y = 0;
  int to_x = 0;
  int to_y = 0;
};

struct Backdrop {
  std::string image;  // empty for a plain table
  int width = 0;      // in inches, or 0 if not stated
  int depth = 0;
};

// All but the photos hold for the whole game. Of two backdrops or introductions, the later counts.
struct Presentation {
  std::vector<Photo> photos;  // in play order
  std::vector<Terrain> terrain;
  Backdrop backdrop;
  std::string introduction;
  std::string afterword;

  // The hashes of the photos and the backdrop.
  [[nodiscard]] std::set<std::string> images() const;
};

Presentation presentation_of(const History& history);

// Whether the action is one of these, and not a system's own verb of the same name.
bool only_presents(const rules::System& system, const rules::Action& action);

}  // namespace adjutant::replay
