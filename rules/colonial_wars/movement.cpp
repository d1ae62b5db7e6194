// Moves, runs and charges.
#include <fmt/core.h>

#include <algorithm>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/colonial_wars/known.h"
#include "rules/colonial_wars/weapons.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

// A move or a charge.
struct Move {
  UnitId unit;
  UnitId target;
  std::string terrain;
  bool woods = false;
  std::optional<std::string> obstacle;
  std::optional<Distance> distance;
  std::optional<std::string> order;
  std::optional<std::string> run;
  std::optional<Distance> nearest;
  bool touches = false;
  std::optional<bool> doubled;
};

// What the dice made of it, in inches.
struct March {
  int base = 0;   // CW-5
  int basic = 0;  // at the unit's pace
  int allowed = 0;
  bool doubled = false;
  Effects effects;
};

bool is_normal(const Move& order) { return order.terrain == "normal" || order.terrain == "road"; }

template <class T>
T by_terrain(const Move& order, T normal, T rough, T rugged) {
  if (is_normal(order)) return normal;
  return order.terrain == "rough" ? rough : rugged;
}

bool ran_last_turn(const Battle& battle, const Unit& unit) {
  return unit.memory.has(kLastRun) && unit.memory[kLastRun] == battle.turn - 1;
}

bool rolls_for_pace(const Battle& battle, const Unit& unit) {
  return unit.type.ends_with("wagon") && battle.option_is("wagon-rows", "pace");
}

// CW-2, CW-4
Die movement_die(const Battle& battle, const Unit& unit, const Move& order) {
  if (is_wheeled(unit)) return rolls_for_pace(battle, unit) ? kAverageDie : kD6;
  const bool light = unit.type == "indian" || unit.type == "scout" || unit.type == "light-infantry";
  return by_terrain(order, kAverageDie, light ? kAverageDie : kD6, kD6);
}

// CW-4, CW-6, CW-8
void check_ground(const Unit& unit, const Move& order, Table& table) {
  const bool stopped_by_rugged = is_wheeled(unit) || in_close_order(unit);
  if (by_terrain(order, false, unit.type == "heavy-wagon", stopped_by_rugged)) {
    table.bar(is_wheeled(unit) ? "CW-4" : "CW-6", unit,
              fmt::format("cannot cross {} ground{}", order.terrain,
                          is_wheeled(unit) ? "" : " in close order"));
  }
  if (is_wheeled(unit) && (order.obstacle == "wall" || order.obstacle == "hedge")) {
    table.bar("CW-8", unit, "pass a wall or hedge only at a gate");
  }
}

void check_free_to_move(const Unit& unit, const Move& order, Table& table) {
  if (unit[kBrokenWheel] > 0) table.bar("CW-7", unit, "have a broken wheel");
  if (unit[kStuck] > 0) table.bar("CW-7", unit, "are stuck");
  if (unit.memory.has(kLimbering)) {
    table.bar("CW-15", unit, "spend this turn limbering or unlimbering");
  } else if (needs_a_limber(unit) && unit.get(trait::kLimbered) == false) {
    table.bar("CW-15", unit, "must limber before they move");
  }
  if (must_give_ground(unit) && !order.target) return;  // whatever else they have done
  if (unit.memory.has(kMoved) || unit.memory.has(kGaveGround)) {
    table.warn("CW-4", unit, "have already moved this turn");
  }
  if (has_fired(unit) && (order.run || order.target || order.terrain == "rugged")) {
    table.warn("CW-17", unit, "have fired, so cannot run, charge or cross rugged ground");
  } else if (unit.memory.has(kFiredStill)) {
    table.warn("CW-14", unit, "fired as if standing still");
  }
}

// CW-6: the inches that a pace adds, whatever is rolled. Loose order only multiplies the roll.
int pace_of(const Unit& unit, const Move& order) {
  if (is_mounted(unit)) return by_terrain(order, 12, 4, -1);
  return in_close_order(unit) ? by_terrain(order, 6, 2, 0) : 0;
}

