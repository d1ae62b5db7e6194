// Whether a change mattered: how line `b` differs from line `a`, graded and told in plain words.
//
// It reads only the two lines, so it is safe to show to whoever may see them. The same lines always
// give the same comparison.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/bounds.h"
#include "replay/analysis/executor.h"
#include "replay/analysis/same_moment.h"
#include "replay/analysis/tally.h"
#include "replay/history/draft.h"

namespace adjutant::replay {

inline constexpr std::int64_t kVerdictWork = 100'000;
inline constexpr int kVerdictRuns = 1'000;
// The most turns that `strength` has from before the lines diverge.
inline constexpr int kEarlierTurns = 20;
// For a what-if that is worked out and not stored.
inline constexpr std::int64_t kMaxWhatIfWork = 200'000;

// What may become of a unit in `b`, over the runs.
struct UnitSpread {
  rules::UnitId id;
  std::string name;
  rules::SideId side;
  std::optional<UnitOutcome> a;
  rules::Bounds figures;    // in nine runs out of ten
  double out_of_fight = 0;  // the share of the runs
  std::string text;         // "19 to 21 figures, out of the fight in 3 runs of 10"
};

struct SideComparison {
  struct InLine {
    int score = 0;
    rules::Figures losses = 0;
  };
  rules::SideId id;
  std::string name;
  InLine a;
  InLine b;
};

// Each side's figures that are still in the fight at the end of a turn, in the order of the sides.
struct TurnStrength {
  rules::Turn turn = 0;
  std::vector<rules::Figures> a;
  std::vector<rules::Figures> b;
  bool differs = false;  // in any unit, leader or score
};

struct Comparison {
  // Whether any unit ends with other figures, status or counters. With bounds: whether one could.
  bool mattered = false;
  Grade grade = Grade::nothing;
  std::optional<GradeCounts> grades;  // where dice were simulated; `grade` is the commonest
  std::string verdict;
  ComparedMoments moments;

  // These describe the lines as they stand, in which a waiting action has no effect.
  Chain chain;
  std::vector<UnitDifference> units;
  std::vector<rules::Check> newly_owed;
  std::vector<rules::Check> no_longer_owed;

  // For the units that differ or might, in the line whose count is not known; `b` if both.
  std::vector<UnitBounds> bounds;
  bool every_count_tried = true;
  std::optional<Share> likelihood;  // of `mattered`, where only dice are missing
  // Whether the line was run again with guesses for dice, cells or decisions that it lacks.
  bool guessed = false;
  std::uint64_t seed = 1;          // of the guesses
  std::vector<UnitSpread> spread;  // if so
  std::vector<Unknown> unknowns;

  // Where something had to be guessed, these come from a typical run.
  rules::SideId leading_in_a;
  rules::SideId leading_in_b;
  std::vector<SideComparison> sides;
  std::vector<TurnStrength> strength;
  std::optional<rules::Turn> parts;    // the first turn that ends differently
  std::optional<rules::Turn> rejoins;  // the first from which all end the same again

  [[nodiscard]] bool certain() const { return chain.doubts.empty(); }
};

struct CompareOptions {
  std::optional<rules::Turn> turn;  // as things stood at its end
  std::int64_t work =
      kVerdictWork;  // how many actions the guesses may run, and bounds as many more
  // Whether `strength` also has the turns before the lines diverge, which takes a replay of them.
  bool earlier_turns = true;
};

// Guesses use any spare cells that `b` has. Throws not_found for a turn that neither line has
// reached.
Comparison compare(const History& a, const History& b, const CompareOptions& options = {});

// The line as it would be. Throws over_limit if too much would have to be run again.
History suppose(const History& history, const WhatIf& what_if, const Executor& executor = {});

}  // namespace adjutant::replay
