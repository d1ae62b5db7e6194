#include "rules/packs/actions.h"

#include <algorithm>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/packs/procedure.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

// Its own, and those of its type. A unit with neither may use any of the pack's.
std::vector<Choice> weapons_for(const Pack& pack, const Unit& unit) {
  std::vector<Choice> choices = weapon_choices(unit);
  const TroopType* type = find(pack.types, unit.type);
  const bool issued = type != nullptr && !type->weapons.empty();
  if (!issued && !choices.empty()) return choices;
  for (const StockWeapon& weapon : pack.weapons) {
    if (issued && !among(weapon.name, type->weapons)) continue;
    if (!find_weapon(unit, weapon.name)) choices.push_back({weapon.name, weapon.label});
  }
  return choices;
}

std::vector<std::string> ids_of(const std::vector<Choice>& choices) {
  std::vector<std::string> ids;
  for (const Choice& choice : choices) ids.push_back(choice.value);
  return ids;
}

// Its count is the number in use. A unit's own weapon may change just part of one of the pack's.
std::optional<Weapon> weapon_called(const Pack& pack, const Unit& unit, std::string_view id) {
  std::optional<Weapon> weapon = find_weapon(unit, id);
  if (weapon) weapon->count = in_use(unit, *weapon);
  const StockWeapon* stock = find_named(pack.weapons, lower(id));
  if (stock == nullptr) return weapon;
  if (!weapon) weapon = {stock->name, stock->label, unit.figures};
  weapon->values.insert(stock->values.begin(), stock->values.end());
  return weapon;
}

void take_weapon(const PackAction& type, const Action& action, const Unit& unit,
                 Evaluator& evaluator, Table& table) {
  const Value* stated = find(action.facts, kWeaponWord);
  if (stated == nullptr && type.weapon != PackAction::Weapon::needed) return;
  const std::vector<std::string> own = ids_of(weapons_for(evaluator.pack(), unit));
  if (stated == nullptr && own.size() != 1) {
    throw Error(kWeaponWord, own.empty() ? unit.name + " have no weapon: give them one first"
                                         : "say which is used: " + join(own, ", "));
  }
  const std::string id = stated != nullptr ? to_string(*stated) : own.front();
  std::optional<Weapon> weapon = weapon_called(evaluator.pack(), unit, id);
  if (!weapon) throw Error(kWeaponWord, unknown("weapon", id, own));
  if (!among(weapon->id, own)) table.warn("", unit, "do not carry this weapon: " + weapon->name);
  evaluator.arm(*std::move(weapon));
}

// What a fact comes to if it is not stated.
int unstated(const Declared& input, Evaluator& evaluator) {
  if (const auto found = input.from ? evaluator.if_given(input.from, {}) : std::nullopt)
    return *found;
  return input.fallback ? evaluator.read(input.type, *input.fallback) : kMissing;
}

int bound(const Declared& input, const Action& action, Evaluator& evaluator) {
  const std::string& name = input.field.name;
  const Value* stated = find(input.asked ? action.decisions : action.facts, name);
  if (stated == nullptr && input.field.required) throw Error(name, "this field is needed");
  try {
    return stated != nullptr ? evaluator.read(input.type, *stated) : unstated(input, evaluator);
  } catch (const Error& error) {
    throw Error(name, error.what());
  }
}

// Knows the unit and perhaps its target. Facts that the profiles supply are worked out, and the
// rest are unsettled.
Evaluator before_the_facts(const Pack& pack, const PackAction& type, const Battle& battle,
                           const Unit& unit, const Unit* target,
                           const std::optional<std::string>& weapon) {
  Evaluator evaluator(pack, battle, nullptr);
  if (weapon) evaluator.arm(weapon_called(pack, unit, *weapon).value());
  for (const Declared& input : type.inputs) {
    const std::string& name = input.field.name;
    const Unit* party = name == "unit" ? &unit : name == "target" ? target : nullptr;
    const bool supplied =
        input.from && evaluator.if_settled(input.from, {}) && evaluator.if_given(input.from, {});
    evaluator.add_input(party != nullptr ? evaluator.enlist(*party)
                        : supplied       ? unstated(input, evaluator)
                                         : kUnsettled);
  }
  return evaluator;
}

bool ruled_out(const Procedure& procedure, Evaluator& evaluator) {
  const State unknown(procedure.slots, kUnsettled);
  return std::any_of(procedure.steps.begin(), procedure.steps.end(), [&](const Step& step) {
    const auto* remark = step.as<RemarkStep>();
    return remark != nullptr && remark->withdraws_offer && step.when &&
           evaluator.if_settled(step.when, unknown) == 1;
  });
}

}  // namespace

Effects run_action(const Pack& pack, const PackAction& type, const Battle& battle,
                   const Action& action, Table& table) {
  Evaluator evaluator(pack, battle, &table);
  const Unit* unit = nullptr;
  for (const Declared& input : type.inputs) {
    const int value = bound(input, action, evaluator);
    evaluator.add_input(value, &input);
    if (!input.type.is(Type::Kind::unit)) continue;
    if (input.field.role == FieldType::Role::enemy && unit != nullptr &&
        evaluator.unit(value) == unit) {
      throw Error(input.field.name, "a unit cannot be its own enemy");
    }
    if (input.field.name != "unit") continue;
    unit = evaluator.unit(value);
    take_weapon(type, action, *unit, evaluator, table);
  }
  Effects effects;
  if (unit != nullptr && battle.owes(unit->id, type.verb) != nullptr) {
    effects += Settles{unit->id, type.verb};
  }
  effects += follow_steps(type.procedure, action, evaluator, table);
  return effects;
}

Offer offer_action(const Pack& pack, const PackAction& type, const Battle& battle, const Unit& unit,
                   const Unit* target) {
  Offer offer;
  std::vector<std::optional<std::string>> weapons;
  if (type.weapon != PackAction::Weapon::none) {
    std::vector<Choice> choices = weapons_for(pack, unit);
    for (const Choice& choice : choices) weapons.emplace_back(choice.value);
    if (choices.empty()) offer.omit.emplace_back(kWeaponWord);
    if (!choices.empty()) offer.choices.emplace(kWeaponWord, std::move(choices));
  }
  if (weapons.empty()) weapons.emplace_back();

  bool possible = false;
  std::vector<bool> supplied(type.inputs.size(), true);
  for (const std::optional<std::string>& weapon : weapons) {
    Evaluator evaluator = before_the_facts(pack, type, battle, unit, target, weapon);
    possible = possible || !ruled_out(type.procedure, evaluator);
    for (std::size_t i = 0; i < supplied.size(); ++i) {
      if (!type.inputs[i].from || evaluator.input(i) == kUnsettled) supplied[i] = false;
    }
  }
  for (std::size_t i = 0; i < supplied.size(); ++i) {
    const FieldType& field = type.inputs[i].field;
    if (supplied[i]) offer.omit.push_back(field.name);
    if (field.name != "target" || target == nullptr || field.role == FieldType::Role::any) continue;
    if ((target->side == unit.side) != (field.role == FieldType::Role::ally)) possible = false;
  }
  if (!possible || type.only_when_owed) offer.fit = Fit::never;
  return offer;
}

}  // namespace adjutant::rules::packs
