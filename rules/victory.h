// Who is winning, by the terms that the players agreed. It is the same in every system.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "rules/effects.h"

namespace adjutant::rules {

// The trait that says what a whole unit is worth.
inline constexpr const char* kPointsTrait = "points";
std::optional<int> points_of(const Unit& unit);

// What a side began with and has lost. A figure counts for its share of its unit's points, or for
// one if the unit has none. A destroyed unit is lost whole.
struct SideLosses {
  std::int64_t lost = 0;  // both in hundredths
  std::int64_t fielded = 0;
};
SideLosses losses_of(const Battle& battle, const SideId& side);

// None with no terms, or while no one side is ahead. By `break`, that is until all but one break.
SideId leading(const Battle& battle);

// The sides that reach their break point through these effects. Sides that reach it in one action
// break together, and once the game is decided no more do.
Effects sides_breaking(const Battle& before, const Effects& effects);

// "score", "losses" or "break".
std::string to_string(Terms::By by);

}  // namespace adjutant::rules
