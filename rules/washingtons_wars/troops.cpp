// What a unit is, how it may form up, and what it costs.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kUsualStand = 4;
constexpr int kLongestFormation = 14;  // stands
constexpr const char* kPoints = "points";

// WW-1
std::string gun_class(int pounds) {
  if (pounds >= 10) return "heavy-gun";
  return pounds >= 6 ? "medium-gun" : "light-gun";
}

struct Cost {
  UnitId unit;
};

// WW-2: the price of a type covers ratings of E and a musket.
Sum figure_price(const Unit& unit, Table& table) {
  Sum price = table.term({"price", unit.type});
  for (const char* of : {"fire", "melee", "morale"}) {
    const std::string letter = rating(unit, of);
    if (letter != "E") price.add(table.term({"price", fmt::format("{}-{}", of, letter)}));
  }
  if (unit.word("weapon") == "rifle") price.add(table.term({"price", "rifle"}));
  if (unit.is("pistols")) price.add(table.term({"price", "pistols"}));
  const Cell irregular{"price", "irregular"};
  if (is_irregular(unit) && table.known(irregular)) price.add(table.term(irregular));
  return price;
}

void check_limit(const Unit& unit, const char* each, std::int64_t points, Table& table) {
  const Cell limit{"price-limit", each};
  if (!table.known(limit)) return;
  const int most = table.term(limit).total();
  if (points <= most) return;
  table.warn("WW-2", unit, fmt::format("go over the limit of {} points a {}", most, each));
}

int unit_price(const Unit& unit, Table& table) {
  const int each = table.rule("figure", [&] { return figure_price(unit, table); });
  check_limit(unit, "figure", each, table);
  const auto all =
      std::clamp<std::int64_t>(std::int64_t{each} * unit.full_strength(), 0, kMaxNumber);
  const std::string reason = fmt::format("{} figures at {}", unit.full_strength(), each);
  return table.rule(kPoints, Sum{static_cast<int>(all), reason, "WW-2"});
}

Effects cost(const Battle& battle, const Cost& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const auto stated = table.outcome(kPoints);
  const int points = stated ? *stated : unit_price(unit, table);
  std::int64_t army = points;
  for (const Unit& other : battle.units) {
    if (other.side == unit.side && other.id != unit.id) army += other.number(kPoints);
  }
  table.note("WW-2", unit, fmt::format("cost {} points; their side so far, {}", points, army));
  check_limit(unit, "unit", points, table);
  check_limit(unit, "side", army, table);
  return {TraitSet{unit.id, kPoints, points}};
}

}  // namespace

bool among(std::string_view word, const Words& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

Words troop_types() {
  return {"line", "light", "indians", "cavalry", "light-gun", "medium-gun", "heavy-gun"};
}

Words formations() { return {"line", "column", "square", "mass", "skirmish"}; }

Words ratings() { return {"A", "B", "C", "D", "E"}; }

std::vector<FieldType> traits() {
  return {
      field::choice("training", "Training", {"regular", "irregular"}),
      field::choice("weapon", "Weapon", {"musket", "rifle"}),
      field::flag("pistols", "Pistols"),
      field::choice("fire", "Fire rating", ratings()).or_else("E"),
      field::choice("melee", "Melee rating", ratings()).or_else("E"),
      field::choice("morale", "Morale rating", ratings()).or_else("E"),
      field::choice("formation", "Formation", formations()),
      field::number("per-stand", "Figures on a stand", 1, 100).such_as({kUsualStand}),
      field::flag("dismounted", "Cavalry on foot"),
      field::flag("hidden", "Lying in wait"),
      field::number("guns", "Guns in a battery", 1, 100).such_as({1, 2}),
      field::number("pounds", "A gun's weight of shot", 2, 64).such_as({3, 6, 12}),
      field::flag("limbered", "Guns are limbered"),
      field::number(kPoints, "Points cost", 0, kMaxNumber).such_as({100}),
  };
}

bool is_gun(const Unit& unit) { return unit.type.ends_with("-gun"); }

bool is_mounted(const Unit& unit) { return unit.type == "cavalry" && !unit.is("dismounted"); }

bool is_irregular(const Unit& unit) {
  if (unit.traits->contains("training")) return unit.word("training") == "irregular";
  return unit.type == "indians";
}

std::string formation(const Unit& unit) {
  if (unit.status == kBroken) return "mass";  // WW-28
  return unit.traits->contains("formation") ? unit.word("formation") : "line";
}

std::string rating(const Unit& unit, std::string_view of) {
  return unit.traits->contains(of) ? unit.word(of) : "E";  // WW-2
}

// WW-3: a stand stays until its last figure is marked.
int stands(const Unit& unit, Figures figures) {
  const int each = std::max(unit.number("per-stand", kUsualStand), 1);
  return (std::max(figures, 0) + each - 1) / each;
}

void check_formation(const Unit& unit, const std::string& wanted, Table& table) {
  if (wanted == "skirmish" && !among(unit.type, {"light", "indians", "cavalry"})) {
    table.warn("WW-14", unit, "are not light troops, and cannot skirmish");
  }
  if (wanted == "mass" && unit.status != kBroken) {
    table.warn("WW-14", unit, "are not broken, and have no call to form a mass");
  }
  if (among(wanted, {"line", "column"}) && stands(unit, unit.figures) > kLongestFormation) {
    table.warn("WW-14", unit,
               fmt::format("have more than the {} stands of a {}", kLongestFormation, wanted));
  }
}

void check_muster(const Unit& unit, Table& table) {
  check_formation(unit, formation(unit), table);
  const int pounds = unit.number("pounds");
  if (is_gun(unit) && pounds > 0 && gun_class(pounds) != unit.type) {
    table.warn("WW-1", unit, fmt::format("are {}-pounders: type {}", pounds, gun_class(pounds)));
  }
}

ActionType cost_action() {
  const FieldType points = field::number(kPoints, "Points for the unit", 0, kMaxNumber);
  return Describe<Cost>("cost", "Points cost", "{unit} are costed", cost)
      .cites({"WW-2"})
      .fact(&Cost::unit, field::actor("Unit"))
      .calculates(field::number("figure", "Points for one figure", 0, 10'000))
      .calculates(points)
      .outcome(points.such_as({100}))
      .done();
}

}  // namespace adjutant::rules::washingtons_wars
