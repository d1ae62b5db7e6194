// A what-if run again and again on its own dice, to see how much hangs on what was never recorded.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>

#include "replay/review/chain.h"
#include "rules/table/table.h"

namespace adjutant::replay {

// What it costs to run a stretch once from `first`, counted in ordinary actions. An action counts
// for more with a great many dice, or in a very large battle.
std::int64_t cost_of(const Stretch& stretch, ActionId first);

// How one run of a retrial came out.
struct Ending {
  rules::Battle battle;
  // The first decision or chart cell that it lacked, and that the line itself did not.
  std::optional<rules::Prompt> lacked;
};

class Retrial {
 public:
  // Gives a number from `low` to `high`: a count that is not known, or the side of a missing die.
  using Pick = std::function<int(int low, int high)>;

  // Actions before `first` stand as they are. With none, they all do. So do those that the
  // players themselves have left waiting.
  Retrial(const Stretch& stretch, ActionId first, std::set<ActionId> left_waiting);

  [[nodiscard]] std::int64_t cost() const { return cost_; }

  // With the missing dice simulated as a what-if with this seed would.
  [[nodiscard]] Ending with_seed(std::uint64_t seed) const;
  // With every unknown count and missing die as picked.
  [[nodiscard]] Ending with_picks(const Pick& pick) const;

 private:
  using Rework = std::function<rules::Resolution(const rules::Scene&, const Play&)>;
  [[nodiscard]] Ending run(const Rework& rework) const;

  Stretch stretch_;
  ActionId first_;
  std::set<ActionId> left_waiting_;
  rules::Battle start_;
  std::int64_t cost_;
};

// Visits the ways in which the retrial could end, in at most `most` runs. Says whether that was
// all of them. If not, they include the lowest picks, the highest, and a sample of the rest.
bool each_ending(const Retrial& retrial, int most, const std::function<void(const Ending&)>& visit);

}  // namespace adjutant::replay
