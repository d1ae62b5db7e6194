// Morale tests, rallies and recovery.
#include <fmt/core.h>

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

Effects rout(const Unit& unit, Table& table) {
  const Cell distance{"rout", unit.type};
  const std::string how_far = table.known(distance)
                                  ? fmt::format("{} inches", spell(table.cell(distance)))
                                  : "as far as the umpire rules";
  table.note("FD-24", unit, "turn their backs and run " + how_far);
  return {Becomes{unit.id, kRouted}, Remembers{unit.id, kMoved}, Settles{unit.id, "melee"}};
}

Effects test_morale(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (battle.owes(unit.id, "morale") == nullptr) table.bar("FD-20", unit, "owe no morale test");

  const std::string result = roll_morale(unit, order.extra, false, table);
  if (unit.gone()) return {};
  Effects effects{Settles{unit.id, "morale"}, Remembers{unit.id, kTested}};
  if (result == kRouted) {
    effects += rout(unit, table);
  } else if (result == kShaken) {
    if (unit.status != kRouted) effects += Becomes{unit.id, kShaken};
  } else {
    table.note("FD-22", unit, "pass");
    if (unit.status == kShaken && battle.option("pass-cures-shaken") == "yes") {
      effects += Becomes{unit.id, kGood};
    }
  }
  effects += after_melee_test(battle, unit, result == kGood, table);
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
      roll_morale(unit, extra, battle.option("shaken-rally-column") == "C", table);
  return result == kRouted && battle.option("failed-rally") == "stays-shaken" ? kShaken : result;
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
    table.note(unit.status == kRouted ? "FD-6" : "FD-7", unit, "stay " + unit.status);
    return {};
  }
  return result == kRouted ? rout(unit, table) : Effects{Becomes{unit.id, result}};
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
    if (unit.status != kShaken || unit.status_since >= battle.turn || unit.memory.has(kMoved)) {
      continue;
    }
    table.note("FD-7", unit, "stood still for a whole turn");
    effects += Becomes{unit.id, kGood};
  }
  return effects;
}

ActionType morale_action() {
  return with_the_roll({"morale", "Morale test", "{unit} test morale", test_morale})
      .cites({"FD-17", "FD-18", "FD-19", "FD-20", "FD-21", "FD-22", "FD-23"})
      .in_phases({"fire", "melee", "morale"})
      .calculates(field::number("retire", "Inches that the loser of a melee retires", 0, 200))
      .done();
}

ActionType rally_action() {
  return with_the_roll({"rally", "Rally", "{unit} try to rally", rally})
      .cites({"FD-6", "FD-7"})
      .in_phases({"rally"})
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
