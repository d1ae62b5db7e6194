// What a club keeps beside its games' logs: a summary of each game and fork, its charts, its saved
// forces and each game's dice seed. The `..._item` functions make a change for a journal batch, so
// that it is stored with the events that caused it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "club/games/metadata.h"

namespace adjutant::club {

// Where the club's value of a chart cell came from, so that a game takes back only what it gave.
struct CellSources {
  struct Entry {
    std::string game;
    replay::ActionId action;
    rules::CellValue value;
    bool undone = false;
  };
  std::optional<rules::CellValue> base;  // as last set outside any game
  std::vector<Entry> entries;            // made in games since then, oldest first
};

class MetadataStore final : public Metadata {
 public:
  explicit MetadataStore(journal::Journal& journal) : journal_(journal) {}

  [[nodiscard]] GameSummary game(const std::string& id) const override;
  void games(const std::string& after,
             const std::function<bool(const GameSummary&)>& visit) const override;
  static journal::ShelfItem game_item(const GameSummary& summary);

  [[nodiscard]] BranchSummary branch(const journal::BranchKey& key) const override;
  static journal::ShelfItem branch_item(const journal::BranchKey& key,
                                        const BranchSummary& summary);

  // None for a game that came from another server before its seed was revealed.
  [[nodiscard]] std::optional<std::string> dice_seed(const std::string& game) const;
  static journal::ShelfItem dice_seed_item(const std::string& game, const std::string& seed);
  // A seed that anyone has been shown must never roll again.
  [[nodiscard]] bool seed_revealed(const std::string& game) const;
  static journal::ShelfItem seed_revealed_item(const std::string& game);

  [[nodiscard]] rules::Charts charts(const rules::System& system) const override;
  [[nodiscard]] std::optional<rules::CellValue> cell(const rules::System& system,
                                                     const rules::Cell& cell) const override;
  // No value erases the cell.
  static journal::ShelfItem cell_item(const rules::System& system, const rules::Cell& cell,
                                      const std::optional<rules::CellValue>& value);
  [[nodiscard]] CellSources cell_sources(const rules::System& system,
                                         const rules::Cell& cell) const;
  static journal::ShelfItem cell_sources_item(const rules::System& system, const rules::Cell& cell,
                                              const CellSources& sources);

  [[nodiscard]] std::vector<Forces> forces(const rules::System& system) const override;
  // Empty notation erases them.
  static journal::ShelfItem forces_item(const rules::System& system, const Forces& forces);

 private:
  journal::Journal& journal_;
};

}  // namespace adjutant::club
