// Finding games in the club's list.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/games/metadata.h"

namespace adjutant::club {

struct GameFilter {
  std::string words;   // each is in the title, date, rules, sides or players
  std::string player;  // a name, or a member's id
  std::string winner;  // one of those, a side's name or id, or "draw"
  std::optional<bool> archived;
  std::optional<bool> test;

  [[nodiscard]] bool admits(const GameSummary& game, const std::vector<Player>& players) const;
};

}  // namespace adjutant::club
