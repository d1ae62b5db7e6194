// Charges and melee. A charger owes its melee from the moment that it sets off.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr const char* kMelee = "melee";

// Why a melee is owed.
constexpr const char* kCharge = "charge";
constexpr const char* kNextRound = "next-round";

// What an attacker remembers.
constexpr const char* kWouldCharge = "would-charge";  // its target, until it has checked morale
constexpr const char* kFighting = "fighting";         // its enemy, from round to round
constexpr const char* kRounds = "rounds";
constexpr const char* kParted = "parted";  // its charge or melee came to an end this turn

bool owes_melee_with(const Battle& battle, const Unit& unit, const Unit& enemy,
                     std::string_view why = {}) {
  const Check* check = battle.owes(unit.id, kMelee, why);
  return check != nullptr && check->target == enemy.id;
}

bool attacks(const Battle& battle, const Unit& unit, const Unit& enemy) {
  return unit.memory.word(kFighting) == enemy.id.text || owes_melee_with(battle, unit, enemy);
}

struct Charge {
  UnitId unit;
  UnitId target;
  std::optional<Distance> distance;
  std::optional<UnitId> nearest;
  bool low_morale = false;
};

Effects set_off(const Unit& charger, const Unit& target, Table& table) {
  if (target.gone()) return {};
  table.note("WW-22", charger, "go half way");
  return {Settles{charger.id, kMelee}, Forgets{charger.id, kFighting},
          Forgets{target.id, kMetCharge}, owes_morale(target, cause::kCharged),
          Owes{{charger.id, kMelee, kCharge, "WW-22", target.id}}};
}

// WW-22
Effects charge(const Battle& battle, const Charge& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot charge itself");
  const Unit& unit = battle[order.unit];
  check_may_advance(battle, unit, table);
  if (formation(unit) == "column") table.bar("WW-14", unit, "are in column, and cannot charge");
  if (order.nearest && *order.nearest != order.target) {
    table.warn("WW-22", unit, "must charge the nearest threat: " + battle[*order.nearest].name);
  }
  check_distance(unit, order.distance, true, table);
  Effects effects = take_action(battle, unit, "charge", table);
  if (order.low_morale) {
    effects +=
        {owes_morale(unit, cause::kCharging), Remembers{unit.id, kWouldCharge, order.target.text}};
  } else {
    effects += set_off(unit, battle[order.target], table);
  }
  return effects;
}

struct Wheel {
  UnitId unit;
};

// WW-13, WW-22
Effects wheel(const Battle& battle, const Wheel& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_not_broken(unit, table);
  if (!is_charged(battle, unit)) {
    table.bar("WW-13", unit, "are not being charged");
  } else if (battle.owes(unit.id, "morale") != nullptr) {
    table.warn("WW-22", unit, "should check morale before they wheel");
  } else if (unit.memory.has(kFailed)) {
    table.bar("WW-22", unit, "failed their morale check, and may not wheel");
  } else if (unit.memory.has(kMetCharge)) {
    table.warn("WW-22", unit, "have already met this charge");
  }
  const bool in_time = table.choose("in-time", "WW-22") == "yes";
  table.note("WW-22", unit, in_time ? "face the charge" : "are caught before they can wheel");
  return {Remembers{unit.id, kMetCharge}};
}

struct Melee {
  UnitId unit;
  UnitId target;
  std::string cover;
  std::string aspect;
  std::optional<bool> charging;
  int attacker_other = 0;
  int defender_other = 0;
};

// One of the two units in a round.
struct Fighter {
  const Unit& unit;
  std::string who;
  bool charging = false;
  int other = 0;
  std::string enemy_cover = "open";
  std::string aspect = "front";
};

Sum round_number(const Battle& battle, const Unit& attacker, const Unit& defender) {
  int fought = 0;
  if (attacker.memory.word(kFighting) == defender.id.text) {
    fought = attacker.memory.number(kRounds);
  } else if (defender.memory.word(kFighting) == attacker.id.text &&
             !owes_melee_with(battle, attacker, defender, kCharge)) {
    fought = defender.memory.number(kRounds);
  }
  return Sum{1, "this round", "WW-21"}.add_if(fought > 0, fought, "fought already", "WW-21");
}

