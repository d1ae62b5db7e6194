// A whole battle to and from notation. Export then import gives the same battle.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/history/action_stream.h"
#include "replay/history/draft.h"
#include "replay/history/progress.h"

namespace adjutant::replay {

// A battle as stated, before the rules have been run on it.
struct BattleFile {
  using Stated = StatedAction;
  rules::Opening opening;
  std::vector<Stated> actions;
  ActionStream more;  // these follow
};

struct PlayOptions {
  // A club's cells. They fill the gaps in the rules and in the file, and those that are needed are
  // entered after the file's own actions, whose ids are therefore unchanged. Any that differ from
  // the published rules are entered before the first turn, unless the battle is a generated one.
  rules::Charts charts;
  Progress progress;
  rules::SystemResolver resolver = rules::built_in_system;
  std::string dice_commitment;
  // With one, the draft that `play_through` returns has no events: all have been handed over.
  Handover handover;
};

// These throw rules::Error at the first bad line. See bad_lines.h for the rest.
// The first reads only the `game` line, and leaves the rest in the text, which must outlive it.
BattleFile open_battle_file(std::string_view text,
                            const rules::SystemResolver& resolver = rules::built_in_system);
BattleFile read_battle_file(std::string_view text,
                            const rules::SystemResolver& resolver = rules::built_in_system);
Draft play_through(BattleFile file, const PlayOptions& options = {});
History read_battle(std::string_view text, const Progress& progress = nullptr);

// In play order, so an import gives new ids. Actions without effect, such as retracted ones, are
// written as comments. Throws over_limit rather than give more than can be imported.
std::string write_battle(const History& history);

}  // namespace adjutant::replay
