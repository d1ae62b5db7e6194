// A pool of dice against an enemy: shooting, melee, or anything else that scores hits.
#include <algorithm>

#include "rules/error.h"
#include "rules/free_play/free_play.h"
#include "rules/mechanisms/damage.h"
#include "rules/text.h"

namespace adjutant::rules::free_play {
namespace {

struct Attack {
  UnitId unit;
  UnitId target;
  int need = 0;
  Named<Value> dice;
  std::optional<int> wound_need;
  std::optional<int> save_need;
  std::optional<int> ward_need;
  std::optional<int> wounds;
  int per = 1;
  std::optional<std::string> counter;
  std::optional<std::string> status;
  bool morale = false;
  std::optional<std::string> purpose;
};

int roll_to_hit(const StatedDice& dice, const Attack& order, int how_many, Table& table) {
  const Pool pool = dice.pool(how_many, order.need, table);
  return table.successes("hit", pool);
}

// FP-16
int roll_to_wound(const StatedDice& dice, const Attack& order, int hits, Table& table) {
  if (hits == 0 || !order.wound_need) return hits;
  const int need = table.rule("wound-need", Sum{*order.wound_need, "as stated", "FP-16"});
  return table.successes("wound", dice.pool_needing(hits, need, "wound-reroll"));
}

// FP-6
int roll_to_save(const StatedDice& dice, const Attack& order, int hits, Table& table) {
  if (hits == 0 || !order.save_need) return hits;
  const int need = table.rule("save-need", Sum{*order.save_need, "as stated", "FP-6"});
  return hits - table.successes("save", dice.pool_needing(hits, need, "save-reroll"));
}

std::string wounds_counter(const Attack& order) { return lower(order.counter.value_or("wounds")); }

// FP-17. Unless the figures have wounds, every point counts.
Damage damage_of(const StatedDice& dice, const Attack& order, const Unit& target, Table& table) {
  Damage damage{.wounds = order.wounds.value_or(order.per),
                .figures = target.figures,
                .spills = !order.wounds};
  if (order.counter && !order.wounds) damage.figures = kMaxNumber;
  if (const Value* each = find(order.dice, "damage")) damage.each = read_amount(*each);
  if (order.ward_need) {
    const int need = table.rule("ward-need", Sum{*order.ward_need, "as stated", "FP-17"});
    damage.ward = Pool{0, dice.die(), dice.faces_that_make(need)};
  }
  return damage;
}

// The points of damage on the target, with the `carried` that it had already.
int damage_done(const StatedDice& dice, const Attack& order, const Unit& target, int carried,
                Table& table) {
  const Value* how_many = find(order.dice, "dice");
  const bool simple = !order.wound_need && !order.ward_need && !order.wounds &&
                      !order.dice.contains("damage") &&
                      (how_many == nullptr || std::holds_alternative<int>(*how_many));
  // Outside a chain, the odds of hits and saves are fractions however many dice there are.
  if (simple) {
    const int hits = roll_to_hit(dice, order, dice.how_many(table), table);
    return roll_to_save(dice, order, hits, table);
  }
  enum Slot { left, taken };
  const auto next = [&](auto step) {
    return Stage{
        [&, step](State& state, int) { state[left] = step(dice, order, state[left], table); }};
  };
  const Damage damage = damage_of(dice, order, target, table);
  const auto count = [&](State& state, int) { state[left] = dice.how_many(table); };
  const auto hurt = [&](State& state, int hits) {
    state[taken] = deal(table, damage, state[taken], hits);
  };
  return table.chain(
      {0, carried},
      {{count}, next(roll_to_hit), next(roll_to_wound), next(roll_to_save), {hurt, left}})[taken];
}

Effects attack(const Battle& battle, const Attack& order, Table& table) {
  if (order.wounds && order.per > 1)
    throw Error("per", "give the figures' wounds or per, not both");
  const Unit& target = battle[order.target];
  const int carried =
      order.wounds ? std::clamp(target.counter(wounds_counter(order)), 0, *order.wounds - 1) : 0;
  const int points = damage_done(StatedDice(battle, order.dice), order, target, carried, table);
  if (points <= carried) return {};

  const int harm = points / order.wounds.value_or(order.per);  // FP-5
  Effects effects;
  if (order.counter && !order.wounds) {
    effects += add_to_counter(target, *order.counter, harm);
  } else if (harm > 0) {
    effects += Losses{target.id, std::min(harm, target.figures)};
  }
  if (order.wounds) {
    const std::string counter = wounds_counter(order);
    effects += add_to_counter(target, counter, points % *order.wounds - target.counter(counter));
  }
  effects += give_status(target, order.status);
  if (order.morale) effects += Owes{{target.id, "morale", "hits", "FP-8"}};
  return effects;
}

}  // namespace

ActionType attack_action() {
  const StepType hit{"hit", "To hit"};
  const StepType wound{.name = "wound", .label = "To wound", .one = "wound", .many = "wounds"};
  const StepType save{
      .name = "save", .label = "Saves", .one = "save", .many = "saves", .rolled_for = "target"};
  const FieldType wound_need = need_field("wound-need", "Number needed to wound");
  const FieldType ward_need = need_field("ward-need", "Number needed to ignore a point of damage");
  return Describe<Attack>("attack", "Attack", "{unit} attack {target}[ ({for})]", attack)
      .cites({"FP-2", "FP-3", "FP-4", "FP-5", "FP-6", "FP-8", "FP-13", "FP-15", "FP-16", "FP-17"})
      .fact(&Attack::unit, field::actor("Attacking unit"))
      .fact(&Attack::target, field::target("Target"))
      .fact(&Attack::need, need_field("need", "Number needed to hit"))
      .facts(&Attack::dice, pool_facts())
      .fact(&Attack::wound_need, wound_need)
      .facts(&Attack::dice, {reroll_field("wound-reroll", "Re-roll to wound")})
      .fact(&Attack::save_need, need_field("save-need", "Number needed to save"))
      .facts(
          &Attack::dice,
          {reroll_field("save-reroll", "Re-roll saves"),
           field::number("damage", "Damage of each hit", 0, kMaxDice).such_as({2, "d3"}).or_dice()})
      .fact(&Attack::ward_need, ward_need)
      .fact(&Attack::wounds,
            field::number("wounds", "Wounds of each figure", 1, kMaxDice).such_as({2, 3}))
      .fact(&Attack::per,
            field::number("per", "Hits for each loss", 1, kMaxDice).or_else(1).such_as({1, 2}))
      .fact(&Attack::counter, counter_field("Counter that hits add to, in place of losses"))
      .fact(&Attack::status, status_field("status", "Status if hit"))
      .fact(&Attack::morale, field::flag("morale", "A hit calls for a morale test"))
      .fact(&Attack::purpose, purpose_field())
      .calculates(dice_field("dice", "Dice"))
      .calculates(need_field("need", "Number needed to hit"))
      .calculates(need_field("save-need", "Number needed to save"))
      .calculates(wound_need)
      .calculates(ward_need)
      .implies(dice_from_faces)
      .rolls(hit)
      .rolls(rerolls_of(hit))
      .rolls(wound)
      .rolls(rerolls_of(wound))
      .rolls(save)
      .rolls(rerolls_of(save))
      .rolls({"damage-roll", "Damage"})
      .rolls({.name = "ward",
              .label = "Wards",
              .one = "ward",
              .many = "wards",
              .rolled_for = "target"})
      .rolls(dice_step())
      .done();
}

}  // namespace adjutant::rules::free_play
