// A pool of dice against an enemy: shooting, melee, or anything else that scores hits.
#include <algorithm>

#include "rules/free_play/free_play.h"

namespace adjutant::rules::free_play {
namespace {

struct Attack {
  UnitId unit;
  UnitId target;
  int need = 0;
  Named<Value> dice;
  std::optional<int> save_need;
  int per = 1;
  std::optional<std::string> counter;
  std::optional<std::string> status;
  bool morale = false;
  std::optional<std::string> purpose;
};

int unsaved_hits(const Battle& battle, const Attack& order, Table& table) {
  const StatedDice dice(battle, order.dice);
  const Pool pool = dice.pool(order.need, table);
  const int hits = table.successes("hit", pool);
  if (hits == 0 || !order.save_need) return hits;
  const int need = table.rule("save-need", Sum{*order.save_need, "as stated", "FP-6"});
  return hits - table.successes("save", {hits, pool.die, dice.faces_that_make(need)});
}

Effects attack(const Battle& battle, const Attack& order, Table& table) {
  const Unit& target = battle[order.target];
  const int hits = unsaved_hits(battle, order, table);
  if (hits == 0) return {};

  const int harm = hits / order.per;  // FP-5
  Effects effects;
  if (order.counter) {
    effects += add_to_counter(target, *order.counter, harm);
  } else if (harm > 0) {
    effects += Losses{target.id, std::min(harm, target.figures)};
  }
  effects += give_status(target, order.status);
  if (order.morale) effects += Owes{{target.id, "morale", "hits", "FP-8"}};
  return effects;
}

}  // namespace

ActionType attack_action() {
  return Describe<Attack>("attack", "Attack", "{unit} attack {target}[ ({for})]", attack)
      .cites({"FP-2", "FP-3", "FP-4", "FP-5", "FP-6", "FP-8"})
      .fact(&Attack::unit, field::actor("Attacking unit"))
      .fact(&Attack::target, field::target("Target"))
      .fact(&Attack::need, need_field("need", "Number needed to hit"))
      .facts(&Attack::dice, pool_facts())
      .fact(&Attack::save_need, need_field("save-need", "Number needed to save"))
      .fact(&Attack::per,
            field::number("per", "Hits for each loss", 1, kMaxDice).or_else(1).such_as({1, 2}))
      .fact(&Attack::counter, counter_field("Counter that hits add to, in place of losses"))
      .fact(&Attack::status, status_field("status", "Status if hit"))
      .fact(&Attack::morale, field::flag("morale", "A hit calls for a morale test"))
      .fact(&Attack::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed to hit"))
      .calculates(need_field("save-need", "Number needed to save"))
      .rolls({"hit", "To hit"})
      .rolls({.name = "save",
              .label = "Saves",
              .one = "save",
              .many = "saves",
              .rolled_for = "target"})
      .done();
}

}  // namespace adjutant::rules::free_play
