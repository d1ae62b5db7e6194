// Makes up a legal battle for any rule system, from its description alone.
//
// The battle is for tests, benchmarks and demonstrations. It says that it is generated, its dice
// are marked as simulated, and each chart cell that it needed is marked as made up.
#pragma once

#include <cstdint>
#include <string>

#include "rules/system.h"

namespace adjutant::rules {

struct BattlePlan {
  std::uint64_t seed = 1;
  int units = 12;  // at the start, shared between two sides
  int turns = 8;
};

// Battle notation that draws no warning and leaves nothing waiting or owed. A plan always gives the
// same text, in time proportional to its turns. Throws Error for a plan past the limits.
std::string generate_battle(const System& system, const BattlePlan& plan);

}  // namespace adjutant::rules
