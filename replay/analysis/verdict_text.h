// A comparison in players' words: who wins, then whose fate changes, then figures, then what stays
// the same, and last whatever the verdict rests on.
#pragma once

#include <string>

#include "replay/analysis/compare.h"

namespace adjutant::replay {

struct VerdictFacts {
  const Comparison& comparison;  // all but its verdict and unknowns
  const VerdictTally& tally;
  const Course& a;  // in a typical run
  const Course& b;
  const rules::System& system;
};

// A few sentences, with no full stop after the last.
std::string verdict_text(const VerdictFacts& facts);

// Over dice, the values of nine runs in ten. With no dice, all of them.
rules::Bounds usual_range(const Spread& spread, const VerdictTally& tally);
// "19 to 21 figures, out of the fight in 3 runs of 10"
std::string spread_text(const UnitTally& unit, const VerdictTally& tally);

}  // namespace adjutant::replay
