// A battle as notation, for a game that has been renamed or dated since it began.
#pragma once

#include <string>

#include "replay/history/history.h"

namespace adjutant::replay {

// As battle_file.h writes it, but for these two fields of its `game` line.
std::string write_battle(const History& history, const std::string& title, const std::string& date);

}  // namespace adjutant::replay
