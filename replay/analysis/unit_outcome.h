// What became of a unit, as far as a verdict is concerned: its figures, status and counters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/system.h"

namespace adjutant::replay {

struct UnitOutcome {
  rules::Figures figures = 0;
  std::string status;
  rules::Named<int> counters;
  bool operator==(const UnitOutcome&) const = default;
};
UnitOutcome outcome_of(const rules::Unit& unit);
// "17, disordered, disorder 2"
std::string to_string(const UnitOutcome& outcome);

// A unit that stands otherwise in battle `b` than in battle `a`. It may be in only one of them.
struct UnitDifference {
  rules::UnitId id;
  std::string name;
  rules::SideId side;
  std::optional<UnitOutcome> a;
  std::optional<UnitOutcome> b;
};
std::vector<UnitDifference> differences(const rules::Battle& a, const rules::Battle& b);

// "20 figures where there were 19", and then the same for each counter that differs.
std::vector<std::string> number_changes(const rules::System& system, const UnitOutcome& a,
                                        const UnitOutcome& b);
// "1st Maryland hold instead of routing, with 20 figures where there were 19"
std::string to_string(const UnitDifference& difference, const rules::System& system);
// The few that tell most, and the number of the rest.
std::string to_string(std::vector<UnitDifference> differences, const rules::System& system);

// "routing" or "being shaken"; and "rout" or "end shaken".
std::string coming_into(const std::string& status);
std::string ending_in(const std::string& status);
// "hold instead of routing". An empty status stands for not being in the battle.
std::string status_change(const std::string& a, const std::string& b);
// "17", or "17 to 18".
std::string format_range(rules::Bounds bounds);

}  // namespace adjutant::replay
