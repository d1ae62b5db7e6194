// Whether a change mattered: how line `b` differs from line `a`, and a verdict in plain words.
//
// It reads only the two lines, so it is safe to show to whoever may see them. The same lines always
// give the same comparison, and the rules are run no more than kVerdictWork times to make it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/draft.h"
#include "replay/review/chain.h"
#include "replay/review/fate.h"
#include "replay/review/share.h"

namespace adjutant::replay {

inline constexpr std::int64_t kVerdictWork = 100'000;
inline constexpr int kVerdictRuns = 1'000;
// For a what-if that is worked out and not stored.
inline constexpr std::int64_t kMaxWhatIfWork = 200'000;

// All that could have become of a unit, where a count is not known.
struct UnitBounds {
  rules::UnitId id;
  std::string name;
  rules::Bounds figures;
  std::vector<std::string> statuses;
  rules::Named<rules::Bounds> counters;
};
// "17 to 18, good or shaken"
std::string spell(const UnitBounds& bounds);

// How often it mattered, with the dice that were never rolled simulated afresh each time.
struct Likelihood {
  Share mattered;
  std::uint64_t seed = 1;
};

struct Comparison {
  // Whether any unit ends with other figures, status or counters. With bounds: whether one could.
  bool mattered = false;
  std::string verdict;

  Chain chain;
  std::vector<UnitDifference> units;
  std::vector<rules::Check> newly_owed;
  std::vector<rules::Check> no_longer_owed;

  // For the units that differ or might, in the line whose count is not known; `b` if both.
  std::vector<UnitBounds> bounds;
  bool every_count_tried = true;
  std::optional<Likelihood> likelihood;

  [[nodiscard]] bool certain() const { return chain.doubts.empty(); }
};

// At the end of the lines, or as things stood at the end of a turn. A line that stopped short of
// that turn is taken at its end. Throws not_found if both did.
Comparison compare(const Line& a, const Line& b, std::optional<rules::Turn> turn = std::nullopt);

// The line as it would be. Throws over_limit if too much would have to be run again.
Line suppose(const Line& line, const WhatIf& what_if);

}  // namespace adjutant::replay
