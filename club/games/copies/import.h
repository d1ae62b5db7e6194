// Importing a `.battle` file that may be a later copy of one that was imported before.
//
// Copies share the `id` of their `game` line. Whatever a copy holds, nothing that the game has is
// lost and nothing is entered twice: where the two cannot be joined, the file gets a branch.
#pragma once

#include <optional>
#include <string>

#include "club/games/copies/steps.h"
#include "club/games/games.h"

namespace adjutant::club {

struct Imported {
  enum class Outcome {
    opened,     // it started a new game
    unchanged,  // the game already had all of it
    extended,   // the rest of it was added to the line in play
    corrected,  // it corrects an earlier copy, and its branch is now the line in play
    diverged,   // it and the game have each changed, so its branch awaits the umpire
  };

  Outcome outcome = Outcome::opened;
  Receipt receipt;  // of the branch that holds the file's actions
  std::size_t added = 0;
  std::string text;  // what happened, for the person who imported it
};
std::string to_string(Imported::Outcome outcome);

// What the last file that was imported to each branch held. It shows whether the file or the game
// has changed since. This default remembers nothing, so any difference counts as `diverged`.
class CopyRecords {
 public:
  virtual ~CopyRecords() = default;
  [[nodiscard]] virtual Steps last_copy(const BranchKey& /*key*/) const { return {}; }
  virtual void remember(const BranchKey& /*key*/, const Steps& /*copy*/) {}
};

// The game whose file has this id. A file with none always starts a new game.
std::optional<GameSummary> game_with_id(const Metadata& metadata, const std::string& id);

// These throw rules::Error at a bad line, having stored nothing. Two calls for one id must not run
// at once.
Imported import_first(Games& games, CopyRecords& records, replay::BattleFile file,
                      const Request& request);
Imported import_again(Games& games, CopyRecords& records, const replay::BattleFile& file,
                      const GameSummary& game, const Membership& caller);

}  // namespace adjutant::club
