// Disorder markers, and what the morale states forbid.
#include <fmt/core.h>

#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {

Effects set_disorder(const Unit& unit, int markers) {
  Effects effects{set_counter(unit.id, kDisorder, std::max(markers, 0))};
  if (unit.status == kGood && markers > 0) effects += Becomes{unit.id, kDisordered};
  if (unit.status == kDisordered && markers <= 0) effects += Becomes{unit.id, kGood};
  return effects;
}

bool has_disorder_limits(const Battle& battle, const Unit& unit) {
  return unit.status == kDisordered ||
         (unit.status == kShaken && battle.option_is("shaken-limits", "cumulative"));
}

void check_may_advance(const Battle& battle, const Unit& unit, Table& table) {
  check_not_broken(unit, table);
  if (has_disorder_limits(battle, unit)) {
    table.bar("WW-26", unit, fmt::format("are {}, and cannot advance on the enemy", unit.status));
  }
}

void check_not_broken(const Unit& unit, Table& table) {
  if (unit.status == kBroken) table.bar("WW-28", unit, "are broken, and can only flee");
}

}  // namespace adjutant::rules::washingtons_wars
