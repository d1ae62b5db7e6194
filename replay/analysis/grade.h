// How much two lines of play differ, from the point at which they part.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/analysis/course.h"

namespace adjutant::replay {

// In rising order. A comparison has the highest that applies.
enum class Grade {
  nothing,  // no unit, leader or score differs at any point
  figures,  // only figures, counters, points or passing statuses differ
  fate,     // a unit ends some turn out of the fight, or a leader falls, in one line only
  result,   // the same side does not win or lead
};
inline constexpr std::size_t kGradeCount = 4;
std::string to_string(Grade grade);

// A unit's status in each line at the end of a turn. It is empty where the unit is not in the game.
struct StatusDifference {
  rules::Turn turn = 0;
  std::string a;
  std::string b;
  auto operator<=>(const StatusDifference&) const = default;
};

// A unit that differs at some point.
struct UnitContrast {
  UnitDifference end;                      // which may be no difference at all
  std::optional<StatusDifference> fate;    // the first that has it out of the fight in one line
  std::optional<StatusDifference> status;  // the first of any kind
  bool passes_either_way = false;          // a check, and its status never changes
};

struct Contrast {
  Grade grade = Grade::nothing;
  std::vector<UnitContrast> units;
  std::vector<rules::Leader> leaders;  // that fall in one line only, as they end in `b`
  std::set<rules::Turn> turns;         // at whose end any unit, leader or score differs
};

// The courses must have the same start.
Contrast contrast_of(const rules::System& system, const Course& a, const Course& b);

// Every turn that ends in either, in order.
std::vector<rules::Turn> turns_of(const Course& a, const Course& b);

// Whether the same side does not lead by the terms in both, or they ended with different winners.
bool results_differ(const rules::Battle& a, const rules::Battle& b);

}  // namespace adjutant::replay
