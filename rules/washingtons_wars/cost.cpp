// What a unit costs in points.
#include <algorithm>
#include <cstdint>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

struct Cost {
  UnitId unit;
};

// WW-2: the price of a type covers ratings of E and a musket.
Sum figure_price(const Unit& unit, Table& table) {
  Sum price = table.term({"price", unit.type});
  for (const auto of : {trait::kFire, trait::kMelee, trait::kMorale}) {
    const std::string letter = rating(unit, of);
    if (letter != "E") price.add(table.term({"price", concat({of.name, "-", letter})}));
  }
  if (unit.choice(trait::kWeapon) == "rifle") price.add(table.term({"price", "rifle"}));
  if (unit[trait::kPistols]) price.add(table.term({"price", "pistols"}));
  const Cell irregular{"price", "irregular"};
  if (is_irregular(unit) && table.known(irregular)) price.add(table.term(irregular));
  return price;
}

void check_limit(const Unit& unit, const char* each, std::int64_t points, Table& table) {
  if (!table.wants_working()) return;
  const Cell limit{"price-limit", each};
  if (!table.known(limit)) return;
  const int most = table.term(limit).total();
  if (points <= most) return;
  table.warn("WW-2", unit, "go over the limit of {} points a {}", most, each);
}

int unit_price(const Unit& unit, Table& table) {
  const int each = table.rule("figure", [&] { return figure_price(unit, table); });
  check_limit(unit, "figure", each, table);
  const auto all =
      std::clamp<std::int64_t>(std::int64_t{each} * unit.full_strength(), 0, kMaxNumber);
  const std::string reason = table.words("{} figures at {}", unit.full_strength(), each);
  return table.rule("points", Sum{static_cast<int>(all), reason, "WW-2"});
}

void check_army(const Battle& battle, const Unit& unit, int points, Table& table) {
  std::int64_t army = points;
  for (const Unit& other : battle.units) {
    if (other.side == unit.side && other.id != unit.id) army += other[trait::kPoints];
  }
  table.note("WW-2", unit, "cost {} points; their side so far, {}", points, army);
  check_limit(unit, "unit", points, table);
  check_limit(unit, "side", army, table);
}

Effects cost(const Battle& battle, const Cost& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const auto stated = table.outcome("points");
  const int points = stated ? *stated : unit_price(unit, table);
  if (table.wants_working()) check_army(battle, unit, points, table);
  return {set_trait(unit.id, trait::kPoints, points)};
}

}  // namespace

ActionType cost_action() {
  const FieldType points = field::number("points", "Points for the unit", 0, kMaxNumber);
  return Describe<Cost>("cost", "Points cost", "{unit} are costed", cost)
      .cites({"WW-2"})
      .fact(&Cost::unit, field::actor("Unit"))
      .calculates(field::number("figure", "Points for one figure", 0, 10'000))
      .calculates(points)
      .outcome(points.such_as({100}))
      .done();
}

}  // namespace adjutant::rules::washingtons_wars
