// Rolls that are passed or failed: against a number, or against an enemy's roll.
#include <algorithm>

#include "rules/error.h"
#include "rules/free_play/free_play.h"

namespace adjutant::rules::free_play {
namespace {

// What it costs to fail a test or lose a contest.
std::vector<FieldType> penalty_facts() {
  return {status_field("status", "Status on failing"),
          field::number("losses", "Figures lost on failing", 0, kMaxFigures).such_as({1, 2}),
          counter_field("Counter that goes up by one on failing")};
}

Effects pay(const Unit& unit, const Named<Value>& penalty) {
  Effects effects;
  if (const Value* stated = find(penalty, "losses")) {
    const Figures losses = std::min(std::get<int>(*stated), unit.figures);
    if (losses > 0) effects += Losses{unit.id, losses};
  }
  if (const Value* name = find(penalty, "counter")) {
    effects += add_to_counter(unit, spell(*name), 1);
  }
  if (const Value* status = find(penalty, "status")) effects += give_status(unit, spell(*status));
  return effects;
}

struct Test {
  UnitId unit;
  int need = 0;
  Named<Value> dice;
  std::optional<int> passes;
  Named<Value> penalty;
  std::optional<std::string> pass_status;
  std::optional<std::string> purpose;
};

// FP-7
bool roll_to_pass(const Battle& battle, const Test& order, Table& table) {
  const StatedDice dice(battle, order.dice);
  if (order.passes) {
    const Pool pool = dice.pool(order.need, table);
    const int wanted = table.rule("passes", Sum{*order.passes, "as stated", "FP-7"});
    return table.successes("roll", pool) >= wanted;
  }
  if (order.dice.contains("extra")) {
    throw Error("extra", "extra dice go with a count of successes: say how many with passes=");
  }
  const int how_many = dice.how_many(table);
  const int need = dice.need(order.need, table);
  return dice.succeeds(table.total("roll", how_many, dice.die()), need);
}

Effects test(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const bool passed = roll_to_pass(battle, order, table);
  table.note("FP-7", unit, passed ? "pass" : "fail");
  return passed ? give_status(unit, order.pass_status) : pay(unit, order.penalty);
}

Effects morale(const Battle& battle, const Test& order, Table& table) {
  if (battle.owes(order.unit, "morale") == nullptr) {
    table.bar("FP-8", battle[order.unit], "owe no morale test: log any other as `test`");
  }
  Effects effects{Settles{order.unit, "morale"}};
  effects += test(battle, order, table);
  return effects;
}

Describe<Test> with_the_roll(Describe<Test> action) {
  const FieldType passes =
      field::number("passes", "Dice that must succeed, if not added up", 1, kMaxDice)
          .such_as({1, 2});
  return action.fact(&Test::unit, field::actor("Unit"))
      .fact(&Test::need, need_field("need", "Number needed"))
      .facts(&Test::dice, pool_facts())
      .fact(&Test::passes, passes)
      .facts(&Test::penalty, penalty_facts())
      .fact(&Test::pass_status, status_field("pass-status", "Status on passing"))
      .fact(&Test::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed"))
      .calculates(passes)
      .rolls({.name = "roll", .label = "Test", .one = "success", .many = "successes"});
}

struct Contest {
  UnitId unit;
  UnitId target;
  Named<Value> dice;
  std::optional<int> target_dice;
  int target_modifier = 0;
  Named<Value> penalty;
  std::optional<std::string> purpose;
};

// FP-9
Effects contest(const Battle& battle, const Contest& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot roll against itself");
  const StatedDice dice(battle, order.dice);
  const int our_dice = dice.how_many(table);
  const int their_dice =
      table.rule("target-dice", Sum{order.target_dice.value_or(our_dice), "as stated", "FP-9"});
  int ours = table.rule("modifier", Sum{dice.modifier(), "as stated", "FP-9"});
  int theirs = table.rule("target-modifier", Sum{order.target_modifier, "as stated", "FP-9"});
  ours += table.total("roll", our_dice, dice.die());
  theirs += table.total("target-roll", their_dice, dice.die());

  if (ours == theirs) {
    table.note("FP-9", "A draw at " + std::to_string(ours));
    return {};
  }
  const Unit& loser = battle[ours < theirs ? order.unit : order.target];
  table.note("FP-9", loser,
             "lose by " + std::to_string(std::max(ours, theirs) - std::min(ours, theirs)));
  return pay(loser, order.penalty);
}

ActionType contest_action() {
  const FieldType target_dice = dice_field("target-dice", "The enemy's dice, if not as many");
  const FieldType target_modifier = modifier_field("target-modifier", "Added to the enemy's roll");
  return Describe<Contest>("contest", "Opposed roll", "{unit} roll against {target}[ ({for})]",
                           contest)
      .cites({"FP-2", "FP-9"})
      .fact(&Contest::unit, field::actor("Unit"))
      .fact(&Contest::target, field::target("Enemy"))
      .facts(&Contest::dice, total_facts())
      .fact(&Contest::target_dice, target_dice)
      .fact(&Contest::target_modifier, target_modifier.or_else(0))
      .facts(&Contest::penalty, penalty_facts())
      .fact(&Contest::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(target_dice)
      .calculates(modifier_field("modifier", "Added to the roll"))
      .calculates(target_modifier)
      .rolls({"roll", "Roll"})
      .rolls({.name = "target-roll", .label = "The enemy's roll", .rolled_for = "target"})
      .done();
}

}  // namespace

std::vector<ActionType> test_actions() {
  return {
      with_the_roll({"test", "Test", "{unit} take a test[ ({for})]", test})
          .cites({"FP-2", "FP-3", "FP-4", "FP-7"})
          .done(),
      with_the_roll({"morale", "Morale test after hits", "{unit} test morale[ ({for})]", morale})
          .cites({"FP-2", "FP-3", "FP-4", "FP-7", "FP-8"})
          .done(),
      contest_action(),
  };
}

}  // namespace adjutant::rules::free_play
