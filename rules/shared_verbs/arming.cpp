// Giving a unit its weapons.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/text.h"
#include "rules/weapons.h"

namespace adjutant::rules {
namespace {

struct Arming {
  UnitId unit;
  std::string id;
  std::optional<std::string> name;
  std::optional<int> count;
  std::optional<Figures> among;
  Named<Value> values;
};

// A weapon that the unit has already keeps whatever is not stated anew.
Effects give_weapon(const Battle& battle, const Arming& order, Table&) {
  const Unit& unit = battle[order.unit];
  const Figures figures = std::max(unit.figures, 1);
  const std::optional<Weapon> known = find_weapon(unit, order.id);
  if (!known && weapons_of(unit).size() >= kMaxWeapons) {
    throw Error("id", fmt::format("over the limit of {} weapons a unit", kMaxWeapons));
  }
  Weapon weapon = known.value_or(Weapon{lower(order.id), order.id, figures, figures});
  weapon.name = order.name.value_or(weapon.name);
  weapon.count = order.count.value_or(weapon.count);
  weapon.among = order.among.value_or(order.count ? figures : weapon.among);
  for (const auto& [name, value] : order.values) weapon.values[name] = value;
  return arm(unit.id, weapon);
}

}  // namespace

ActionTypes arming_verbs(const System& system) {
  if (system.weapon_fields.empty()) return {};
  std::vector<FieldType> values = system.weapon_fields;
  for (FieldType& value : values) {
    value.fallback.reset();
    value.required = false;
  }
  return {
      Describe<Arming>(kWeaponWord, "Add or change a weapon", "{unit} are armed[: {name}]",
                       give_weapon)
          .fact(&Arming::unit, field::unit("unit", "Unit", FieldType::Role::any))
          .fact(&Arming::id, field::word("id", "Short name"))
          .fact(&Arming::name, field::text("name", "Full name"))
          .fact(&Arming::count,
                field::number("count", "How many, if not one a figure", 0, kMaxFigures))
          .fact(&Arming::among, field::number("among", "Among how many figures", 1, kMaxFigures))
          .facts(&Arming::values, values)
          .umpire_only()
          .done()};
}

}  // namespace adjutant::rules
