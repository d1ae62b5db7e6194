#include "rules/weapons.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "rules/concat.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

Named<Value> parts_of(const Weapon& weapon) {
  Named<Value> parts = weapon.values;
  parts["name"] = weapon.name;
  parts["count"] = weapon.count;
  parts["among"] = weapon.among;
  return parts;
}

void set_part(Weapon& weapon, const std::string& part, const Value& value) {
  if (part == "name") {
    weapon.name = to_string(value);
  } else if (part == "count") {
    weapon.count = value_as<int>(&value).value_or(0);
  } else if (part == "among") {
    weapon.among = std::max(value_as<int>(&value).value_or(1), 1);
  } else {
    weapon.values.emplace(part, value);
  }
}

}  // namespace

bool is_weapon_trait(std::string_view trait) { return trait.find('.') != std::string_view::npos; }

std::vector<Weapon> weapons_of(const Unit& unit) {
  std::vector<Weapon> weapons;
  for (const auto& [trait, value] : *unit.traits) {
    if (!is_weapon_trait(trait)) continue;
    const std::string id = trait.substr(0, trait.find('.'));
    if (weapons.empty() || weapons.back().id != id) weapons.push_back({.id = id});
    set_part(weapons.back(), trait.substr(id.size() + 1), value);
  }
  return weapons;
}

std::optional<Weapon> find_weapon(const Unit& unit, std::string_view id) {
  Weapon weapon{.id = lower(id)};
  const std::string prefix = weapon.id + '.';
  auto trait = unit.traits->lower_bound(prefix);
  const auto is_part = [&] {
    return trait != unit.traits->end() && trait->first.starts_with(prefix);
  };
  if (!is_part()) return std::nullopt;
  for (; is_part(); ++trait) set_part(weapon, trait->first.substr(prefix.size()), trait->second);
  return weapon;
}

int in_use(const Unit& unit, const Weapon& weapon) {
  const std::int64_t share =
      (std::int64_t{weapon.count} * unit.figures + weapon.among - 1) / weapon.among;
  return static_cast<int>(std::min<std::int64_t>(share, kMaxFigures));
}

std::vector<Choice> weapon_choices(const Unit& unit) {
  std::vector<Choice> choices;
  for (const Weapon& weapon : weapons_of(unit)) {
    const int count = in_use(unit, weapon);
    if (count == 0) continue;
    choices.push_back(
        {weapon.id, count == 1 ? weapon.name : concat({weapon.name, " ×", std::to_string(count)})});
  }
  return choices;
}

Effects arm(const UnitId& unit, const Weapon& weapon) {
  Effects effects;
  for (const auto& [part, value] : parts_of(weapon)) {
    effects += TraitSet{unit, concat({weapon.id, ".", part}), value};
  }
  return effects;
}

Action arming(const UnitId& unit, const Weapon& weapon) {
  Action action{.verb = kWeaponWord, .facts = parts_of(weapon)};
  action.facts["unit"] = unit.text;
  action.facts["id"] = weapon.id;
  return action;
}

}  // namespace adjutant::rules
