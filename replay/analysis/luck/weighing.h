// One action's part in a battle's luck.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "replay/analysis/luck/luck.h"

namespace adjutant::replay {

struct Weighing {
  // LuckCoverage counts all but the first two.
  enum class Kind {
    no_part,
    certain,
    stated,
    simulated,
    over_limit,
    unknown,
    exact,
    sampled,
    estimated
  };

  Kind kind = Kind::no_part;
  rules::Turn turn = 0;
  int size = 0;                 // in ordinary rolls; 0 if no odds were sought
  std::vector<SideLuck> sides;  // of the battle as it then stood; none if it does not count
  // For the side that it favoured, as in a TurningPoint.
  std::size_t favoured = 0;
  double swing = 0;
  double chance = 0;
  // The cells that its odds sought among those entered later in the game, and what they found.
  std::vector<std::pair<rules::Cell, std::optional<rules::CellValue>>> later_cells;

  [[nodiscard]] bool holds_for(const History& history) const;
  [[nodiscard]] std::size_t weight() const;
};

// Weighs a battle's actions in play order. What it may spend on each depends only on those before
// it, so the luck of a turn does not change as the battle goes on.
class Weigher {
 public:
  enum class Dice { real, any };

  Weigher(const History& history, Dice dice) : history_(history), dice_(dice) {}

  [[nodiscard]] Weighing weigh(const ActionRecord& record, const rules::Battle& before) const;
  // Call it for each action in turn, whether it has just been weighed or was remembered.
  void pass(const Weighing& weighing);

 private:
  [[nodiscard]] int budget_for(int size) const;

  const History& history_;
  Dice dice_;
  int rolls_ = 0;
  int ordinary_rolls_ = 0;  // the same rolls, by their size
};

}  // namespace adjutant::replay
