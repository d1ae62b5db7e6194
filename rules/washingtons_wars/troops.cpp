// What a unit is, and how it may form up.
#include <fmt/core.h>

#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kUsualStand = 4;
constexpr int kLongestFormation = 14;  // stands

// WW-1
std::string gun_class(int pounds) {
  if (pounds >= 10) return "heavy-gun";
  return pounds >= 6 ? "medium-gun" : "light-gun";
}

}  // namespace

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

}  // namespace adjutant::rules::washingtons_wars
