// What a unit is, and how it may form up.
#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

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
      field::choice(trait::kTraining.name, "Training", {"regular", "irregular"}),
      field::choice(trait::kWeapon.name, "Weapon", {"musket", "rifle"}),
      field::flag(trait::kPistols.name, "Pistols"),
      field::choice(trait::kFire.name, "Fire rating", ratings()).or_else("E"),
      field::choice(trait::kMelee.name, "Melee rating", ratings()).or_else("E"),
      field::choice(trait::kMorale.name, "Morale rating", ratings()).or_else("E"),
      field::choice(trait::kFormation.name, "Formation", formations()),
      field::number(trait::kPerStand.name, "Figures on a stand", 1, 100).such_as({kUsualStand}),
      field::flag(trait::kDismounted.name, "Cavalry on foot"),
      field::flag(trait::kHidden.name, "Lying in wait"),
      field::number(trait::kGuns.name, "Guns in a battery", 1, 100).such_as({1, 2}),
      field::number(trait::kPounds.name, "A gun's weight of shot", 2, 64).such_as({3, 6, 12}),
      field::flag(trait::kLimbered.name, "Guns are limbered"),
      field::number(trait::kPoints.name, "Points cost", 0, kMaxNumber).such_as({100}),
  };
}

bool is_gun(const Unit& unit) { return unit.type.ends_with("-gun"); }

bool is_mounted(const Unit& unit) { return unit.type == "cavalry" && !unit[trait::kDismounted]; }

bool is_irregular(const Unit& unit) {
  if (unit.has(trait::kTraining)) return unit.choice(trait::kTraining) == "irregular";
  return unit.type == "indians";
}

std::string weapon_of(const Unit& unit) {
  if (is_gun(unit)) return unit.type;
  return std::string(unit.choice(trait::kWeapon, "musket"));
}

std::string formation(const Unit& unit) {
  if (unit.status == kBroken) return "mass";  // WW-28
  return std::string(unit.choice(trait::kFormation, "line"));
}

std::string rating(const Unit& unit, TraitKey<std::string> of) {
  return std::string(unit.choice(of, "E"));  // WW-2
}

// WW-3: a stand stays until its last figure is marked.
int stands(const Unit& unit, Figures figures) {
  const int each = std::max(unit.get(trait::kPerStand).value_or(kUsualStand), 1);
  return (std::max(figures, 0) + each - 1) / each;
}

const char* stand_caveat(const Unit& unit) {
  return unit.has(trait::kPerStand) ? "" : " (four figures to a stand is assumed)";
}

void check_formation(const Unit& unit, const std::string& wanted, Table& table) {
  if (!table.wants_working()) return;
  if (wanted == "skirmish" && !among(unit.type, {"light", "indians", "cavalry"})) {
    table.warn("WW-14", unit, "are not light troops, and cannot skirmish");
  }
  if (wanted == "mass" && unit.status != kBroken) {
    table.warn("WW-14", unit, "are not broken, and have no call to form a mass");
  }
  if (among(wanted, {"line", "column"}) && stands(unit, unit.figures) > kLongestFormation) {
    table.warn("WW-14", unit, "have more than the {} stands of a {}{}", kLongestFormation, wanted,
               stand_caveat(unit));
  }
}

void check_muster(const Unit& unit, Table& table) {
  check_formation(unit, formation(unit), table);
  const int pounds = unit[trait::kPounds];
  if (is_gun(unit) && pounds > 0 && gun_class(pounds) != unit.type) {
    table.warn("WW-1", unit, "are {}-pounders, which count as a {}", pounds,
               in_words(gun_class(pounds)));
  }
}

}  // namespace adjutant::rules::washingtons_wars
