// What became of a unit, as far as it counts in "did it matter": its figures, status and counters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/battle.h"

namespace adjutant::replay {

struct Fate {
  rules::Figures figures = 0;
  std::string status;
  rules::Named<int> counters;
  bool operator==(const Fate&) const = default;
};
Fate fate_of(const rules::Unit& unit);
// "17, disordered, disorder 2"
std::string spell(const Fate& fate);

// A unit that stands otherwise in battle `b` than in battle `a`. It may be in only one of them.
struct UnitDifference {
  rules::UnitId id;
  std::string name;
  rules::SideId side;
  std::optional<Fate> a;
  std::optional<Fate> b;
};
std::vector<UnitDifference> differences(const rules::Battle& a, const rules::Battle& b);

// "1st Maryland hold instead of routing, with 20 figures where there were 19"
std::string spell(const UnitDifference& difference);
// The few that tell most, and the number of the rest.
std::string spell(std::vector<UnitDifference> differences);

// "in good order", or else the status itself.
std::string spell_status(const std::string& status);

}  // namespace adjutant::replay
