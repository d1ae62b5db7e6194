// Firearms (CW-14), and which of a unit's figures still have a shot this turn.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "rules/colonial_wars/quality.h"

namespace adjutant::rules::colonial_wars {

// Rates of fire are in half shots a turn.
struct Weapon {
  std::string_view name;
  int moved = 0;
  int still = 0;
  int close = 0;
  int effective = 0;
  int longest = 0;
  int crew = 0;

  [[nodiscard]] bool crewed() const { return crew > 0; }
  [[nodiscard]] bool cannon() const { return crew > 1; }
};
inline constexpr int kHalfShot = 1;

// Null for "none".
const Weapon* weapon_named(std::string_view name);
// CW-15: whether it must limber to move and unlimber to fire.
bool serves_a_gun(const Unit& unit);
bool has_fired(const Unit& unit);

// A unit about to fire.
struct Shooters {
  const Battle& battle;
  const Unit& firer;
  const Weapon& weapon;
  bool moved = false;

  [[nodiscard]] int rate() const { return moved ? weapon.moved : weapon.still; }
  [[nodiscard]] int shots_each() const { return std::max(rate() / 2, 1); }
  [[nodiscard]] bool reloads() const {
    return rate() == kHalfShot && battle.option_is("half-shot", "every-second-turn");
  }
};
bool has_shots_left(const Shooters& shooters);

// Who fires in one volley.
struct Firers {
  Mix figures;
  Mix shots;     // of small arms, by die
  int guns = 0;  // of crewed weapons
};
// Those that `named` picks out, or else all who have a shot left, with so many shots `each` or else
// all that they have. Going over the limit draws a warning, and is kept.
Firers who_fires(const Shooters& shooters, const std::optional<std::string>& named,
                 std::optional<int> each, Table& table);
Effects spend_shots(const Shooters& shooters, const Firers& firers);

}  // namespace adjutant::rules::colonial_wars
