// The weapons that a unit carries, in a system that has `weapon_fields`.
//
// The `weapon` verb keeps them among the unit's traits, as "bolt-rifle.count" and the like, so they
// follow the unit when it is hidden, revealed or split.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

// The verb that arms a unit, and the fact by which an action names one of its weapons.
inline constexpr const char* kWeaponWord = "weapon";
inline constexpr std::size_t kMaxWeapons = 64;  // for each unit

struct Weapon {
  std::string id;
  std::string name;
  int count = 0;
  Figures among = 1;    // how many figures the unit had when it carried `count` of them
  Named<Value> values;  // those of the system's `weapon_fields` that were stated
  bool operator==(const Weapon&) const = default;
};

// In the order of their ids.
std::vector<Weapon> weapons_of(const Unit& unit);
// Forgives letter case.
std::optional<Weapon> find_weapon(const Unit& unit, std::string_view id);
// How many the unit's remaining figures carry: their share of `count`, rounded up.
int in_use(const Unit& unit, const Weapon& weapon);
// For Offer::choices. One with a count of 0 is left out.
std::vector<Choice> weapon_choices(const Unit& unit);

bool is_weapon_trait(std::string_view trait);
Effects arm(const UnitId& unit, const Weapon& weapon);
// The action that gives the unit this weapon.
Action arming(const UnitId& unit, const Weapon& weapon);

}  // namespace adjutant::rules
