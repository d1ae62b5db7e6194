// Facts that the scribe has given about a unit. Each holds for the turn, so that a later volley or
// check uses it without asking again.
#pragma once

#include <optional>
#include <string>

#include "rules/effects.h"

namespace adjutant::rules::colonial_wars::known {

inline constexpr MemoKey<bool> kMoving{"known-moved"};
inline constexpr MemoKey<bool> kRunner{"known-running"};
inline constexpr MemoKey<std::string> kTerrain{"known-terrain"};
inline constexpr MemoKey<std::string> kDefending{"known-defending"};
inline constexpr MemoKey<bool> kOutnumbered{"known-outnumbered"};
inline constexpr MemoKey<bool> kLowAmmunition{"known-low-ammunition"};
inline constexpr MemoKey<bool> kCutOff{"known-cut-off"};

// Keeps a fact, if the action gives it.
template <class T>
Effects keep(const Unit& unit, MemoKey<T> key, const std::optional<T>& given) {
  if (!given || given == unit.memory.get(key)) return {};
  return remember(unit.id, key, *given);
}

// What was true of where a unit stood is not known once it has moved.
inline Effects leave_position(const Unit& unit) {
  Effects effects;
  for (const MemoKey<std::string> key : {kTerrain, kDefending}) {
    if (unit.memory.has(key)) effects += forget(unit.id, key);
  }
  return effects;
}

}  // namespace adjutant::rules::colonial_wars::known
