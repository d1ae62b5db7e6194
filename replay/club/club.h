// A club's games: the rules joined to the journal.
//
// A change is stored whole or not at all, and is on disk before it returns. Whatever is read or
// refused depends only on events that the reader may see, until the game ends and has no secrets.
// Every function may be called from any thread.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/battle_file.h"
#include "replay/club/line_cache.h"
#include "replay/club/shelves.h"
#include "replay/club/write_queue.h"
#include "replay/draft.h"

namespace adjutant::replay {

using journal::BranchKey;

// Who is writing, and on what terms.
struct Request {
  std::string author;
  Reader reader = Reader::umpire();
  std::optional<Position> expected_head;
  // With a key, the same `fingerprint` again gets the first receipt, and another gets key_reused.
  std::string idempotency_key;
  std::string fingerprint;
};

struct Receipt {
  BranchKey branch;
  ActionId action;             // the one that the change was about, if any
  Position after = 0;          // the change's events follow this position, up to the line's head
  LinePtr line;                // just after the change, as the writer sees it
  std::set<ActionId> touched;  // by those of a write's events that the writer may see
  std::optional<journal::Written> written;  // none for a retry, or if there was nothing to write
};

// Makes a change, and says which action it was about. It may be called more than once, and from
// another writer's thread.
using Change = std::function<ActionId(Draft&)>;

struct Branch {
  journal::BranchInfo info;
  BranchCard card;
};

struct BranchUpdate {
  std::optional<std::string> title;
  std::optional<bool> archived;
  bool adopt = false;  // make it the line on which play continues
};

class Club {
 public:
  explicit Club(journal::Journal& journal)
      : journal_(journal), shelves_(journal), lines_(journal) {}

  // Starts a game on the branch `main`, with as much of a battle as is given.
  Receipt open_game(BattleFile battle, const Request& request);
  Receipt write(const BranchKey& key, const Request& request, const Change& change);
  // The change as it would be. Nothing is stored, and the server rolls no dice.
  Draft preview(const BranchKey& key, const Reader& reader, const Change& change);
  // `what_if` is given the parent, in which to find its action.
  Receipt fork(const BranchKey& parent, const std::string& name, const std::string& title,
               const Request& request, const std::function<WhatIf(const Line&)>& what_if);
  void update_branch(const BranchKey& key, const BranchUpdate& update,
                     const std::string& author = "");
  // The game's dice seed, once the game has ended. From then on anyone may have it, and the server
  // rolls no more dice on any branch, even if play resumes.
  std::optional<std::string> reveal_dice_seed(const std::string& game);

  LinePtr line(const BranchKey& key, const Reader& reader,
               std::optional<Position> as_of = std::nullopt);
  // Visits the events after a position that the reader may see, until `visit` says false. Returns
  // the position of the last event looked at, seen or not.
  Position events(const BranchKey& key, const Reader& reader, Position after,
                  const std::function<bool(const Logged&)>& visit);
  // Throws not_found, with the nearest name.
  [[nodiscard]] Branch branch(const BranchKey& key) const;
  [[nodiscard]] std::vector<Branch> branches(const std::string& game) const;
  // The reader as they stand in this game: once it has ended, everyone sees all.
  [[nodiscard]] Reader in_game(const std::string& game, const Reader& reader) const;

  [[nodiscard]] const Shelves& shelves() const { return shelves_; }
  [[nodiscard]] journal::Journal& journal() const { return journal_; }

 private:
  class Group;

  // A game has one writer at a time.
  struct Desk {
    std::mutex writing;
    WriteQueue queue;
    GameCard card;  // as the last write left it, to save reading it again; or a blank
  };

  Desk& desk(const std::string& game);
  [[nodiscard]] Position head(const BranchKey& key) const;
  std::optional<Receipt> recall(const std::string& scope, const Request& request);
  Receipt receipt(const BranchKey& key, const Reader& reader, ActionId action, Position after,
                  Position head);

  journal::Journal& journal_;
  Shelves shelves_;
  LineCache lines_;
  // Games that share one of these wait for each other needlessly.
  std::array<Desk, 1024> desks_;
};

// The card brought up to date with the line on which play continues.
GameCard with_progress(GameCard card, const Line& line);

}  // namespace adjutant::replay
