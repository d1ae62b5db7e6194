// Any other roll: a move distance, the weather, command points.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/free_play/free_play.h"

namespace adjutant::rules::free_play {
namespace {

struct AnyRoll {
  std::optional<UnitId> unit;
  Named<Value> dice;
  std::optional<int> need;
  std::optional<std::string> counter;
  std::optional<std::string> purpose;
};

int result_of(const Battle& battle, const AnyRoll& order, Table& table) {
  const StatedDice dice(battle, order.dice);
  if (order.need) {
    const int how_many = dice.how_many(table);
    const Pool pool = dice.pool(how_many, *order.need, table);
    return table.successes("roll", pool);
  }
  if (order.dice.contains("extra")) {
    throw Error("extra", "extra dice go with a count of successes: give the number as need=");
  }
  if (dice.rerolls("failed") || dice.rerolls("successful")) {
    throw Error("reroll", "nothing fails or succeeds without a number: give it as need=");
  }
  const Pool pool = dice.total(table);
  const int modifier =
      table.rule("modifier", Sum{dice.modifier() + dice.amount().plus, "as stated", "FP-10"});
  const int total = table.total("roll", pool) + modifier;
  if (modifier != 0) table.note("FP-10", fmt::format("With {:+}, that makes {}", modifier, total));
  return total;
}

Effects any_roll(const Battle& battle, const AnyRoll& order, Table& table) {
  if (order.counter && !order.unit) throw Error("unit", "say whose counter it is");
  const int result = result_of(battle, order, table);
  if (!order.counter || !order.unit) return {};
  return add_to_counter(battle[*order.unit], *order.counter, result);
}

}  // namespace

ActionType roll_action() {
  const StepType step{.name = "roll", .label = "Roll", .one = "success", .many = "successes"};
  return Describe<AnyRoll>("roll", "Roll dice", "A roll[ by {unit}][ for {for}]", any_roll)
      .cites({"FP-2", "FP-3", "FP-4", "FP-10"})
      .fact(&AnyRoll::unit, field::actor("Unit, if any"))
      .facts(&AnyRoll::dice, pool_facts())
      .fact(&AnyRoll::need, need_field("need", "Number needed, if not added up"))
      .facts(&AnyRoll::dice, keep_facts())
      .fact(&AnyRoll::counter, counter_field("Counter that the result adds to"))
      .fact(&AnyRoll::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed"))
      .calculates(modifier_field("modifier", "Added to the roll"))
      .implies(dice_from_faces)
      .rolls(step)
      .rolls(rerolls_of(step))
      .rolls(dice_step())
      .done();
}

}  // namespace adjutant::rules::free_play
