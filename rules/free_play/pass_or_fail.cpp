// Rolls that are passed or failed: against a number, or against an enemy's roll.
#include <algorithm>

#include "rules/error.h"
#include "rules/free_play/free_play.h"

namespace adjutant::rules::free_play {
namespace {

// What it costs to fail a test or lose a contest.
std::vector<FieldType> penalty_facts() {
  return {
      status_field("status", "Status on failing"),
      field::number("losses", "Figures lost on failing", 0, kMaxFigures).such_as({1, 2}).or_dice(),
      counter_field("Counter that goes up by one on failing")};
}

StepType losses_step() {
  return {.name = "losses-roll", .label = "Figures lost", .rolled_for = ""};
}

Effects pay(const Unit& unit, const Named<Value>& penalty, Table& table) {
  Effects effects;
  if (const Value* stated = find(penalty, "losses")) {
    const Figures losses = std::min(roll(table, "losses-roll", read_amount(*stated)), unit.figures);
    if (losses > 0) effects += Losses{unit.id, losses};
  }
  if (const Value* name = find(penalty, "counter")) {
    effects += add_to_counter(unit, to_string(*name), 1);
  }
  if (const Value* status = find(penalty, "status"))
    effects += give_status(unit, to_string(*status));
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
    const int how_many = dice.how_many(table);
    const Pool pool = dice.pool(how_many, order.need, table);
    const int wanted = table.rule("passes", Sum{*order.passes, "as stated", "FP-7"});
    return table.successes("roll", pool) >= wanted;
  }
  if (order.dice.contains("extra")) {
    throw Error("extra", "extra dice go with a count of successes: say how many with passes=");
  }
  const Pool pool = dice.total(table);
  const int need = dice.need(order.need, table, dice.amount().plus);
  const bool passed = dice.succeeds(table.total("roll", pool), need);
  if (!dice.rerolls(passed ? "successful" : "failed")) return passed;
  return dice.succeeds(table.total(again_step("roll"), pool), need);  // FP-13
}

Effects test(const Battle& battle, const Test& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const bool passed = roll_to_pass(battle, order, table);
  table.note("FP-7", unit, passed ? "pass" : "fail");
  return passed ? give_status(unit, order.pass_status) : pay(unit, order.penalty, table);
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
  const StepType step{.name = "roll", .label = "Test", .one = "success", .many = "successes"};
  return action.fact(&Test::unit, field::actor("Unit"))
      .fact(&Test::need, need_field("need", "Number needed"))
      .facts(&Test::dice, pool_facts())
      .fact(&Test::passes, passes)
      .facts(&Test::penalty, penalty_facts())
      .fact(&Test::pass_status, status_field("pass-status", "Status on passing"))
      .facts(&Test::dice, keep_facts())
      .fact(&Test::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed"))
      .calculates(passes)
      .implies(dice_from_faces)
      .rolls(step)
      .rolls(rerolls_of(step))
      .rolls(dice_step())
      .rolls(losses_step());
}

struct Contest {
  UnitId unit;
  UnitId target;
  Named<Value> dice;
  int target_modifier = 0;
  Named<Value> penalty;
  std::optional<std::string> purpose;
};

// FP-9
Effects contest(const Battle& battle, const Contest& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot roll against itself");
  const StatedDice dice(battle, order.dice);
  const Pool our_dice = dice.total(table);
  // With no dice of its own stated, the enemy has as many of the same kind, but no bonus.
  const Value* stated = find(order.dice, "target-dice");
  const Amount enemy =
      stated != nullptr ? dice.amount_of(stated) : Amount{our_dice.dice, our_dice.die};
  const int their_dice = table.rule("target-dice", Sum{enemy.dice, "as stated", "FP-9"});
  int ours = table.rule("modifier", Sum{dice.modifier() + dice.amount().plus, "as stated", "FP-9"});
  int theirs =
      table.rule("target-modifier", Sum{order.target_modifier + enemy.plus, "as stated", "FP-9"});
  ours += table.total("roll", our_dice);
  theirs += table.total("target-roll", dice.pool_to_add(their_dice, enemy));

  if (ours == theirs) {
    table.note("FP-9", "A draw at " + std::to_string(ours));
    return {};
  }
  const Unit& loser = battle[ours < theirs ? order.unit : order.target];
  table.note("FP-9", loser,
             "lose by " + std::to_string(std::max(ours, theirs) - std::min(ours, theirs)));
  return pay(loser, order.penalty, table);
}

// A unit that is out of the fight most likely tests to rally.
Offer offer_test(const Battle&, const Unit& unit, const Unit*) {
  return {usual_condition(unit.status).out_of_fight ? Fit::best : Fit::usual};
}

ActionType contest_action() {
  const FieldType target_dice = dice_field("target-dice", "The enemy's dice, if not as many");
  const FieldType target_modifier = modifier_field("target-modifier", "Added to the enemy's roll");
  return Describe<Contest>("contest", "Opposed roll", "{unit} roll against {target}[ ({for})]",
                           contest)
      .cites({"FP-2", "FP-9", "FP-14", "FP-15"})
      .fact(&Contest::unit, field::actor("Unit"))
      .fact(&Contest::target, field::target("Enemy"))
      .facts(&Contest::dice, total_facts())
      .facts(&Contest::dice, {target_dice.or_dice()})
      .fact(&Contest::target_modifier, target_modifier.or_else(0))
      .facts(&Contest::penalty, penalty_facts())
      .facts(&Contest::dice, keep_facts())
      .fact(&Contest::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(target_dice)
      .calculates(modifier_field("modifier", "Added to the roll"))
      .calculates(target_modifier)
      .implies(dice_from_faces)
      .rolls({"roll", "Roll"})
      .rolls({.name = "target-roll", .label = "The enemy's roll", .rolled_for = "target"})
      .rolls(losses_step())
      .done();
}

}  // namespace

std::vector<ActionType> test_actions() {
  return {
      with_the_roll({"test", "Test", "{unit} take a test[ ({for})]", test})
          .cites({"FP-2", "FP-3", "FP-4", "FP-7", "FP-13", "FP-14", "FP-15"})
          .offered(offer_test)
          .done(),
      with_the_roll({"morale", "Morale test after hits", "{unit} test morale[ ({for})]", morale})
          .cites({"FP-2", "FP-3", "FP-4", "FP-7", "FP-8", "FP-13", "FP-14", "FP-15"})
          // Any other test is logged as `test`, so this is offered only when it is owed.
          .offered([](const Battle&, const Unit&, const Unit*) { return Offer{Fit::never}; })
          .done(),
      contest_action(),
  };
}

}  // namespace adjutant::rules::free_play
