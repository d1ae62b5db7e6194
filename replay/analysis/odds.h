// The odds of an action, past or proposed, told by what would become of the units.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::replay {

// The most units that may be listed, over all of an action's outcomes.
inline constexpr std::size_t kMaxUnitsInOdds = 100'000;

struct Prospect {
  double p = 0;
  std::string fraction;  // "21/128"; if sampled, the share of the samples
  // As they would stand. Every outcome lists the same ones: all that the action names or may
  // change.
  rules::Roster units;
  std::string text;                     // "1st Maryland lose 5, leaving 19"
  std::optional<rules::Prompt> prompt;  // the decision or cell for which the action would wait
  bool happened = false;                // of a past action
};

// The chances of one number that the dice decide: a unit's losses, or the change in a counter.
struct OddsChart {
  struct Bar {
    int value = 0;
    double p = 0;
    double at_least = 0;
    bool happened = false;
  };
  rules::UnitId unit;
  std::string counter;  // empty for losses
  std::string title;    // "Figures lost by 1st Maryland"
  double mean = 0;
  std::vector<Bar> bars;  // from the lowest value, and only those that can come about
};

struct Prospects {
  std::string headline;
  // When they are not exact, the next two say why.
  bool exact = true;
  int samples = 0;
  std::vector<rules::Cell> stand_ins;
  // The likeliest is first. Those that leave the units the same are one.
  std::vector<Prospect> outcomes;
  bool rounded = false;  // exact to nine places, but not as fractions
  // For each unit, its losses or else its counters, where they vary. None if an outcome would wait.
  std::vector<OddsChart> charts;
};

// As they stood before it was rolled. Its dice and stated outcomes are left out, and its rulings
// and decisions stay. `changes` are as for a what-if.
Prospects odds_of_past(const History& history, ActionId id, const rules::Fields& changes = {});
// At the end of the line. Dice that the action states are taken as rolled.
Prospects odds_of_proposed(const History& history, rules::Action action);

}  // namespace adjutant::replay
