// Damage to figures that have several wounds each, and the ward roll against each point of it.
#pragma once

#include <optional>
#include <string>

#include "rules/mechanisms/amount.h"
#include "rules/table/table.h"

namespace adjutant::rules {

struct Damage {
  Amount each{.plus = 1};    // for each hit
  std::optional<Pool> ward;  // a die for each point, and each success ignores one
  int wounds = 1;            // of one figure
  Figures figures = 0;
  bool spills = false;  // what is left over when a figure falls goes on the next, and is not lost
  std::string damage_step = "damage-roll";
  std::string ward_step = "ward";
};

// The wounds that the unit has taken in all, if it had `taken` before these hits. Divided by
// `wounds`, that gives the figures lost and the wounds on the next. It suits a stage that repeats.
int deal(Table& table, const Damage& damage, int taken, int hits);

}  // namespace adjutant::rules
