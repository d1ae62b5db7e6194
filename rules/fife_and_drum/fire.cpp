// Musketry and artillery.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

struct Fire {
  UnitId unit;
  UnitId target;
  std::optional<std::string> target_class;
  std::optional<Distance> distance;
};

// FD-11: the class that the target's formation gives, unless the scribe declares another.
std::string class_of(const Unit& target) {
  return formation(target) == "column" || formation(target) == "road-march" ? "B" : "C";
}

bool at_short_range(const Unit& gun, const Fire& order, Table& table) {
  if (table.stated("range") || !order.distance || !gun.traits->contains("pounds")) {
    return table.choose("range", "FD-14") == "short";
  }
  const std::string piece = fmt::format("{}-pounder", gun.number("pounds"));
  if (order.distance->within(table.rule("short-range", Cell{"gun-range", piece, "short"}))) {
    return true;
  }
  if (!order.distance->within(table.rule("long-range", Cell{"gun-range", piece, "long"}))) {
    table.warn("FD-14", gun, "fire beyond their long range");
  }
  return false;
}

Sum dice_for(const Unit& firer, const Fire& order, bool skirmishing, Table& table) {
  if (skirmishing) return {firer.figures, "one die for each figure", "FD-13"};
  if (!is_gun(firer)) return one_die_in_four(firer, "FD-12");
  const bool close = at_short_range(firer, order, table);
  return Sum{firer.figures, "one die for each crewman", "FD-14"}.add_if(close, firer.figures,
                                                                        "short range", "FD-14");
}

int roll_to_hit(const Battle& battle, const Fire& order, Table& table) {
  const Unit& firer = battle[order.unit];
  const Unit& target = battle[order.target];
  const Unit& skirmishers = battle.option("skirmish-rule") == "target" ? target : firer;
  const bool skirmishing = !is_gun(firer) && formation(skirmishers) == "skirmish";

  const int dice = table.rule("dice", [&] { return dice_for(firer, order, skirmishing, table); });
  if (dice == 0) {
    table.note("FD-12", firer, "are too few for a die");
    return 0;
  }
  const int need = table.rule("need", [&] {
    if (skirmishing) return Sum{2, "skirmishers", "FD-13"};
    const Cell cell{"fire", firer.type, order.target_class.value_or(class_of(target))};
    return number_needed(firer, cell, "fire", table);
  });
  return table.successes("hit", {dice, kD10, at_most(need)});
}

Effects fire(const Battle& battle, const Fire& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fire on itself");
  const Unit& firer = battle[order.unit];
  if (firer.status == kRouted) table.bar("FD-22", firer, "are routed, and cannot fire");
  const Check* test = battle.owes(firer.id, "morale");
  if (test != nullptr && test->turn == battle.turn) {
    table.warn("FD-10", firer, "should test morale before they fire back");
  }
  Effects effects = take_turn(battle, firer, kFirstFire, "FD-10", table);

  const auto stated = table.outcome("losses");
  effects +=
      take_casualties(battle[order.target], stated ? *stated : roll_to_hit(battle, order, table));
  return effects;
}

}  // namespace

ActionType fire_action() {
  return Describe<Fire>("fire", "Fire", "{unit} fire on {target}", fire)
      .cites({"FD-10", "FD-11", "FD-12", "FD-13", "FD-14"})
      .in_phases({"fire"})
      .fact(&Fire::unit, field::actor("Firing unit"))
      .fact(&Fire::target, field::target("Target"))
      .fact(&Fire::target_class,
            field::choice("class", "Target: A flank or rear, B column, C line, D and E harder",
                          columns()))
      .fact(&Fire::distance, field::distance("distance", "Inches to a gun's target"))
      .asks(field::choice("range", "The gun's range", {"short", "long"}))
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed"))
      .calculates(field::number("short-range", "Short range", 0, 200))
      .calculates(field::number("long-range", "Long range", 0, 200))
      .rolls({"hit", "To hit", kD10})
      .outcome(losses_field("losses", "Figures lost"))
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