// CW-6
Sum at_pace(const Battle& battle, const Unit& unit, const Move& order, int base, Table& table) {
  Sum inches{base, "base distance", "CW-5"};
  if (is_mounted(unit)) return inches.add(pace_of(unit, order), "mounted", "CW-6");
  if (in_close_order(unit)) return inches.add(pace_of(unit, order), "close order", "CW-6");
  if (rolls_for_pace(battle, unit)) return inches.add(table.roll("pace", kD6), "wagon", "CW-4");
  if (is_wheeled(unit) && battle.option_is("wheeled-pace", "none")) return inches;
  const int half_inches = base * by_terrain(order, 5, 4, 2);
  return inches.add((half_inches + 1) / 2 - base, "loose order", "CW-6");
}

// CW-8. What is left of the move rounds as in CW-6: down for close order, and otherwise up.
int obstacle_cost(const Battle& battle, const Unit& unit, int inches, Table& table) {
  if (is_mounted(unit)) return inches / 4;
  if (!is_wheeled(unit) && !in_close_order(unit)) {
    return std::min(table.roll("crossing", kD6) - 1, inches);
  }
  static const Named<int> kDivisors{{"half", 2}, {"third", 3}, {"quarter", 4}, {"all", 1}};
  const int parts = kDivisors.at(battle.option("obstacle-loss"));
  return (in_close_order(unit) ? inches + parts - 1 : inches) / parts;
}

// CW-9
Effects jump(const Battle& battle, const Unit& unit, Table& table) {
  const int seat = whole_number(battle.option("jump-number")).value_or(0);
  const int need = table.rule("jump-need", Sum{seat, "to keep the saddle", "CW-9"});
  const Mix thrown =
      figures_that_roll(battle, unit, roster(unit), "jump", at_least(need), false, table);
  if (thrown.total() == 0) return {};
  table.note("CW-9", unit, "have {} thrown", counted(thrown.total(), "rider", "riders"));
  if (table.choose("thrown", "CW-9") == "remount") return {};
  return take_casualties(battle, unit, thrown, table);
}

// CW-10: a charge is doubled when it may need to be, unless the scribe says.
bool doubles(const Battle& battle, const Unit& unit, const Move& order, int basic) {
  if (!order.target) return order.run.has_value();
  const bool in_reach = order.distance && order.distance->within(basic) && !order.obstacle;
  return order.doubled.value_or(!in_reach && !ran_last_turn(battle, unit));
}

// A move of which only the inches allowed are known.
March as_stated(const Move& order, int allowed) {
  const bool doubled = order.run || order.doubled.value_or(false);
  const int basic = doubled ? allowed / 2 : allowed;
  return {basic, basic, allowed, doubled};
}

March roll_move(const Battle& battle, const Unit& unit, const Move& order, Table& table) {
  if (const std::optional<int> stated = table.outcome("inches")) return as_stated(order, *stated);
  March march;
  const int roll = table.roll("move", movement_die(battle, unit, order));
  Sum base{roll, "rolled", "CW-4"};
  if (roll == 6 && in_close_order(unit) && battle.option_is("close-order-six", "3")) {
    base.add(-3, "close order counts a 6 as 3", "CW-5");
  }
  march.base = table.rule("base", base);
  const Sum paced = at_pace(battle, unit, order, march.base, table);
  march.basic = std::max(table.rule("basic", paced), 0);
  march.doubled = doubles(battle, unit, order, march.basic);

  Mishap mishap;
  if (roll == 1) {
    mishap = is_wheeled(unit) && march.doubled
                 ? break_wheel(unit, "CW-12", table)
                 : random_event(battle, unit, order.terrain, order.woods, table);
  }
  march.effects = std::move(mishap.effects);

  Sum inches{march.basic, "basic move", "CW-6"};
  inches.add_if(march.doubled, march.basic, "doubled", "CW-10");
  if (mishap.stops) {
    inches.add(-inches.total(), "no headway", "CW-7");
  } else if (order.obstacle && order.obstacle != "gate") {
    inches.add(-obstacle_cost(battle, unit, inches.total(), table), *order.obstacle, "CW-8");
  }
  march.allowed = table.rule("inches", inches);

  const bool jumps = order.obstacle == "wall" || order.obstacle == "hedge";
  if (is_mounted(unit) && jumps && !mishap.stops) {
    march.effects += jump(after(battle, march.effects), unit, table);
  }
  return march;
}

