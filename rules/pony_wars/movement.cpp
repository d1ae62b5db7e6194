// Moves, and how often and when each camp may move or fire.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/pony_wars/pony_wars.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kScoutsOnFoot = 4;  // PW-9
constexpr int kLastInch = 1;      // PW-2, PW-15

// PW-2: the steps in which a camp may do the deed, once in each.
std::vector<std::string> steps_for(Camp acting, Deed deed) {
  if (acting == Camp::regulars) return {kFirstActionPhase, kSecondActionPhase};
  if (acting == Camp::hostiles) return {deed == Deed::move ? kReactionPhase : kHostileFirePhase};
  if (deed == Deed::move) return {kReactionPhase, kFirstActionPhase};
  return {kSecondActionPhase};
}

struct Move {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<Distance> ends;
};

Sum move_rate(const Unit& unit) {
  if (unit.type == "scouts" && unit.is("on-foot")) return {kScoutsOnFoot, "scouts on foot", "PW-9"};
  return {troops(unit).move, unit.type, "PW-9"};
}

Effects move(const Battle& battle, const Move& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (stands_fast(battle, unit)) {
    table.bar("PW-8", unit, fmt::format("are {}, and do not move", unit.status));
  }
  const int rate = table.rule("rate", move_rate(unit));
  if (!order.distance) {
    table.note("PW-9", unit, fmt::format("may go {} inches", rate));
  } else if (!order.distance->within(rate)) {
    table.warn("PW-9", unit, fmt::format("move further than their {} inches", rate));
  }
  if (order.ends && order.ends->under(kLastInch)) {
    table.warn("PW-2", unit, "should stop an inch from the enemy, and then close");
  }
  return take_action(battle, unit, Deed::move, table);
}

}  // namespace

Effects take_action(const Battle& battle, const Unit& unit, Deed deed, Table& table) {
  const std::string verb = deed == Deed::move ? "move" : "fire";
  const std::vector<std::string> steps = steps_for(camp(unit), deed);
  // Regulars spend the same two steps on moving and on firing.
  const bool regular = camp(unit) == Camp::regulars;
  const std::string tally = regular ? "actions" : verb + "-actions";
  const std::string in_this_step = tally + "-in-" + battle.phase;
  const bool one_only = regular && battle.option("regular-actions") == "1";
  const int allowed = one_only ? 1 : static_cast<int>(steps.size());
  const int taken = unit.memory.number(tally);

  // The Table has already warned of a phase in which nobody does this.
  const bool another_camps_step =
      among(battle.phase, table.system().action(verb).phases) && !among(battle.phase, steps);
  if (another_camps_step) {
    table.warn("PW-2", unit, fmt::format("{} in the {} phase", verb, join(steps, " or ")));
  } else if (taken >= allowed) {
    table.warn("PW-2", unit,
               fmt::format("may {} only {} a turn", regular ? "move or fire" : verb,
                           allowed == 1 ? "once" : "twice"));
  } else if (among(battle.phase, steps) && unit.memory.has(in_this_step)) {
    table.warn("PW-2", unit, "have already acted in this phase");
  }
  return {Remembers{unit.id, tally, taken + 1}, Remembers{unit.id, in_this_step}};
}

ActionType move_action() {
  return Describe<Move>("move", "Move", "{unit} move[ {distance} inches]", move)
      .cites({"PW-2", "PW-9"})
      .in_phases({kReactionPhase, kFirstActionPhase, kSecondActionPhase})
      .fact(&Move::unit, field::actor("Moving unit"))
      .fact(&Move::distance, field::distance("distance", "Inches moved").such_as({2, 3, 5}))
      .fact(&Move::ends, field::distance("ends", "Inches to the enemy after").such_as({1, 4, 8}))
      .calculates(field::number("rate", "Inches allowed", 0, 200))
      .done();
}

}  // namespace adjutant::rules::pony_wars
