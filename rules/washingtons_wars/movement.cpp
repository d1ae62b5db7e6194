// Moves, and the other parts that involve no fighting.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

namespace adjutant::rules::washingtons_wars {
namespace {

struct Manoeuvre {
  UnitId unit;
  std::optional<Distance> distance;
  bool advance = false;
  bool woods = false;
  std::optional<UnitId> through;
  bool enters_range = false;
  bool target_in_range = false;
  std::optional<Distance> enemy;
  std::string formation;
};

// The scribe's measure is checked against cells that the club has entered. No move waits for one.
std::optional<int> limit_from(const char* name, const std::vector<Cell>& cells, RuleId rule,
                              Table& table) {
  for (const Cell& cell : cells) {
    if (table.known(cell)) continue;
    table.note(rule,
               fmt::format("The distance is not checked: the {} is blank", cell_in_words(cell)));
    return std::nullopt;
  }
  return table.rule(name, [&] {
    Sum inches;
    for (const Cell& cell : cells) inches.add(table.term(cell));
    return inches;
  });
}

void check_allowance(const Unit& unit, std::optional<Distance> moved,
                     const std::vector<Cell>& cells, RuleId rule, Table& table) {
  if (!moved || !table.wants_working()) return;
  const auto allowance = limit_from("allowance", cells, rule, table);
  if (allowance && !moved->within(*allowance)) {
    table.warn(rule, unit, "go further than their {} inches", *allowance);
  }
}

// What follows from leaving its place: disorder, and an end to its cover and to any melee.
Effects cross_ground(const Battle& battle, const Manoeuvre& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects = walk_away(battle, unit, table);
  effects += set_cover(unit, "open");
  effects += disorder_from(battle, unit, cross(unit, order.woods, order.through, table));
  return effects;
}

// Counts the part, and raises the checks that the declared facts call for (WW-23).
Effects carry_out(const Battle& battle, const Manoeuvre& order, const char* part, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects = take_action(battle, unit, part, table);
  if (order.enters_range) effects += come_within_range(unit);
  if (order.target_in_range && !among("fire", unit.memory[kActionParts])) {
    effects += owes_morale(unit, cause::kHoldingFire);
  }
  return effects;
}

Effects move(const Battle& battle, const Manoeuvre& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (order.advance) check_may_advance(battle, unit, table);
  if (unit.status == kBroken) {
    table.note("WW-28", unit, "head for the edge of the table");
  } else if (must_check_to_move(unit)) {
    table.bar("WW-12", unit, "have fired, and must pass a morale check before they move");
  }
  check_distance(unit, order.distance, false, table);
  Effects effects = carry_out(battle, order, "move", table);
  effects += cross_ground(battle, order, table);
  return effects;
}

Effects fall_back(const Battle& battle, const Manoeuvre& order, Table& table) {
  check_allowance(battle[order.unit], order.distance, {{"distance", "fall-back"}}, "WW-12", table);
  Effects effects = carry_out(battle, order, "fall-back", table);
  effects += cross_ground(battle, order, table);
  return effects;
}

// WW-11
void check_reserve_move(const Unit& unit, const Manoeuvre& order, Table& table) {
  if (unit.memory.has(kReserveMoved)) table.warn("WW-11", unit, "have had their reserve move");
  if (order.enemy) {
    const auto clear = limit_from("clearance", {{"distance", "reserve-clearance"}}, "WW-11", table);
    if (clear && order.enemy->under(*clear)) {
      table.warn("WW-11", unit, "are within {} inches of the enemy", *clear);
    }
  }
  check_allowance(unit, order.distance, {{"distance", "reserve-move"}}, "WW-11", table);
}

Effects reserve(const Battle& battle, const Manoeuvre& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (order.advance) check_may_advance(battle, unit, table);
  if (table.wants_working()) check_reserve_move(unit, order, table);
  Effects effects{remember(unit.id, kReserveMoved)};
  effects += cross_ground(battle, order, table);
  return effects;
}

// WW-26, WW-27, WW-28
void check_may_reform(const Unit& unit, Table& table) {
  check_not_broken(unit, table);
  if (unit.status == kShaken) table.bar("WW-27", unit, "are shaken, and cannot change formation");
  if (unit.status != kDisordered || !table.wants_working()) return;
  const Cell penalty{"disorder-penalty", "formation-change"};
  const std::string what = table.known(penalty) ? to_string(table.cell(penalty)) : "the umpire's";
  table.note("WW-26", unit, "are disordered, and pay a penalty: " + what);
}

Effects form(const Battle& battle, const Manoeuvre& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_may_reform(unit, table);
  check_formation(unit, order.formation, table);
  Effects effects = carry_out(battle, order, "form", table);
  effects += set_trait(unit.id, trait::kFormation, order.formation);
  return effects;
}

Effects face(const Battle& battle, const Manoeuvre& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_not_broken(unit, table);
  if (formation(unit) == "line" && !is_gun(unit)) table.note("WW-14", unit, "turn by wheeling");
  return carry_out(battle, order, "face", table);
}

Effects set_limbered(const Battle& battle, const Manoeuvre& order, bool limbered, Table& table) {
  const Unit& unit = battle[order.unit];
  if (!is_gun(unit)) {
    table.bar("WW-12", unit, "have no guns");
    return {};
  }
  if (unit[trait::kLimbered] == limbered) {
    table.warn("WW-12", unit, limbered ? "are limbered already" : "are not limbered");
  }
  if (battle.option_is("limbering", "formation-change")) check_may_reform(unit, table);
  Effects effects = carry_out(battle, order, limbered ? "limber" : "unlimber", table);
  effects += set_trait(unit.id, trait::kLimbered, limbered);
  return effects;
}

Effects limber(const Battle& battle, const Manoeuvre& order, Table& table) {
  return set_limbered(battle, order, true, table);
}

Effects unlimber(const Battle& battle, const Manoeuvre& order, Table& table) {
  return set_limbered(battle, order, false, table);
}

Describe<Manoeuvre> as_an_action(Describe<Manoeuvre> action) {
  return action.in_phases(card_phases_and({"acting-actions", "reacting-actions"}))
      .fact(&Manoeuvre::unit, field::actor("Unit"))
      .fact(&Manoeuvre::target_in_range,
            field::flag("target-in-range", "Has a target within medium range"));
}

Describe<Manoeuvre> over_ground(Describe<Manoeuvre> action) {
  return with_ground(action.fact(&Manoeuvre::distance,
                                 field::distance("distance", "Inches").such_as({3, 4})))
      .calculates(field::number("allowance", "Inches allowed", 0, 400));
}

}  // namespace

void check_distance(const Unit& unit, std::optional<Distance> moved, bool charging, Table& table) {
  if (!moved || !table.wants_working()) return;
  const char* const gait = is_mounted(unit) ? "horse" : "foot";
  std::vector<Cell> rates{{"move", gait, formation(unit)}};
  if (charging) rates.push_back({"move", gait, "charge-bonus"});
  check_allowance(unit, moved, rates, "WW-15", table);
}

Crossing cross(const Unit& unit, bool woods, const std::optional<UnitId>& through, Table& table) {
  if (through == unit.id) throw Error("through", "a unit cannot pass through itself");
  Crossing crossing;
  if (woods && !is_gun(unit) && !is_mounted(unit)) crossing.markers = table.ask("markers", "WW-15");
  if (through && table.choose("disorders", "WW-15") == "yes") {
    crossing.passed = *through;
    crossing.on_passed = table.ask("markers", "WW-15");
    crossing.markers += crossing.on_passed;
  }
  return crossing;
}

Effects disorder_from(const Battle& battle, const Unit& unit, const Crossing& crossing) {
  Effects effects;
  if (const Unit* other = crossing.passed ? battle.find(crossing.passed) : nullptr) {
    effects += set_disorder(*other, (*other)[kDisorder] + crossing.on_passed);
  }
  if (crossing.markers > 0) effects += set_disorder(unit, unit[kDisorder] + crossing.markers);
  return effects;
}

bool must_check_to_move(const Unit& unit) {
  return unit.memory.word(kActionParts.name) == "fire" && !unit.memory.has(kMayMoveOn);
}

Effects come_within_range(const Unit& unit) {
  if (unit.memory.has(kBeenInRange)) return {};
  return {owes_morale(unit, cause::kFirstInRange), remember(unit.id, kBeenInRange)};
}

ActionTypes movement_actions() {
  const FieldType advance = field::flag("advance", "Towards the enemy");
  return {
      over_ground(as_an_action({"move", "Move", "{unit} move[ {distance} inches]", move}))
          .cites({"WW-12", "WW-15", "WW-23"})
          .fact(&Manoeuvre::advance, advance)
          .fact(&Manoeuvre::enters_range, field::flag("enters-range", "Comes within musket range"))
          .done(),
      as_an_action({"form", "Change formation", "{unit} form {formation}", form})
          .cites({"WW-12", "WW-14"})
          .fact(&Manoeuvre::formation, field::choice("formation", "Formation", formations()))
          .done(),
      as_an_action({"face", "Change facing", "{unit} turn to a new facing", face})
          .cites({"WW-12", "WW-14"})
          .done(),
      over_ground(as_an_action({"fall-back", "Fall back", "{unit} fall back[ {distance} inches]",
                                fall_back}))
          .cites({"WW-12"})
          .done(),
      as_an_action({"limber", "Limber", "{unit} limber up", limber}).cites({"WW-12"}).done(),
      as_an_action({"unlimber", "Unlimber", "{unit} unlimber", unlimber}).cites({"WW-12"}).done(),
      over_ground(Describe<Manoeuvre>("reserve", "Reserve move",
                                      "{unit} make a reserve move[ of {distance} inches]", reserve)
                      .fact(&Manoeuvre::unit, field::actor("Unit")))
          .cites({"WW-11"})
          .in_phases({"reserve"})
          .fact(&Manoeuvre::advance, advance)
          .fact(&Manoeuvre::enemy, field::distance("enemy", "Inches to the enemy").such_as({36}))
          .calculates(field::number("clearance", "Inches needed from the enemy", 0, 200))
          .done(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
