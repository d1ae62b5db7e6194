// Attacks with a weapon, whose numbers come from its profile and its target's (FP-19).
#include "rules/weapons.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rules/error.h"
#include "rules/free_play/free_play.h"
#include "rules/text.h"

namespace adjutant::rules::free_play {
namespace {

constexpr int kMaxRating = 100;

// The facts of an attack that the two profiles give.
const std::vector<std::string> kFromProfiles{"dice",      "need",   "wound-need",
                                             "save-need", "damage", "wounds"};

FieldType listed(FieldType field, std::vector<std::string> names) {
  field.listed_as = std::move(names);
  return field;
}

int need_to_wound(int strength, int toughness) {
  if (strength >= 2 * toughness) return 2;
  if (2 * strength <= toughness) return 6;
  return 4 + std::clamp(toughness - strength, -1, 1);
}

Weapon weapon_named(const Unit& unit, const std::string& id) {
  if (std::optional<Weapon> weapon = find_weapon(unit, id)) return *std::move(weapon);
  std::vector<std::string> known;
  for (const Weapon& weapon : weapons_of(unit)) known.push_back(weapon.id);
  throw Error(kWeaponWord, unknown("weapon", id, known));
}

Named<Value> facts_from_profiles(const Unit& unit, const Weapon& weapon, const Unit& target) {
  const auto rating = [&](const char* name) { return value_as<int>(find(weapon.values, name)); };
  Named<Value> facts;
  const Value* attacks = find(weapon.values, "attacks");
  const Amount dice = read_amount(attacks != nullptr ? *attacks : 1).times(in_use(unit, weapon));
  facts["dice"] = dice.dice == 0 ? Value(dice.plus) : Value(to_string(dice));
  for (const char* name : {"need", "wound-need", "damage"}) {
    if (const Value* value = find(weapon.values, name)) facts[name] = *value;
  }
  if (value_as<bool>(find(weapon.values, "automatic")).value_or(false)) facts.emplace("need", 1);
  if (const auto strength = rating("strength"); strength && target.number("toughness") > 0) {
    facts.emplace("wound-need", need_to_wound(*strength, target.number("toughness")));
  }
  if (const int save = target.number("save"); save > 0) {
    facts["save-need"] = std::max(save - rating("ap").value_or(0), 1);
  }
  if (const int wounds = target.number("wounds"); wounds > 0) facts["wounds"] = wounds;
  return facts;
}

// What the action states itself comes first.
Action with_weapon(const Battle& battle, Action action, const std::vector<FieldType>& facts) {
  const auto party = [&](const char* fact) -> const Unit& {
    try {
      return battle[UnitId{to_string(action.facts.at(fact))}];
    } catch (const Error& error) {
      throw Error(fact, error.what());
    }
  };
  const Unit& unit = party("unit");
  const Weapon weapon = weapon_named(unit, to_string(action.facts.at(kWeaponWord)));
  Named<Value> given = facts_from_profiles(unit, weapon, party("target"));
  if (value_as<int>(find(action.facts, "per")).value_or(1) > 1) given.erase("wounds");
  for (const auto& [name, value] : given) {
    if (action.facts.contains(name)) continue;
    action.facts[name] = read_value(*find_named(facts, name), name, to_string(value));
  }
  if (!action.facts.contains("need")) {
    throw Error("need", fmt::format("{} has no number needed to hit, so give one", weapon.name));
  }
  return action;
}

}  // namespace

void add_weapons(System& system) {
  const auto rating = [](std::string_view name, std::string_view label) {
    return field::number(name, label, 1, kMaxRating).or_more();
  };
  const auto amount = [](std::string_view name, std::string_view label) {
    return field::number(name, label, 0, kMaxDice).or_dice();
  };
  const FieldType profile = listed(field::text("profile", "Profile, for players to read"), {"*"});
  system.traits = {listed(rating("toughness", "Toughness"), {"T", "Toughness"}),
                   listed(rating("save", "Saves on"), {"SV", "Save"}),
                   listed(rating("wounds", "Wounds of each figure"), {"W", "Wounds", "Health"}),
                   profile};
  system.weapon_fields = {
      listed(amount("attacks", "Dice for each weapon"), {"A", "Atk", "Attacks"}),
      listed(rating("need", "Hits on"), {"BS", "WS", "WS/BS", "Hit"}),
      listed(field::flag("automatic", "Always hits"), {"Keywords: Torrent"}),
      listed(rating("strength", "Strength"), {"S"}),
      listed(rating("wound-need", "Wounds on"), {"Wnd"}),
      listed(field::number("ap", "Change to the save", -kMaxRating, kMaxRating), {"AP", "-Rnd"}),
      listed(amount("damage", "Damage of each hit"), {"D", "Dmg"}),
      profile};

  ActionType& type = *std::find_if(system.actions.begin(), system.actions.end(),
                                   [](const ActionType& each) { return each.name == "attack"; });
  type.rule = [rule = type.rule, facts = type.facts](const Battle& battle, const Action& action,
                                                     Table& table) {
    if (!action.facts.contains(kWeaponWord)) return rule(battle, action, table);
    return rule(battle, with_weapon(battle, action, facts), table);
  };
  type.offer = [offer = type.offer](const Battle& battle, const Unit& unit, const Unit* target) {
    Offer offered = offer(battle, unit, target);
    std::vector<Choice> weapons = weapon_choices(unit);
    if (weapons.empty()) {
      offered.omit.emplace_back(kWeaponWord);
    } else {
      offered.choices[kWeaponWord] = std::move(weapons);
      offered.omit.insert(offered.omit.end(), kFromProfiles.begin(), kFromProfiles.end());
    }
    return offered;
  };
  type.facts.push_back(field::word(kWeaponWord, "Weapon"));
  type.headline += "[ with {weapon}]";
  type.rules.emplace_back("FP-19");
}

}  // namespace adjutant::rules::free_play
