// Moves, charges and reserve moves.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

constexpr int kReserveDistance = 30;  // FD-9
constexpr const char* kReserveMoved = "reserve-moved";

// The chart is read only when there is a distance to hold against it.
Effects march(const Unit& unit, const std::optional<Distance>& distance,
              const std::optional<std::string>& new_formation, Table& table) {
  if (distance) {
    const int rate =
        table.rule("rate", Cell{"move", unit.type, new_formation.value_or(formation(unit))});
    if (!distance->within(rate)) {
      table.warn("FD-2", unit, fmt::format("move further than their {} inches", rate));
    }
  }
  Effects effects{Remembers{unit.id, kMoved}};
  if (new_formation) effects += TraitSet{unit.id, "formation", *new_formation};
  return effects;
}

struct Move {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<std::string> formation;
};

Effects move(const Battle& battle, const Move& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (unit.status == kRouted) table.bar("FD-22", unit, "are routed, and take no orders");
  Effects effects = take_turn(battle, unit, kFirstMove, "FD-8", table);
  effects += march(unit, order.distance, order.formation, table);
  return effects;
}

struct Charge {
  UnitId unit;
  UnitId target;
  std::optional<Distance> distance;
};

Effects charge(const Battle& battle, const Charge& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot charge itself");
  Effects effects = move(battle, {order.unit, order.distance}, table);
  effects += Owes{{order.unit, "melee", "charge", "FD-15", order.target}};
  return effects;
}

struct ReserveMove {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<Distance> nearest;
  std::optional<Distance> ends;
};

Effects reserve_move(const Battle& battle, const ReserveMove& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (unit.status == kRouted) table.bar("FD-22", unit, "are routed, and take no orders");
  if (unit.memory.has(kReserveMoved)) table.warn("FD-9", unit, "have made their reserve move");
  const int clear = table.rule("clear", Sum{kReserveDistance, "inches from every enemy", "FD-9"});
  if (order.nearest && order.nearest->under(clear)) {
    table.warn("FD-9", unit, fmt::format("start within {} inches of the enemy", clear));
  } else if (order.ends && order.ends->under(clear)) {
    table.warn("FD-9", unit, fmt::format("should halt {} inches from the enemy", clear));
  }
  Effects effects = march(unit, order.distance, std::nullopt, table);
  effects += Remembers{unit.id, kReserveMoved};
  return effects;
}

}  // namespace

std::vector<ActionType> movement_actions() {
  const FieldType distance = field::distance("distance", "Inches moved").such_as({4, 6, 8});
  const FieldType rate = field::number("rate", "Inches allowed", 0, 200);
  return {
      Describe<Move>("move", "Move", "{unit} move[ {distance} inches]", move)
          .cites({"FD-2", "FD-8"})
          .in_phases({"movement"})
          .fact(&Move::unit, field::actor("Moving unit"))
          .fact(&Move::distance, distance)
          .fact(&Move::formation, field::choice("formation", "New formation", formations()))
          .calculates(rate)
          .done(),
      Describe<Charge>("charge", "Charge", "{unit} charge {target}", charge)
          .cites({"FD-2", "FD-8"})
          .in_phases({"movement"})
          .fact(&Charge::unit, field::actor("Charging unit"))
          .fact(&Charge::target, field::target("Target"))
          .fact(&Charge::distance, distance)
          .calculates(rate)
          .done(),
      Describe<ReserveMove>("reserve-move", "Reserve move",
                            "{unit} make a reserve move[ of {distance} inches]", reserve_move)
          .cites({"FD-9"})
          .in_phases({"reserve"})
          .fact(&ReserveMove::unit, field::actor("Moving unit"))
          .fact(&ReserveMove::distance, distance)
          .fact(&ReserveMove::nearest,
                field::distance("nearest", "Inches to the enemy before").such_as({36, 40}))
          .fact(&ReserveMove::ends,
                field::distance("ends", "Inches to the enemy after").such_as({30, 32}))
          .calculates(rate)
          .calculates(field::number("clear", "Inches to keep from the enemy", 0, 200))
          .done(),
  };
}

}  // namespace adjutant::rules::fife_and_drum
