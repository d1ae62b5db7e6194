// All that a game's routes need of whatever keeps the games. Club keeps them in the journal, and
// the engine in a browser keeps them in memory.
//
//   const BranchKey main = games.open_game(battle, {Membership::owner()}).branch;
//   games.apply(main, {ann}, replay::command::Retract{"a7", "Wrong unit"});
//
// A change is kept whole or not at all. Whatever is read or refused depends only on events that
// the reader may see.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/games/archive_format.h"
#include "club/games/command.h"
#include "club/games/metadata.h"
#include "replay/analysis/memo/memo.h"
#include "replay/history/battle_file.h"

namespace adjutant::replay {
class Executor;
}  // namespace adjutant::replay

namespace adjutant::club {

class Simulations;
struct Imported;  // copies/import.h

struct Branch {
  journal::BranchInfo info;
  BranchSummary summary;
};

class Games {
 public:
  virtual ~Games() = default;

  // Starts a game on the branch `main`, with as much of a battle as is given. The club's charts
  // fill the gaps in it. Only the owner or a deputy may.
  virtual Receipt open_game(replay::BattleFile battle, const Request& request) = 0;
  // The same for a file, unless it is another copy of a game that is here: see copies/import.h.
  virtual Imported open_file(replay::BattleFile file, const Request& request);
  // The same for the bytes of an archive. Throws damaged if they do not verify.
  virtual Receipt open_archive(const ArchiveBytes& file, const Request& request) = 0;
  // The one way to change a game. Throws forbidden unless permissions.h allows it of the caller.
  virtual Receipt apply(const BranchKey& key, const Request& request, const Command& command) = 0;
  // The signed checkpoint at the head that a change led to. Empty where there is no key to sign.
  [[nodiscard]] virtual std::string proof_of(const Receipt& receipt) const = 0;

  virtual HistoryPtr history(const BranchKey& key, const replay::Reader& reader,
                             std::optional<Position> as_of) = 0;
  HistoryPtr history(const BranchKey& key, const replay::Reader& reader) {
    return history(key, reader, std::nullopt);
  }
  // The branch's rule system, against which a command is parsed. It does not load the history.
  virtual rules::SystemPtr system(const BranchKey& key) = 0;
  // Visits the events after a position that the reader may see, until `visit` says false. Returns
  // the position of the last event looked at, seen or not.
  virtual Position events(const BranchKey& key, const replay::Reader& reader, Position after,
                          const std::function<bool(const replay::Logged&)>& visit) = 0;
  // What the reader may see of this game: everything, once it has ended.
  [[nodiscard]] virtual replay::Reader in_game(const std::string& game,
                                               const replay::Reader& reader) const = 0;

  // These two are in the order in which the branches were made.
  [[nodiscard]] virtual std::vector<journal::BranchInfo> tree(const std::string& game) const = 0;
  [[nodiscard]] std::vector<Branch> branches(const std::string& game) const;
  // Throws not_found, with the nearest name.
  [[nodiscard]] Branch branch(const BranchKey& key) const;

  // As the metadata has it, with whatever release 0.1.0 did not store. Throws not_found.
  GameSummary summary(const std::string& game) { return completed(metadata().game(game)); }
  virtual GameSummary completed(GameSummary stored) { return stored; }
  // Who plays on each side. With no members to go by, it is whoever the side names as its player.
  [[nodiscard]] virtual std::vector<Player> players(const GameSummary& game) const;
  // The bytes of a photo, if they are kept here. It does not ask who may see them.
  [[nodiscard]] virtual std::optional<std::string> image(const std::string& /*game*/,
                                                         const std::string& /*hash*/) const {
    return std::nullopt;
  }

  [[nodiscard]] virtual const Metadata& metadata() const = 0;
  [[nodiscard]] virtual const rules::SystemResolver& resolver() const = 0;
  // For analysis that a request waits for, and for that which it does not.
  [[nodiscard]] virtual const replay::Executor& executor() const = 0;
  virtual Simulations& simulations() = 0;
  // For playing on from `start` without storing anything, in as little memory as can be.
  [[nodiscard]] virtual replay::Handover handover_from(const replay::History& /*start*/,
                                                       const std::string& /*author*/,
                                                       replay::Time /*time*/) const {
    return replay::drop_events;
  }
  [[nodiscard]] replay::Handover handover_for_new_game() const {
    return handover_from(replay::History(resolver()), "", {});
  }
  // For what is worked out from the branch's histories.
  [[nodiscard]] virtual replay::Memo memo(const BranchKey& /*key*/) const { return {}; }
  // Runs a read that may take long. A club does so in its pool: see club/heavy_reads.h.
  virtual void run_heavy(const std::function<bool()>& /*abandoned*/,
                         const std::function<void()>& work) {
    work();
  }
};

// Ids count down with time, so that key order lists the newest game first. `random` is
// kGameIdRandomBytes long.
inline constexpr std::size_t kGameIdRandomBytes = 5;
std::string new_game_id(journal::Time now, std::string_view random);

// Throws not_found unless a branch with this head has the position.
void check_position(Position position, Position head);

// The summary brought up to date with the history of the line in play.
GameSummary with_progress(GameSummary summary, const replay::History& history);
// A reader's history ends at the last action of which they know anything. This adds blank records,
// like those of secret actions, for the ids after it.
replay::History with_ids_up_to(replay::ActionId last, replay::History history);

}  // namespace adjutant::club