// WW-21
Sum melee_modifiers(const Battle& battle, const Fighter& fighter, int round, Table& table) {
  const Unit& unit = fighter.unit;
  Sum sum = table.term({"melee-rating", rating(unit, "melee")});
  const auto add = [&](bool applies, const std::string& row) {
    if (applies) sum.add(table.term({"melee-modifier", row}));
  };
  add(fighter.charging, "charging");
  add(fighter.aspect != "front", fighter.aspect);
  add(is_mounted(unit), "mounted");
  add(formation(unit) != "line", formation(unit));
  sum.add(cover_modifier(fighter.enemy_cover, kMelee, table));

  const bool irregular = is_irregular(unit);
  const bool pistols_count = irregular || battle.option("first-round-bonuses") == "both";
  const bool third = round == 3 || (round > 3 && battle.option("third-round-bonus") == "onward");
  add(irregular, "irregular");
  add(round == 1 && !irregular, "regular-first-round");
  add(round == 1 && unit.is("pistols") && pistols_count, "pistols-first-round");
  add(third && irregular, "irregular-third-round");
  return sum.add_if(fighter.other != 0, fighter.other, "declared", "WW-21");
}

int strike(const Battle& battle, const Fighter& fighter, const Fighter& enemy, int round,
           Table& table) {
  if (const auto stated = stated_hits(enemy.unit, enemy.who, table)) return *stated;
  const int points =
      table.rule(fighter.who + "points", Sum{fighter.unit.figures, "one for each figure", "WW-16"});
  const int modifier = table.rule(fighter.who + "modifier",
                                  [&] { return melee_modifiers(battle, fighter, round, table); });
  return score_hits(battle, fighter.who, points, modifier, table);
}

void check_contact(const Battle& battle, const Unit& attacker, const Unit& defender, Table& table) {
  const bool engaged = attacks(battle, attacker, defender) || attacks(battle, defender, attacker);
  if (!engaged && (attacker.memory.has(kParted) || defender.memory.has(kParted))) {
    table.bar("WW-22", attacker, "are not in contact with " + defender.name);
  } else {
    check_not_broken(attacker, table);
  }
  if (engaged && battle.owes(attacker.id, "morale") != nullptr) {
    table.warn("WW-22", attacker, "should check morale before this round");
  }
  // A defender with several attackers may leave its other checks until it has fought them all.
  if (battle.owes(defender.id, "morale", cause::kCharged) != nullptr) {
    table.warn("WW-22", defender, "should check morale for being charged");
  }
}

Owes owes_next_round(const Unit& attacker, const UnitId& defender) {
  return {{attacker.id, kMelee, kNextRound, "WW-21", defender}};
}

// The two stay in contact until one is driven back, broken or destroyed.
Effects stay_locked(const Battle& battle, const Unit& attacker, const Unit& defender, int round) {
  Effects effects{Remembers{attacker.id, kFighting, defender.id.text, Lasts::game},
                  Remembers{attacker.id, kRounds, round, Lasts::game}};
  if (battle.option("melee-rounds") == "until-decided") {
    effects += owes_next_round(attacker, defender.id);
  }
  return effects;
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fight itself");
  const Unit& unit = battle[order.unit];
  const Unit& target = battle[order.target];
  check_contact(battle, unit, target, table);
  Effects effects = keep_order(battle, unit, Stage::melee, table);

  const bool charged_home = order.charging.value_or(owes_melee_with(battle, unit, target, kCharge));
  const Fighter attacker{unit,         "attacker-",
                         charged_home, order.attacker_other,
                         order.cover,  aspect_of(target, order.aspect, table)};
  const Fighter defender{target, "defender-", owes_melee_with(battle, target, unit, kCharge),
                         order.defender_other};
  const int round = table.rule("round", round_number(battle, unit, target));
  const int on_defender = strike(battle, attacker, defender, round, table);
  const int on_attacker = strike(battle, defender, attacker, round, table);

  effects += {Settles{unit.id, kMelee}, Forgets{unit.id, kFighting}};
  if (attacks(battle, target, unit)) {
    effects += {Settles{target.id, kMelee}, Forgets{target.id, kFighting}};
  }
  bool both_stand = !unit.gone() && !target.gone();
  const auto take = [&](const Fighter& fighter, int hits) {
    const Harm harm = suffer(battle, fighter.unit, hits, fighter.who, table);
    both_stand = both_stand && !harm.destroyed;
    effects += harm.effects;
    effects += owes_morale(fighter.unit, cause::kMelee);
    effects += owe_check_for_hits(battle, fighter.unit, hits);
  };
  take(defender, on_defender);
  take(attacker, on_attacker);
  if (both_stand) effects += stay_locked(battle, unit, target, round);
  return effects;
}

