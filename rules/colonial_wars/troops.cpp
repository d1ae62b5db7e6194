// What a unit is, and what follows from its type when the scribe does not say.
#include "rules/colonial_wars/colonial_wars.h"

namespace adjutant::rules::colonial_wars {
namespace {

bool is_drilled(const Unit& unit) { return unit.type == "musketeers" || unit.type == "militia"; }
bool on_foot(const Unit& unit) { return !is_mounted(unit) && !is_wheeled(unit); }
bool is_wagon(const Unit& unit) { return unit.type.ends_with("wagon"); }

}  // namespace

FieldType type_field() {
  return field::choice("type", "Troop type",
                       {"musketeers", "militia", "light-infantry", "scout", "indian", "mounted",
                        "limbered-gun", "light-wagon", "heavy-wagon"});
}

FieldType order_field(std::string_view label) {
  return field::choice("order", label, {"loose", "close"});
}

FieldType weapon_field(std::string_view label) {
  return field::choice("weapon", label,
                       {"musket", "carbine", "rifle", "wall-gun", "light-cannon", "medium-gun",
                        "large-gun", "none"});
}

FieldType hand_weapon_field(std::string_view name, std::string_view label) {
  return field::choice(name, label,
                       {"bayonet", "spear", "lance", "sword", "tomahawk", "war-club",
                        "clubbed-musket", "pitchfork", "knife", "improvised"});
}

FieldType need_field(std::string_view name, std::string_view label) {
  return field::number(name, label, -20, 30).such_as({4, 5, 7});
}

FieldType losses_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, kMaxFigures).such_as({0, 1, 2});
}

std::vector<FieldType> trait_fields() {
  return {
      mix_field("quality", "Quality dice, such as d10 or 1d12,5d8").or_else("d10"),
      order_field("Order"),
      weapon_field("Firearm"),
      hand_weapon_field("hand-weapon", "Hand weapon"),
      field::number("pistols", "Pistols each", 0, 2),
      field::flag("marksmen", "Marksmen"),
      field::choice("morale", "Morale class",
                    {"seasoned-regulars", "rangers", "regulars", "woodsmen", "good-militia",
                     "militia", "indians", "other"}),
      field::choice("people", "People", {"european", "settler", "native"}),
      die_field("leader", "Leader's die, if not the unit's best"),
      field::number("officers", "Officers among the figures", 0, kMaxFigures).such_as({0, 1}),
      field::number("guns", "Guns, if more than one", 1, 100).such_as({1}),
      field::flag("limbered", "The gun is limbered"),
  };
}

bool is_mounted(const Unit& unit) { return unit.type == "mounted"; }
bool is_wheeled(const Unit& unit) { return unit.type == "limbered-gun" || is_wagon(unit); }
bool is_native(const Unit& unit) { return people_of(unit) == "native"; }

bool in_close_order(const Unit& unit) {
  if (!on_foot(unit)) return false;
  return unit.traits->contains("order") ? unit.word("order") == "close" : is_drilled(unit);
}

// CW-17
bool are_skirmishers(const Battle& battle, const Unit& unit) {
  if (battle.option("skirmishers") == "light-troops" && is_drilled(unit)) return false;
  return on_foot(unit) && !in_close_order(unit);
}

bool has_bad_morale(const Unit& unit) {
  return unit.status == kRunning || unit.status == kRetreating;
}

bool is_disordered(const Unit& unit) {
  return unit.status == kDisordered || (has_bad_morale(unit) && unit.memory.has(kAlsoDisordered));
}

std::string weapon_of(const Unit& unit) {
  if (unit.traits->contains("weapon")) return unit.word("weapon");
  if (is_wheeled(unit)) return is_wagon(unit) ? "none" : "light-cannon";
  return is_mounted(unit) ? "carbine" : "musket";
}

std::string hand_weapon_of(const Unit& unit) {
  if (unit.traits->contains("hand-weapon")) return unit.word("hand-weapon");
  if (unit.type == "musketeers") return "bayonet";
  if (unit.type == "indian") return "tomahawk";
  if (is_mounted(unit)) return "sword";
  return is_wheeled(unit) ? "improvised" : "clubbed-musket";
}

std::string morale_class(const Unit& unit) {
  if (unit.traits->contains("morale")) return unit.word("morale");
  if (unit.type == "indian" || unit.word("people") == "native") return "indians";
  if (unit.type == "militia") return "militia";
  if (is_wagon(unit) || unit.word("people") == "settler") return "other";
  return unit.type == "scout" ? "woodsmen" : "regulars";
}

std::string people_of(const Unit& unit) {
  if (unit.traits->contains("people")) return unit.word("people");
  return unit.type == "indian" || unit.word("morale") == "indians" ? "native" : "european";
}

void check_order(const Battle& battle, const Unit& unit, Table& table) {
  if (unit.word("order") != "close" || is_drilled(unit)) return;
  if (on_foot(unit) && battle.option("close-order") == "any-foot") return;
  table.warn("CW-4", unit, "are not troops that form close order");
}

Effects disorder(const Unit& unit) {
  if (unit.gone()) return {};
  if (has_bad_morale(unit)) return {Remembers{unit.id, kAlsoDisordered, 1, Lasts::game}};
  return {Becomes{unit.id, kDisordered}};
}

}  // namespace adjutant::rules::colonial_wars
