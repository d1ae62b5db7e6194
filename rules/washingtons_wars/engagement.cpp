// Who is fighting whom. The attacker keeps the record, and owes each round (WW-21, WW-22).
#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

Owes owes_next_round(const Unit& attacker, const UnitId& defender) {
  return {{attacker.id, "melee", kNextRound, "WW-21", defender}};
}

// What is left of a unit's attacks without those on some enemies.
struct Attacks {
  std::vector<UnitId> fighting;
  Effects owed;
};

Attacks attacks_but_on(const Battle& battle, const Unit& unit, const Party& enemies) {
  const auto goes_on = [&](const UnitId& id) {
    const Unit* enemy = battle.find(id);
    return enemy != nullptr && !enemy->gone() &&
           std::none_of(enemies.begin(), enemies.end(),
                        [&](const Unit* one) { return one->id == id; });
  };
  Attacks left;
  for (const UnitId& id : unit.memory[kFighting]) {
    if (goes_on(id)) left.fighting.push_back(id);
  }
  for (const Check& check : battle.owed) {
    if (check.unit == unit.id && check.verb == "melee" && goes_on(check.target)) {
      left.owed += Owes{check};
    }
  }
  return left;
}

Effects replace_attacks(const Unit& unit, Attacks attacks) {
  Effects effects{Settles{unit.id, "melee"}};
  effects += attacks.fighting.empty() ? forget(unit.id, kFighting)
                                      : remember(unit.id, kFighting, attacks.fighting);
  effects += std::move(attacks.owed);
  return effects;
}

}  // namespace

bool owes_melee_with(const Battle& battle, const Unit& unit, const Unit& enemy,
                     std::string_view why) {
  return std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.unit == unit.id && check.target == enemy.id && check.verb == "melee" &&
           (why.empty() || check.cause == why);
  });
}

bool attacks(const Battle& battle, const Unit& unit, const Unit& enemy) {
  return unit.memory.lists(kFighting, enemy.id) || owes_melee_with(battle, unit, enemy);
}

bool is_locked(const Battle& battle, const Unit& unit) {
  if (unit.memory.has(kFighting)) return true;
  const bool owed = std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.cause == kNextRound && check.target == unit.id;
  });
  if (owed || !has_fought_this_turn(unit)) return owed;
  return std::any_of(battle.units.begin(), battle.units.end(), [&](const Unit& enemy) {
    return !enemy.gone() && enemy.memory.lists(kFighting, unit.id);
  });
}

Effects stop_attack(const Unit& unit) {
  return {Settles{unit.id, "melee"}, forget(unit.id, kFighting), forget(unit.id, kWouldCharge),
          remember(unit.id, kParted)};
}

Effects break_off(const Battle& battle, const Unit& unit) {
  Effects effects;
  if (unit.memory.has(kFighting) || battle.owes(unit.id, "melee") != nullptr) {
    effects += stop_attack(unit);
  }
  const bool any_owed = std::any_of(battle.owed.begin(), battle.owed.end(),
                                    [&](const Check& check) { return check.target == unit.id; });
  for (const Unit& enemy : battle.units) {
    if ((!any_owed && !enemy.memory.has(kFighting)) || !attacks(battle, enemy, unit)) continue;
    Attacks left = attacks_but_on(battle, enemy, {&unit});
    const bool over = left.fighting.empty() && left.owed.empty();
    effects += over ? stop_attack(enemy) : replace_attacks(enemy, std::move(left));
  }
  return effects;
}

Effects walk_away(const Battle& battle, const Unit& unit, Table& table) {
  if (!is_locked(battle, unit)) return {};
  table.warn("WW-21", unit, "walk away from a melee that is not decided");
  return break_off(battle, unit);
}

Effects end_round(const Battle& battle, const Unit& unit, const Party& met,
                  const Party& fights_on) {
  Attacks left = attacks_but_on(battle, unit, met);
  for (const Unit* enemy : fights_on) {
    left.fighting.push_back(enemy->id);
    if (battle.option_is("melee-rounds", "until-decided")) {
      left.owed += owes_next_round(unit, enemy->id);
    }
  }
  return replace_attacks(unit, std::move(left));
}

Effects renew_melees(const Battle& battle) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (unit.gone() || !unit.memory.has(kFighting) || is_charging(battle, unit)) continue;
    for (const UnitId& id : unit.memory[kFighting]) {
      const Unit* enemy = battle.find(id);
      if (enemy != nullptr && !enemy->gone() && !owes_melee_with(battle, unit, *enemy)) {
        effects += owes_next_round(unit, id);
      }
    }
  }
  return effects;
}

}  // namespace adjutant::rules::washingtons_wars
