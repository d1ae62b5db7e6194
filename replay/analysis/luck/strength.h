// Each side's strength as the battle went on, for charts.
#pragma once

#include <vector>

#include "replay/analysis/memo/memoized_history.h"

namespace adjutant::replay {

struct Strength {
  rules::Figures figures = 0;  // on the table
  double worth = 0;            // see worth.h
  bool operator==(const Strength&) const = default;
};

struct StrengthPoint {
  ActionId after;
  Place place;  // of that action
  rules::Turn turn = 0;
  std::vector<Strength> sides;  // in the order of the battle's sides
};

struct Strengths {
  std::vector<StrengthPoint> by_turn;    // at the end of each, from turn 0, which is the setting up
  std::vector<StrengthPoint> by_action;  // after each action of a turn that changed any
};

Strengths strengths_of(const MemoizedHistory& history);

}  // namespace adjutant::replay