ActionType melee_action() {
  ActionType type =
      Describe<Melee>(kMelee, "Melee", "{unit} fight {target}", melee)
          .cites({"WW-18", "WW-19", "WW-21", "WW-22"})
          .in_phases(card_phases_and({kMelee}))
          .fact(&Melee::unit, field::actor("Attacker"))
          .fact(&Melee::target, field::target("Defender"))
          .fact(&Melee::cover, cover_field("Defender's cover"))
          .fact(&Melee::aspect, aspect_field())
          .fact(&Melee::charging, field::flag("charging", "Charging, if no charge was logged"))
          .fact(&Melee::attacker_other,
                modifier_field("attacker-other", "Attacker's other modifiers"))
          .fact(&Melee::defender_other,
                modifier_field("defender-other", "Defender's other modifiers"))
          .calculates(field::number("round", "Round", 1, 1'000))
          .done();
  describe_scoring(type, "attacker-", "unit");
  describe_scoring(type, "defender-", "target");
  describe_artillery_hits(type, "attacker-", "target");
  describe_artillery_hits(type, "defender-", "unit");
  return type;
}

}  // namespace

bool is_charging(const Battle& battle, const Unit& unit) {
  return battle.owes(unit.id, kMelee, kCharge) != nullptr;
}

bool is_charged(const Battle& battle, const Unit& unit) {
  return std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.verb == kMelee && check.cause == kCharge && check.target == unit.id;
  });
}

Effects press_charge(const Battle& battle, const Unit& unit, const Words& causes, Table& table) {
  if (is_charging(battle, unit)) table.note("WW-22", unit, "make contact");
  const Unit* target = battle.find(UnitId{unit.memory.word(kWouldCharge)});
  if (target == nullptr || !among(cause::kCharging, causes)) return {};
  Effects effects{Forgets{unit.id, kWouldCharge}};
  effects += set_off(unit, *target, table);
  return effects;
}

Effects stop_attack(const Unit& unit) {
  return {Settles{unit.id, kMelee}, Forgets{unit.id, kFighting}, Forgets{unit.id, kWouldCharge},
          Remembers{unit.id, kParted}};
}

Effects break_off(const Battle& battle, const Unit& unit) {
  Effects effects;
  if (unit.memory.has(kFighting) || battle.owes(unit.id, kMelee) != nullptr) {
    effects += stop_attack(unit);
  }
  for (const Unit& enemy : battle.units) {
    if (attacks(battle, enemy, unit)) effects += stop_attack(enemy);
  }
  return effects;
}

Effects renew_melees(const Battle& battle) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (unit.gone() || !unit.memory.has(kFighting)) continue;
    const Unit* enemy = battle.find(UnitId{unit.memory.word(kFighting)});
    if (enemy != nullptr && !enemy->gone() && battle.owes(unit.id, kMelee) == nullptr) {
      effects += owes_next_round(unit, enemy->id);
    }
  }
  return effects;
}

ActionTypes melee_actions() {
  const Words charge_phases = card_phases_and({"acting-charges", "reacting-charges"});
  return {
      Describe<Charge>("charge", "Charge", "{unit} charge {target}", charge)
          .cites({"WW-22"})
          .in_phases(charge_phases)
          .fact(&Charge::unit, field::actor("Charging unit"))
          .fact(&Charge::target, field::target("Target"))
          .fact(&Charge::distance, field::distance("distance", "Inches").such_as({4, 6}))
          .fact(&Charge::nearest,
                field::unit("nearest", "Nearest threatening enemy", FieldType::Role::enemy))
          .fact(&Charge::low_morale, field::flag("low-morale", "Low morale: must check first"))
          .calculates(field::number("allowance", "Inches allowed", 0, 400))
          .done(),
      Describe<Wheel>("wheel", "Wheel to face a charge", "{unit} try to wheel", wheel)
          .cites({"WW-13", "WW-22"})
          .in_phases(charge_phases)
          .fact(&Wheel::unit, field::actor("Unit being charged"))
          .asks(field::flag("in-time", "They wheel in time"))
          .done(),
      melee_action(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
