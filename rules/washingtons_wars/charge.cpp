// Charges, and wheeling to meet one. A charger owes its melee from the moment that it sets off.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// The Crossing that lies ahead of a unit which must check morale before it sets off.
constexpr MemoKey<int> kMarkersAhead{"markers-ahead"};
constexpr MemoKey<UnitId> kFriendAhead{"friend-ahead"};
constexpr MemoKey<int> kMarkersOnFriend{"markers-on-friend-ahead"};

struct Charge {
  UnitId unit;
  UnitId target;
  std::optional<Distance> distance;
  std::optional<UnitId> nearest;
  bool low_morale = false;
  bool woods = false;
  std::optional<UnitId> through;
  std::optional<bool> enters_range;
};

Effects set_off(const Battle& battle, const Unit& charger, const Unit& target,
                const Crossing& crossing, bool enters_range, Table& table) {
  if (target.gone()) return {};
  table.note("WW-22", charger, "go half way");
  Effects effects{Settles{charger.id, "melee"}, forget(charger.id, kFighting),
                  forget(target.id, kMetCharge), owes_morale(target, cause::kCharged),
                  Owes{{charger.id, "melee", kCharge, "WW-22", target.id}}};
  if (enters_range) effects += come_within_range(charger);
  effects += note_within_range(target);
  effects += set_cover(charger, "open");
  effects += disorder_from(battle, charger, crossing);
  return effects;
}

Effects wait_for_check(const Unit& unit, const Charge& order, const Crossing& crossing) {
  Effects effects{owes_morale(unit, cause::kCharging),
                  remember(unit.id, kWouldCharge, order.target)};
  if (crossing.markers > 0 || unit.memory.has(kMarkersAhead)) {
    effects += {remember(unit.id, kMarkersAhead, crossing.markers),
                remember(unit.id, kFriendAhead, crossing.passed),
                remember(unit.id, kMarkersOnFriend, crossing.on_passed)};
  }
  return effects;
}

// WW-15, WW-22, WW-23
Effects charge(const Battle& battle, const Charge& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot charge itself");
  const Unit& unit = battle[order.unit];
  check_may_advance(battle, unit, table);
  if (formation(unit) == "column") table.bar("WW-14", unit, "are in column, and cannot charge");
  if (order.nearest && *order.nearest != order.target) {
    table.warn("WW-22", unit, "must charge the nearest threat: " + battle[*order.nearest].name);
  }
  if (table.abandoned()) return {};
  check_distance(unit, order.distance, true, table);
  Effects effects = take_action(battle, unit, "charge", table);
  const Crossing crossing = cross(unit, order.woods, order.through, table);
  const bool enters_range = order.enters_range.value_or(!has_been_within_range(unit));
  if (!enters_range) effects += note_within_range(unit);
  if (order.low_morale) return effects += wait_for_check(unit, order, crossing);
  effects += set_off(battle, unit, battle[order.target], crossing, enters_range, table);
  return effects;
}

struct Wheel {
  UnitId unit;
};

// WW-13, WW-22
Effects wheel(const Battle& battle, const Wheel& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_not_broken(unit, table);
  if (!is_charged(battle, unit)) {
    table.bar("WW-13", unit, "are not being charged");
  } else if (battle.owes(unit.id, "morale") != nullptr) {
    table.warn("WW-22", unit, "should check morale before they wheel");
  } else if (unit.memory.has(kFailed)) {
    table.bar("WW-22", unit, "failed their morale check, and may not wheel");
  } else if (unit.memory.has(kMetCharge)) {
    table.warn("WW-22", unit, "have already met this charge");
  }
  const bool in_time =
      table.choose("in-time", "WW-22", {}, fmt::format("Do {} wheel in time?", unit.name)) == "yes";
  table.note("WW-22", unit, in_time ? "face the charge" : "are caught before they can wheel");
  return remember(unit.id, kMetCharge);
}

}  // namespace

bool is_charging(const Battle& battle, const Unit& unit) {
  return battle.owes(unit.id, "melee", kCharge) != nullptr;
}

bool is_charged(const Battle& battle, const Unit& unit) {
  return std::any_of(battle.owed.begin(), battle.owed.end(), [&](const Check& check) {
    return check.verb == "melee" && check.cause == kCharge && check.target == unit.id;
  });
}

Effects press_charge(const Battle& battle, const Unit& unit, const Words& causes, Table& table) {
  if (const Check* charge = battle.owes(unit.id, "melee", kCharge)) {
    // The target may yet give way, or fire.
    const bool half_way = battle.owes(charge->target, "morale", cause::kCharged) != nullptr ||
                          !among(cause::kHits, causes);
    table.note("WW-22", unit, half_way ? "charge on" : "make contact");
  }
  const Unit* target = battle.find(unit.memory[kWouldCharge]);
  if (target == nullptr || !among(cause::kCharging, causes)) return {};
  const Crossing crossing{unit.memory[kMarkersAhead], unit.memory[kFriendAhead],
                          unit.memory[kMarkersOnFriend]};
  const bool enters_range = !has_been_within_range(unit) && !among(cause::kFirstInRange, causes);
  Effects effects{forget(unit.id, kWouldCharge)};
  effects += set_off(battle, unit, *target, crossing, enters_range, table);
  return effects;
}

bool has_been_within_range(const Unit& unit) {
  const bool fired_muskets = unit.memory.has(kHasFired) && weapon_of(unit) == "musket";
  return fired_muskets || unit.memory.has(kBeenInRange) || unit.memory.has(kSeenInRange);
}

Effects note_within_range(const Unit& unit) {
  return has_been_within_range(unit) ? Effects{} : remember(unit.id, kSeenInRange);
}

ActionTypes charge_actions() {
  const Words charge_phases = card_phases_and({"acting-charges", "reacting-charges"});
  return {
      with_ground(
          Describe<Charge>("charge", "Charge", "{unit} charge {target}", charge)
              .cites({"WW-15", "WW-22", "WW-23"})
              .in_phases(charge_phases)
              .fact(&Charge::unit, field::actor("Charging unit"))
              .fact(&Charge::target, field::target("Target"))
              .fact(&Charge::distance, field::distance("distance", "Inches").such_as({4, 6}))
              .fact(&Charge::nearest,
                    field::unit("nearest", "Nearest threatening enemy", FieldType::Role::enemy))
              .fact(&Charge::low_morale, field::flag("low-morale", "Low morale: must check first")))
          .fact(&Charge::enters_range,
                field::flag("enters-range", "Comes within musket range for the first time"))
          .calculates(field::number("allowance", "Inches allowed", 0, 400))
          .done(),
      Describe<Wheel>("wheel", "Wheel to face a charge", "{unit} try to wheel", wheel)
          .cites({"WW-13", "WW-22"})
          .in_phases(charge_phases)
          .fact(&Wheel::unit, field::actor("Unit being charged"))
          .asks(field::flag("in-time", "They wheel in time"))
          .done(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
