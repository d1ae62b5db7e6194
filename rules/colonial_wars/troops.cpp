// What a unit is, and what follows from its type when the scribe does not say.
#include "rules/colonial_wars/colonial_wars.h"
#include "rules/colonial_wars/known.h"
#include "rules/colonial_wars/weapons.h"

namespace adjutant::rules::colonial_wars {
namespace {

bool on_foot(const Unit& unit) { return !is_mounted(unit) && !is_wheeled(unit); }
bool is_wagon(const Unit& unit) { return unit.type.ends_with("wagon"); }

}  // namespace

FieldType type_field() {
  return field::choice("type", "Troop type",
                       {"musketeers", "militia", "light-infantry", "scout", "indian", "mounted",
                        "limbered-gun", "light-wagon", "heavy-wagon"});
}

FieldType order_field(std::string_view label) {
  return field::choice(trait::kOrder.name, label, {"loose", "close"});
}

FieldType weapon_field(std::string_view label) {
  return field::choice(trait::kWeapon.name, label,
                       {"musket", "carbine", "rifle", "wall-gun", "light-cannon", "medium-gun",
                        "large-gun", "none"});
}

FieldType hand_weapon_field(std::string_view name, std::string_view label) {
  return field::choice(name, label,
                       {"bayonet", "spear", "lance", "sword", "tomahawk", "war-club",
                        "clubbed-musket", "pitchfork", "knife", "improvised"});
}

FieldType need_field(std::string_view name, std::string_view label) {
  return field::number(name, label, -20, 30).or_more().such_as({4, 5, 7}).or_more();
}

FieldType losses_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxFigures).such_as({0, 1, 2});
}

std::vector<FieldType> trait_fields() {
  return {
      mix_field(trait::kQuality.name, "Quality dice, such as d10 or 1d12,5d8").or_else("d10"),
      order_field("Order"),
      weapon_field("Firearm"),
      hand_weapon_field(trait::kHandWeapon.name, "Hand weapon"),
      field::number(trait::kPistols.name, "Pistols each", 0, 2),
      field::flag(trait::kMarksmen.name, "Marksmen"),
      field::choice(trait::kMorale.name, "Morale class",
                    {"seasoned-regulars", "rangers", "regulars", "woodsmen", "good-militia",
                     "militia", "indians", "other"}),
      field::choice(trait::kPeople.name, "People", {"european", "settler", "native"}),
      die_field(trait::kLeader.name, "Leader's die, if not the unit's best"),
      field::number(trait::kOfficers.name, "Officers among the figures", 0, kMaxFigures)
          .such_as({0, 1}),
      field::number(trait::kGuns.name, "Guns, if more than one", 1, 100).such_as({1}),
      field::flag(trait::kLimbered.name, "The gun is limbered"),
  };
}

bool is_drilled(const Unit& unit) { return unit.type == "musketeers" || unit.type == "militia"; }
bool is_mounted(const Unit& unit) { return unit.type == "mounted"; }
bool is_wheeled(const Unit& unit) { return unit.type == "limbered-gun" || is_wagon(unit); }
bool is_native(const Unit& unit) { return people_of(unit) == "native"; }

bool in_close_order(const Unit& unit) {
  if (!on_foot(unit)) return false;
  const std::string_view order = unit.choice(trait::kOrder);
  return order.empty() ? is_drilled(unit) : order == "close";
}

// CW-17
bool are_skirmishers(const Battle& battle, const Unit& unit) {
  if (is_drilled(unit) && battle.option_is("skirmishers", "light-troops")) return false;
  return on_foot(unit) && !in_close_order(unit);
}

bool has_bad_morale(const Unit& unit) {
  return unit.status == kRunning || unit.status == kRetreating;
}

bool is_disordered(const Unit& unit) {
  return unit.status == kDisordered || (has_bad_morale(unit) && unit.memory.has(kAlsoDisordered));
}

bool needs_a_limber(const Unit& unit) { return unit.type == "limbered-gun" || serves_a_gun(unit); }

// CW-14: falling back is moving.
bool has_moved(const Unit& unit) {
  return unit.memory.has(kMoved) || unit.memory.has(kGaveGround) || has_bad_morale(unit) ||
         unit.memory[known::kMoving] || unit.memory[known::kRunner];
}

bool is_running(const Unit& unit) {
  return unit.memory.has(kRan) || unit.status == kRunning || unit.memory[known::kRunner];
}

bool has_begun_its_turn(const Unit& unit) {
  return unit.memory.has(kMoved) || unit.memory.has(kGaveGround) || unit.memory.has(kLimbering) ||
         has_fired(unit);
}

bool must_give_ground(const Unit& unit) {
  return unit.memory.has(kGaveGround) && !unit.memory.has(kFellBack);
}

std::string_view weapon_of(const Unit& unit) {
  if (unit.has(trait::kWeapon)) return unit.choice(trait::kWeapon);
  if (is_wheeled(unit)) return is_wagon(unit) ? "none" : "light-cannon";
  return is_mounted(unit) ? "carbine" : "musket";
}

std::string hand_weapon_of(const Unit& unit) {
  if (unit.has(trait::kHandWeapon)) return unit[trait::kHandWeapon];
  if (unit.type == "musketeers") return "bayonet";
  if (unit.type == "indian") return "tomahawk";
  if (is_mounted(unit)) return "sword";
  return is_wheeled(unit) ? "improvised" : "clubbed-musket";
}

std::string_view morale_class(const Unit& unit) {
  if (unit.has(trait::kMorale)) return unit.choice(trait::kMorale);
  if (unit.type == "indian" || unit.choice(trait::kPeople) == "native") return "indians";
  if (unit.type == "militia") return "militia";
  if (is_wagon(unit) || unit.choice(trait::kPeople) == "settler") return "other";
  return unit.type == "scout" ? "woodsmen" : "regulars";
}

std::string_view people_of(const Unit& unit) {
  if (unit.has(trait::kPeople)) return unit.choice(trait::kPeople);
  return unit.type == "indian" || unit.choice(trait::kMorale) == "indians" ? "native" : "european";
}

void check_order(const Battle& battle, const Unit& unit, Table& table) {
  if (unit.choice(trait::kOrder) != "close" || is_drilled(unit)) return;
  if (on_foot(unit) && battle.option_is("close-order", "any-foot")) return;
  table.warn("CW-4", unit, "are not troops that form close order");
}

Unit changed(const Unit& unit, const Effects& effects) {
  if (effects.empty()) return unit;
  Battle alone;
  alone.units.add(unit);
  apply(alone, effects);
  return std::move(alone.units.edit(0));
}

Unit in_order(Unit unit, const std::string& order) {
  unit.traits.edit()[trait::kOrder.name] = order;
  return unit;
}

Effects disorder(const Unit& unit) {
  if (unit.gone()) return {};
  if (has_bad_morale(unit)) return remember(unit.id, kAlsoDisordered);
  return {Becomes{unit.id, kDisordered}};
}

}  // namespace adjutant::rules::colonial_wars
