// The odds of an action: everything that could come of it, each with its chance.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/table/table.h"

namespace adjutant::rules {

// A budget is the number of times that the rule may be run: first to list every result, and then,
// if that was not enough, as many again to sample.
inline constexpr int kOddsBudget = 5'000;
inline constexpr int kMaxOddsBudget = 1'000'000;

struct Chance {
  static constexpr std::uint64_t kCertain = std::uint64_t{1} << 63;

  // In lowest terms. They may run to thousands of digits.
  std::string numerator;
  std::string denominator;
  std::uint64_t share = 0;  // out of kCertain, rounded down
  bool operator==(const Chance&) const = default;
};
// "21/128"
std::string to_string(const Chance& chance);

struct Outcome {
  Chance chance;
  Effects effects;               // losses are no more than the unit has to lose
  std::optional<Prompt> prompt;  // the decision or cell for which the action would wait
  bool operator==(const Outcome&) const = default;
};

struct Odds {
  // When they are not exact, the next two say why.
  bool exact = true;
  int samples = 0;              // if sampled; each chance is then a share of these
  std::vector<Cell> stand_ins;  // missing cells, for which the chart's stand-in was used
  // No two are alike, and their chances add up to one. The likeliest is first.
  std::vector<Outcome> outcomes;
  // A long chain of rolls is exact to nine places, and not as a fraction: see odds/merge.h.
  bool rounded = false;
  bool operator==(const Odds&) const = default;
};

// Dice that the action states are taken as rolled. The seed matters only if the odds are sampled.
// Throws Error if the action is nonsense, or the budget is past its limit.
Odds odds_of(const Scene& scene, const Action& action, int budget = kOddsBudget,
             std::uint64_t seed = 1);

// The action as it stood before its dice were thrown. Decisions, rulings and stated outcomes stay.
Action without_dice(Action action);

}  // namespace adjutant::rules
