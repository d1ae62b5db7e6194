// Each side's strength as the battle went on, for charts.
#pragma once

#include <vector>

#include "replay/line.h"

namespace adjutant::replay {

struct Strength {
  rules::Figures figures = 0;  // on the table
  double worth = 0;            // see worth.h
  bool operator==(const Strength&) const = default;
};

struct Muster {
  ActionId after;
  rules::Turn turn = 0;
  std::vector<Strength> sides;  // in the order of the battle's sides
};

struct Strengths {
  std::vector<Muster> by_turn;    // at the end of each, from turn 0, which is the setting up
  std::vector<Muster> by_action;  // after each action of a turn that changed any
};

Strengths strengths_of(const Line& line);

}  // namespace adjutant::replay
