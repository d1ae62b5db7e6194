// Morale tests, rallies and recovery.
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

struct Test {
  UnitId unit;
  int extra = 0;
};

// FD-21
std::string casualty_column(const Unit& unit, Table& table) {
  for (const char* column : {"A", "B", "C", "D"}) {
    if (unit.casualties <= band_limit(table.cell({"morale-bands", column}))) return column;
  }
  return "E";
}

// FD-22, FD-23: the best two dice count, so two successes among them all is a pass.
std::string roll_morale(const Unit& unit, int extra, bool column_c, Table& table) {
  if (auto stated = table.outcome_word("status")) return *std::move(stated);
  const int need = table.rule("need", [&] {
    const std::string column = table.rule_word("column", column_c ? "FD-6" : "FD-21", [&] {
      return column_c ? "C" : casualty_column(unit, table);
    });
    return number_needed(unit, {"morale", unit.type, column}, "morale", table);
  });
  const int dice = table.rule(
      "dice", Sum{2, "a morale test", "FD-22"}.add_if(extra > 0, extra, "earned", "FD-23"));
  const int successes = table.successes("test", {dice, kD10, at_most(need)});
  if (successes >= 2) return kGood;
  return successes == 1 ? kShaken : kRouted;
}

// FD-22, FD-24: a rout that is not from a melee.
Effects run_away(const Unit& unit, Table& table) {
  const Cell distance{"rout", unit.type};
  if (!table.known(distance)) {
    table.note("FD-24", unit, "turn their backs and run as far as the umpire rules");
    return driven_back(unit, 0);
  }
  const int inches = std::get<int>(table.cell(distance));
  table.note("FD-24", unit, "turn their backs and run {} inches", inches);
  return driven_back(unit, inches);
}

Effects rout(const Unit& unit) { return {Becomes{unit.id, kRouted}, Settles{unit.id, "melee"}}; }

Effects test_morale(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (battle.owes(unit.id, "morale") == nullptr) table.bar("FD-20", unit, "owe no morale test");
  if (table.abandoned()) return {};

  const std::string result = roll_morale(unit, order.extra, false, table);
  if (unit.gone()) return {};
  Effects effects{Settles{unit.id, "morale"}, remember(unit.id, kTested)};
  if (result == kRouted) {
    effects += rout(unit);
  } else if (result == kShaken) {
    if (unit.status != kRouted) effects += Becomes{unit.id, kShaken};
  } else {
    table.note("FD-22", unit, "pass");
    if (unit.status == kShaken && battle.option_is("pass-cures-shaken", "yes")) {
      effects += Becomes{unit.id, kGood};
    }
  }
  MeleeTest melee = after_melee_test(battle, unit, result == kGood, effects, table);
  if (result == kRouted && !melee.beaten) effects += run_away(unit, table);
  effects += std::move(melee.effects);
  return effects;
}

// FD-6
std::string rally_from_rout(const Battle& battle, const Unit& unit, int extra, Table& table) {
  const std::string result = roll_morale(unit, extra, true, table);
  return result == kGood ? battle.option("rally-from-rout") : result;
}

// FD-7
std::string rally_from_shaken(const Battle& battle, const Unit& unit, int extra, Table& table) {
  const std::string result =
      roll_morale(unit, extra, battle.option_is("shaken-rally-column", "C"), table);
  return result == kRouted && battle.option_is("failed-rally", "stays-shaken") ? kShaken : result;
}

Effects rally(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (unit.status != kShaken && unit.status != kRouted) {
    table.bar("FD-7", unit, "have no need to rally");
    return {};
  }
  const std::string result = unit.status == kRouted
                                 ? rally_from_rout(battle, unit, order.extra, table)
                                 : rally_from_shaken(battle, unit, order.extra, table);
  if (result == unit.status) {
    table.note(unit.status == kRouted ? "FD-6" : "FD-7", unit, "stay {}", unit.status);
    return {};
  }
  if (result != kRouted) return {Becomes{unit.id, result}};
  return rout(unit) += run_away(unit, table);
}

// A test is offered only while it is owed.
Offer offer_test(const Battle&, const Unit&, const Unit*) { return {Fit::never}; }

// The rally phase comes early in the turn, before whatever has just shaken or routed a unit.
Offer offer_rally(const Battle& battle, const Unit& unit, const Unit*) {
  if (unit.status != kShaken && unit.status != kRouted) return {Fit::never};
  const bool past_it =
      unit.status_since == battle.turn || unit.memory.has(kMoved) || unit.memory.has(kFired);
  return {past_it ? Fit::seldom : Fit::best};
}

Describe<Test> with_the_roll(Describe<Test> action) {
  return action.fact(&Test::unit, field::actor("Unit"))
      .fact(&Test::extra,
            field::number("extra", "Extra dice earned", 0, 10).or_else(0).such_as({0, 1}))
      .calculates(field::choice("column", "Morale column", columns()))
      .calculates(need_field("need", "Number needed"))
      .calculates(dice_field("dice", "Dice"))
      .rolls({"test", "Morale", kD10, "success", "successes"})
      .outcome(field::choice("status", "Result", {kGood, kShaken, kRouted}));
}

}  // namespace

Effects recover_by_standing(const Battle& battle, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (unit.status != kShaken || unit.status_since >= battle.turn) continue;
    if (unit.memory.has(kMoved) || unit.memory.has(kReserveMoved)) continue;
    table.note("FD-7", unit, "stood still for a whole turn");
    effects += Becomes{unit.id, kGood};
  }
  return effects;
}

ActionType morale_action() {
  return with_the_roll({"morale", "Morale test", "{unit} test morale", test_morale})
      .cites({"FD-17", "FD-18", "FD-19", "FD-20", "FD-21", "FD-22", "FD-23"})
      .in_phases({"fire", "melee", "morale"})
      .calculates(
          field::number("retire", "Inches that the loser of a melee retires", 0, 200).for_each())
      .offered(offer_test)
      .done();
}

ActionType rally_action() {
  return with_the_roll({"rally", "Rally", "{unit} try to rally", rally})
      .cites({"FD-6", "FD-7"})
      .in_phases({"rally"})
      .offered(offer_rally)
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
