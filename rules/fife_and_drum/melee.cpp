// One round of melee, and the two morale tests that decide it.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

// What each unit remembers until the melee is decided, which may be after the turn has ended.
constexpr const char* kFoe = "melee-foe";
constexpr const char* kPart = "melee-part";
constexpr const char* kLosses = "melee-losses";
constexpr const char* kPassed = "melee-passed";

struct Melee {
  UnitId unit;
  UnitId target;
  std::string column;
  std::optional<std::string> target_column;
};

// One side's advantage is the other's disadvantage, unless the scribe says otherwise.
std::string opposite(const std::string& column) {
  return {static_cast<char>('E' - (column.at(0) - 'A'))};
}

Figures strike(const Battle& battle, const Unit& unit, const std::string& part,
               const std::string& column, Table& table) {
  const std::string foe = part == "attacker" ? "defender" : "attacker";
  if (const auto stated = table.outcome(foe + "-losses")) return *stated;
  const int dice = table.rule(part + "-dice", one_die_in_four(unit, "FD-15"));
  if (dice == 0) return 0;
  const Cell cell{battle.option("melee-chart"), unit.type, column};  // FD-16
  const int need =
      table.rule(part + "-need", [&] { return number_needed(unit, cell, "melee", table); });
  return table.successes(part + "-hit", {dice, kD10, at_most(need)});
}

Effects engage(const Unit& unit, const Unit& foe, const std::string& part, Figures losses) {
  return {Remembers{unit.id, kFoe, foe.id.text, Lasts::game},
          Remembers{unit.id, kPart, part, Lasts::game},
          Remembers{unit.id, kLosses, losses, Lasts::game}, Forgets{unit.id, kPassed}};
}

Effects disengage(const Unit& unit) {
  return {Forgets{unit.id, kFoe}, Forgets{unit.id, kPart}, Forgets{unit.id, kLosses},
          Forgets{unit.id, kPassed}};
}

Effect owes_test(const Unit& unit) { return Owes{{unit.id, "morale", "melee", "FD-17"}}; }

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fight itself");
  const Unit& attacker = battle[order.unit];
  const Unit& defender = battle[order.target];
  if (attacker.status == kRouted) table.bar("FD-22", attacker, "are routed, and cannot attack");

  const Figures defender_losses = strike(battle, attacker, "attacker", order.column, table);
  const Figures attacker_losses = strike(
      battle, defender, "defender", order.target_column.value_or(opposite(order.column)), table);

  Effects effects{Settles{attacker.id, "melee"}};
  const Check* countercharge = battle.owes(defender.id, "melee");
  if (countercharge != nullptr && countercharge->target == attacker.id) {
    effects += Settles{defender.id, "melee"};  // FD-15: one round serves both charges
  }
  effects += take_casualties(defender, defender_losses);
  effects += take_casualties(attacker, attacker_losses);
  if (attacker_losses >= attacker.figures || defender_losses >= defender.figures) return effects;

  // FD-17
  const bool attacker_first = attacker_losses == defender_losses
                                  ? battle.option("melee-tie") == "attacker"
                                  : attacker_losses > defender_losses;
  effects += engage(attacker, defender, "attacker", attacker_losses);
  effects += engage(defender, attacker, "defender", defender_losses);
  effects += owes_test(attacker_first ? attacker : defender);
  table.note("FD-17", attacker_first ? attacker : defender, "test morale first");
  return effects;
}

// FD-18
const Unit& loser_when_both_stand(const Battle& battle, const Unit& attacker,
                                  const Unit& defender) {
  const bool outfought = defender.memory.number(kLosses) > attacker.memory.number(kLosses);
  return outfought && battle.option("melee-winner") == "casualties" ? defender : attacker;
}

// FD-19
Effects retire(const Unit& loser, const Unit& winner, std::string_view how, Table& table) {
  const bool mounted = loser.type == "cavalry";
  const int inches =
      table.rule("retire", Sum{mounted ? 24 : 16, mounted ? "cavalry" : "infantry", "FD-19"});
  table.note("FD-19", loser, fmt::format("{} and retire {} inches", how, inches));
  Effects effects{Remembers{loser.id, kMoved}};
  effects += disengage(loser);
  effects += disengage(winner);
  return effects;
}

}  // namespace

Effects after_melee_test(const Battle& battle, const Unit& unit, bool passed, Table& table) {
  if (!unit.memory.has(kFoe)) return {};
  const Unit* foe = battle.find(UnitId{unit.memory.word(kFoe)});
  if (foe == nullptr || foe->gone() || foe->memory.word(kFoe) != unit.id.text) {
    return disengage(unit);
  }
  if (battle.owes(foe->id, "morale", "melee") != nullptr) {
    table.warn("FD-17", *foe, "should have tested first");
  } else if (battle.owes(unit.id, "morale", "melee") == nullptr) {
    return disengage(unit);  // the melee's test was waived, so this one is for something else
  }

  if (!passed) return retire(unit, *foe, "lose the melee", table);
  if (!foe->memory.has(kPassed)) {
    return {Remembers{unit.id, kPassed, 1, Lasts::game}, owes_test(*foe)};
  }

  const bool attacking = unit.memory.word(kPart) == "attacker";
  const Unit& attacker = attacking ? unit : *foe;
  const Unit& defender = attacking ? *foe : unit;
  if (&loser_when_both_stand(battle, attacker, defender) == &defender) {
    return retire(defender, attacker, "lose the melee", table);
  }
  table.note("FD-18", attacker, "are repulsed");
  return retire(attacker, defender, "stay facing the enemy", table);
}

ActionType melee_action() {
  return Describe<Melee>("melee", "Melee", "{unit} fight {target}", melee)
      .cites({"FD-15", "FD-16", "FD-17"})
      .in_phases({"melee"})
      .fact(&Melee::unit, field::actor("Attacker"))
      .fact(&Melee::target, field::target("Defender"))
      .fact(&Melee::column,
            field::choice("class", "Attacker: A major advantage, C even, E major disadvantage",
                          columns())
                .or_else("C"))
      .fact(&Melee::target_column,
            field::choice("target-class", "Defender, if not the opposite", columns()))
      .calculates(dice_field("attacker-dice", "Attacker's dice"))
      .calculates(need_field("attacker-need", "Attacker's number"))
      .calculates(dice_field("defender-dice", "Defender's dice"))
      .calculates(need_field("defender-need", "Defender's number"))
      .rolls({"attacker-hit", "Attacker", kD10})
      .rolls({.name = "defender-hit", .label = "Defender", .die = kD10, .rolled_for = "target"})
      .outcome(losses_field("attacker-losses", "Attacker's losses"))
      .outcome(losses_field("defender-losses", "Defender's losses"))
      .done();
}

}  // namespace adjutant::rules::fife_and_drum
