// What a club keeps beside its games' logs: a card for each game and fork, its charts, its saved
// forces and each game's dice seed. The `..._item` functions make a change to go in a journal
// batch.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replay/event.h"
#include "rules/system.h"

namespace adjutant::replay {

inline constexpr const char* kMainBranch = "main";

struct GameCard {
  std::string id;
  rules::Opening opening;
  journal::Time created;
  std::string line = kMainBranch;  // the branch on which play continues
  rules::Turn turn = 0;
  bool ended = false;
  std::vector<std::string> sides;
  bool operator==(const GameCard&) const = default;
};

struct BranchCard {
  std::string title;
  bool archived = false;
  ActionId at;
  std::string change;  // in notation; empty if it is a secret
};

// An order of battle, as the lines of notation that muster it.
struct Forces {
  std::string name;
  std::string notation;
};

class Shelves {
 public:
  explicit Shelves(journal::Journal& journal) : journal_(journal) {}

  // Throws not_found.
  [[nodiscard]] GameCard game(const std::string& id) const;
  // Newest first, starting after the game `after`, until `visit` says false.
  void games(const std::string& after, const std::function<bool(const GameCard&)>& visit) const;
  static journal::ShelfItem game_item(const GameCard& card);

  [[nodiscard]] BranchCard branch(const journal::BranchKey& key) const;
  static journal::ShelfItem branch_item(const journal::BranchKey& key, const BranchCard& card);

  // None for a game that came from another server before its seed was revealed.
  [[nodiscard]] std::optional<std::string> dice_seed(const std::string& game) const;
  static journal::ShelfItem dice_seed_item(const std::string& game, const std::string& seed);
  // A seed that anyone has been shown must never roll again.
  [[nodiscard]] bool seed_revealed(const std::string& game) const;
  static journal::ShelfItem seed_revealed_item(const std::string& game);

  [[nodiscard]] rules::Charts charts(const rules::System& system) const;
  [[nodiscard]] std::optional<rules::CellValue> cell(const rules::System& system,
                                                     const rules::Cell& cell) const;
  // No value erases the cell.
  static journal::ShelfItem cell_item(const rules::System& system, const rules::Cell& cell,
                                      const std::optional<rules::CellValue>& value);
  // The value that a game's entry of the cell took the place of, for an undo to bring back.
  [[nodiscard]] std::optional<rules::CellValue> replaced_cell(const rules::System& system,
                                                              const rules::Cell& cell) const;
  static journal::ShelfItem replaced_cell_item(const rules::System& system, const rules::Cell& cell,
                                               const std::optional<rules::CellValue>& value);

  [[nodiscard]] std::vector<Forces> forces(const rules::System& system) const;
  // Empty notation erases them.
  static journal::ShelfItem forces_item(const rules::System& system, const Forces& forces);

 private:
  journal::Journal& journal_;
};

}  // namespace adjutant::replay
