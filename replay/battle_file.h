// A whole battle to and from notation. Export then import gives the same battle.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/draft.h"
#include "replay/progress.h"

namespace adjutant::replay {

// A battle as stated, before the rules have been run on it.
struct BattleFile {
  struct Stated {
    rules::Action action;
    int line = 0;  // for errors
  };
  rules::Opening opening;
  std::vector<Stated> actions;
};

// Takes a draft's events off its hands, and gives the line from which to go on.
using Handover = std::function<Line(const Draft&)>;

// These throw rules::Error, with the line.
BattleFile read_battle_file(std::string_view bytes);
// With a handover, the draft that is returned has only the events that were not handed over.
Draft play_through(BattleFile file, const std::string& dice_commitment = "",
                   const Handover& handover = nullptr, const Progress& progress = nullptr);
Line read_battle(std::string_view bytes, const Progress& progress = nullptr);

// Actions without effect, such as retracted ones, are written as comments.
std::string write_battle(const Line& line);

}  // namespace adjutant::replay