// The unit as it sets off. If that is in a new order, `reformed` holds it.
const Unit& set_off(const Battle& battle, const Move& order, std::optional<Unit>& reformed,
                    Table& table) {
  const Unit* unit = &battle[order.unit];
  if (order.order) {
    if (unit->choice(trait::kOrder) != *order.order) {
      unit = &reformed.emplace(in_order(*unit, *order.order));
    }
    check_order(battle, *unit, table);
  }
  check_free_to_move(*unit, order, table);
  check_ground(*unit, order, table);
  return *unit;
}

Effects remember_move(const Battle& battle, const Unit& unit, const Move& order, bool doubled,
                      Table& table) {
  Effects effects{remember(unit.id, kMoved)};
  if (order.order) effects += set_trait(unit.id, trait::kOrder, *order.order);
  if (order.terrain == "rugged") effects += remember(unit.id, kInRugged);
  if (needs_a_limber(unit) && unit.get(trait::kLimbered) != false) {
    effects += set_trait(unit.id, trait::kLimbered, true);
  }
  if (must_give_ground(unit) && !order.target) effects += remember(unit.id, kFellBack);
  effects += known::leave_position(unit);
  if (doubled || order.target) effects += remember(unit.id, kRan);
  if (!doubled) return effects;
  if (ran_last_turn(battle, unit)) table.warn("CW-10", unit, "doubled their move last turn too");
  effects += remember(unit.id, kLastRun, battle.turn);
  return effects;
}

// CW-10, CW-12
void check_run(const Battle& battle, const Unit& unit, const Move& order, Table& table) {
  if (is_wheeled(unit)) {
    if (!is_normal(order)) table.warn("CW-12", unit, "may run only on a road or normal ground");
  } else if (order.run == "flee") {
    if (!is_disordered(unit) && !has_bad_morale(unit)) {
      table.warn("CW-10", unit, "are in good order, so cannot flee");
    }
  } else if (order.run != "cover" || !are_skirmishers(battle, unit)) {
    table.warn("CW-10", unit, "may double only to charge, to flee, or for cover as skirmishers");
  }
  if (order.touches) table.warn("CW-10", unit, "may not run into contact");
  const int gap = whole_number(battle.option("runner-distance")).value_or(0);
  if (order.nearest && order.nearest->under(gap)) {
    table.warn("CW-10", unit, "run within {} inches of formed close order", gap);
  }
}

Effects move(const Battle& battle, const Move& order, Table& table) {
  std::optional<Unit> reformed;
  const Unit& unit = set_off(battle, order, reformed, table);
  if (table.abandoned()) return {};
  if (order.run && table.wants_working()) check_run(battle, unit, order, table);
  const March march = roll_move(battle, unit, order, table);

  const char* const inches = march.allowed == 1 ? "inch" : "inches";
  if (order.distance && !order.distance->within(march.allowed)) {
    table.warn("CW-4", unit, "move further than their {} {}", march.allowed, inches);
  } else if (march.allowed > 0) {
    table.note("CW-4", unit, "may move up to {} {}", march.allowed, inches);
  }
  Effects effects = remember_move(battle, unit, order, order.run.has_value(), table);
  effects += march.effects;
  return effects;
}

// CW-21
bool earns_bonus(const Battle& battle, const Distance& covered, int pace, const March& march) {
  const std::string needs = battle.option("charge-bonus");
  if (needs == "pace") return !covered.under(pace);
  return needs == "any-charge" || !covered.under(needs == "base-roll" ? march.base : march.basic);
}

