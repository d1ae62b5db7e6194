// The different ways in which an action has been seen to end, each under a number.
#pragma once

#include <map>
#include <vector>

#include "rules/odds.h"
#include "rules/odds/fraction.h"

namespace adjutant::rules::odds {

// The chance of each ending, by its number. None is zero.
using Tally = std::map<int, Fraction>;

class Endings {
 public:
  explicit Endings(const Battle& battle) : battle_(battle) {}

  // Resolutions with the same effects and prompt have the same number, whatever their working.
  int number_of(Resolution resolution);
  // The likeliest first.
  [[nodiscard]] std::vector<Outcome> outcomes(const Tally& tally) const;

 private:
  const Battle& battle_;
  std::vector<Outcome> endings_;
  std::multimap<std::uint64_t, int> by_digest_;
};

}  // namespace adjutant::rules::odds
