// Moves, charges and reserve moves.
#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"

namespace adjutant::rules::fife_and_drum {
namespace {

constexpr int kReserveDistance = 30;  // FD-9

// The chart is read only when there is a distance to hold against it.
void check_rate(const Unit& unit, const std::optional<Distance>& distance,
                std::string_view marching_in, Table& table) {
  if (!distance) return;
  const int rate = table.rule("rate", Cell{"move", unit.type, std::string(marching_in)});
  if (!distance->within(rate)) {
    table.warn("FD-2", unit, "move further than their {} inches", rate);
  }
}

bool is_driven_back(const Unit& unit) { return unit.memory.has(kDrivenBack); }

struct Move {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<std::string> formation;
};

// A move of the player's own choosing.
Effects march(const Battle& battle, const Move& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (unit.status == kRouted) {
    table.bar("FD-22", unit, "are routed, and take no orders");
  } else if (unit.memory.has(kMoved)) {
    table.warn("FD-10", unit, "have already moved this turn");
  }
  Effects effects = take_turn(battle, unit, kFirstMove, "FD-8", table);
  check_rate(unit, order.distance, order.formation ? *order.formation : formation(unit), table);
  effects += remember(unit.id, kMoved);
  return effects;
}

// FD-19, FD-22: the move that a lost melee or a rout has called for.
Effects fall_back(const Unit& unit, const Move& order, Table& table) {
  if (order.distance && unit.memory[kDrivenBack] > 0) {
    const int inches = table.rule("rate", Sum{unit.memory[kDrivenBack], "driven back", "FD-19"});
    if (!order.distance->within(inches)) {
      table.warn("FD-19", unit, "fall back further than their {} inches", inches);
    }
  }
  return forget(unit.id, kDrivenBack);
}

Effects move(const Battle& battle, const Move& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects =
      is_driven_back(unit) ? fall_back(unit, order, table) : march(battle, order, table);
  if (order.formation) effects += set_trait(unit.id, trait::kFormation, *order.formation);
  return effects;
}

struct Charge {
  UnitId unit;
  UnitId target;
  std::optional<Distance> distance;
};

Effects charge(const Battle& battle, const Charge& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot charge itself");
  Effects effects = march(battle, {order.unit, order.distance}, table);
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
    table.warn("FD-9", unit, "start within {} inches of the enemy", clear);
  } else if (order.ends && order.ends->under(clear)) {
    table.warn("FD-9", unit, "should halt {} inches from the enemy", clear);
  }
  check_rate(unit, order.distance, formation(unit), table);
  return remember(unit.id, kReserveMoved);
}

bool may_march(const Unit& unit) { return unit.status != kRouted && !unit.memory.has(kMoved); }

Offer offer_move(const Battle&, const Unit& unit, const Unit*) {
  if (is_driven_back(unit)) return {Fit::best};
  return {may_march(unit) ? Fit::usual : Fit::never};
}

Offer offer_charge(const Battle&, const Unit& unit, const Unit* target) {
  if (!may_march(unit) || is_friend(unit, target)) return {Fit::never};
  return {is_gun(unit) ? Fit::seldom : Fit::usual};
}

Offer offer_reserve_move(const Battle&, const Unit& unit, const Unit*) {
  return {unit.status == kRouted || unit.memory.has(kReserveMoved) ? Fit::never : Fit::seldom};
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
          .forced_when(is_driven_back)
          .offered(offer_move)
          .done(),
      Describe<Charge>("charge", "Charge", "{unit} charge {target}", charge)
          .cites({"FD-2", "FD-8"})
          .in_phases({"movement"})
          .fact(&Charge::unit, field::actor("Charging unit"))
          .fact(&Charge::target, field::target("Target"))
          .fact(&Charge::distance, distance)
          .calculates(rate)
          .offered(offer_charge)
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
          .offered(offer_reserve_move)
          .done(),
  };
}

}  // namespace adjutant::rules::fife_and_drum