Effects charge(const Battle& battle, const Move& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot charge itself");
  std::optional<Unit> reformed;
  const Unit& unit = set_off(battle, order, reformed, table);
  if (has_bad_morale(unit)) table.bar("CW-23", unit, "must rally before they charge");
  if (unit.memory[kClosing] == "failed") table.bar("CW-23", unit, "have refused to close");

  if (table.abandoned()) return {};
  const Distance gap = order.distance.value_or(Distance{});
  const March march = roll_move(battle, unit, order, table);
  Effects effects = remember_move(battle, unit, order, march.doubled, table);
  effects += march.effects;

  if (!gap.within(march.allowed)) {  // CW-11
    table.note("CW-11", unit, "fall short after {} {}", march.allowed,
               march.allowed == 1 ? "inch" : "inches");
    if (in_close_order(unit) || battle.option_is("short-charge", "all")) effects += disorder(unit);
    return effects;
  }
  table.note("CW-10", unit, "reach the enemy");
  if (earns_bonus(battle, gap, pace_of(unit, order), march))
    effects += remember(unit.id, kChargeBonus);
  if (!unit.memory.has(kClosing)) {
    // A mishap on the way may have called for a check, which this one joins.
    effects += march.effects.empty() ? owe_morale(battle, unit, {"closing"})
                                     : owe_morale(after(battle, effects), unit, {"closing"});
  }
  effects += Owes{{unit.id, "melee", "charge", "CW-19", order.target}};
  return effects;
}

FieldType inches_field(std::string_view name, std::string_view label) {
  return field::number(name, label, 0, 200).such_as({6, 8, 10});
}

ActionType with_the_march(Describe<Move> action) {
  return action
      .fact(&Move::terrain,
            field::choice("terrain", "Ground", {"normal", "road", "rough", "rugged"})
                .or_else("normal"))
      .fact(&Move::woods, field::flag("woods", "In woods"))
      .fact(&Move::obstacle,
            field::choice("obstacle", "Crossing", {"ditch", "stream", "wall", "hedge", "gate"}))
      .fact(&Move::order, order_field("New order"))
      .rolls({"move", "Movement"})
      .rolls({"pace", "Wagon's pace", kD6})
      .rolls({"event", "Random event"})
      .rolls({"event-column", "Which event"})
      .rolls({"crossing", "Crossing", kD6})
      .rolls(quality_step("jump", "Jump", "rider over", "riders over"))
      .asks(field::choice("mounted-event", "The umpire's event for riders",
                          {"none", "as-skirmishers", "as-close-order"}))
      .asks(field::choice("thrown", "What becomes of thrown riders", {"remount", "lost"}))
      .calculates(inches_field("base", "Base distance"))
      .calculates(inches_field("basic", "Move at their pace"))
      .calculates(inches_field("inches", "Inches allowed"))
      .calculates(need_field("jump-need", "Number to keep the saddle"))
      .outcome(inches_field("inches", "Inches allowed"))
      .done();
}

}  // namespace

std::vector<ActionType> movement_actions() {
  return {
      with_the_march(
          Describe<Move>("move", "Move", "{unit} move[ {distance} inches]", move)
              .cites({"CW-2", "CW-4", "CW-5", "CW-6", "CW-7", "CW-8", "CW-9", "CW-10", "CW-12"})
              .fact(&Move::unit, field::actor("Moving unit"))
              .fact(&Move::distance, field::distance("distance", "Inches moved").such_as({2, 4}))
              .fact(&Move::run, field::choice("run", "Doubled: for cover, to flee, or driving hard",
                                              {"cover", "flee", "drive"}))
              .fact(&Move::nearest,
                    field::distance("nearest", "A runner's inches from formed close order")
                        .such_as({8, 12}))
              .fact(&Move::touches, field::flag("touches", "A runner touches the enemy"))
              .offered(offer::move)),
      with_the_march(
          Describe<Move>("charge", "Charge", "{unit} charge {target}", charge)
              .cites({"CW-4", "CW-5", "CW-6", "CW-7", "CW-8", "CW-9", "CW-10", "CW-11"})
              .fact(&Move::unit, field::actor("Charging unit"))
              .fact(&Move::target, field::target("Target"))
              .fact(
                  &Move::distance,
                  field::distance("distance", "Inches to the enemy").such_as({6, 10, 16}).needed())
              .fact(&Move::doubled, field::flag("doubled", "Doubles the move"))
              .offered(offer::charge)),
  };
}

}  // namespace adjutant::rules::colonial_wars
