// A what-if run again and again on its own dice, to see how much hangs on what was never recorded.
#pragma once

#include <cstdint>
#include <functional>
#include <set>

#include "replay/review/chain.h"
#include "rules/table/table.h"

namespace adjutant::replay {

// What it costs to run a stretch once from `first`, counted in ordinary actions. An action counts
// for more with a great many dice, or in a very large battle.
std::int64_t cost_of(const Stretch& stretch, ActionId first);

class Retrial {
 public:
  // Gives a number from `low` to `high`: a count that is not known, or the side of a missing die.
  using Pick = std::function<int(int low, int high)>;

  // Actions before `first` stand as they are. With none, they all do. So do those that the
  // players themselves have left waiting.
  Retrial(const Stretch& stretch, ActionId first, std::set<ActionId> left_waiting);

  [[nodiscard]] std::int64_t cost() const { return cost_; }

  // The battle at the end, with the missing dice simulated as a what-if with this seed would.
  [[nodiscard]] rules::Battle with_seed(std::uint64_t seed) const;
  // The same, with every unknown count and missing die as picked.
  [[nodiscard]] rules::Battle with_picks(const Pick& pick) const;

 private:
  using Rework = std::function<rules::Effects(const rules::Scene&, const Play&)>;
  [[nodiscard]] rules::Battle run(const Rework& rework) const;

  Stretch stretch_;
  ActionId first_;
  std::set<ActionId> left_waiting_;
  rules::Battle start_;
  std::int64_t cost_;
};

// Visits the battles that the retrial could end in, in at most `most` runs. Says whether that was
// all of them. If not, they include the lowest picks, the highest, and a sample of the rest.
bool each_ending(const Retrial& retrial, int most,
                 const std::function<void(const rules::Battle&)>& visit);

}  // namespace adjutant::replay
