// Moves, and how often and when each camp may move or fire.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kScoutsOnFoot = 4;  // PW-9
constexpr int kLastInch = 1;      // PW-2, PW-15

// What a unit remembers of one kind of action: how many it has taken, and in which phases.
struct Allowance {
  MemoKey<int> taken;
  MemoFamily<Mark> in_phase;
};
constexpr Allowance kActions{{"actions"}, {"actions-in"}};
constexpr Allowance kMoves{{"move-actions"}, {"move-actions-in"}};
constexpr Allowance kVolleys{{"fire-actions"}, {"fire-actions-in"}};

// PW-2: the steps in which a camp may move, or fire, once in each.
std::vector<std::string> steps_for(Camp acting, Activity activity) {
  if (acting == Camp::regulars) return {kFirstActionPhase, kSecondActionPhase};
  if (acting == Camp::hostiles)
    return {activity == Activity::move ? kReactionPhase : kHostileFirePhase};
  if (activity == Activity::move) return {kReactionPhase, kFirstActionPhase};
  return {kSecondActionPhase};
}

// Regulars spend the same two steps on moving and on firing.
const Allowance& allowance_for(const Unit& unit, Activity activity) {
  if (camp(unit) == Camp::regulars) return kActions;
  return activity == Activity::move ? kMoves : kVolleys;
}

// PW-2: why the unit may not move, or fire, now.
std::optional<std::string> objection_to(const Battle& battle, const Unit& unit, Activity activity) {
  const char* const verb = activity == Activity::move ? "move" : "fire";
  const std::vector<std::string> steps = steps_for(camp(unit), activity);
  const bool in_own_step = among(battle.phase, steps);
  // The Table warns of a phase in which nobody does this.
  const char* const hostiles_step = activity == Activity::move ? kReactionPhase : kHostileFirePhase;
  if (!in_own_step && among(battle.phase, {hostiles_step, kFirstActionPhase, kSecondActionPhase})) {
    return fmt::format("{} in the {} phase", verb, in_words(join(steps, " or ")));
  }
  const bool regular = camp(unit) == Camp::regulars;
  const bool one_only = regular && battle.option_is("regular-actions", "1");
  const int allowed = one_only ? 1 : static_cast<int>(steps.size());
  const Allowance& allowance = allowance_for(unit, activity);
  if (unit.memory[allowance.taken] >= allowed) {
    return fmt::format("may {} only {} a turn", regular ? "move or fire" : verb,
                       allowed == 1 ? "once" : "twice");
  }
  if (in_own_step && unit.memory.has(allowance.in_phase.of(battle.phase))) {
    return "have already acted in this phase";
  }
  return std::nullopt;
}

struct Move {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<Distance> ends;
};

Sum move_rate(const Unit& unit) {
  if (unit.type == "scouts" && unit[trait::kOnFoot])
    return {kScoutsOnFoot, "scouts on foot", "PW-9"};
  return {troops(unit).move, in_words(unit.type), "PW-9"};
}

Effects move(const Battle& battle, const Move& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (stands_fast(battle, unit)) {
    table.bar("PW-8", unit, "are " + unit.status + ", and do not move");
  }
  if (table.abandoned()) return {};
  const int rate = table.rule("rate", move_rate(unit));
  if (!order.distance) {
    table.note("PW-9", unit, "may go {} inches", rate);
  } else if (!order.distance->within(rate)) {
    table.warn("PW-9", unit, "move further than their {} inches", rate);
  }
  if (order.ends && order.ends->under(kLastInch)) {
    table.warn("PW-2", unit, "should stop an inch from the enemy, and then close");
  }
  Effects effects = take_action(battle, unit, Activity::move, table);
  effects += walk_away(battle, unit, table);
  effects += set_in_cover(unit, false);
  return effects;
}

Offer offer_to_move(const Battle& battle, const Unit& unit, const Unit*) {
  if (stands_fast(battle, unit)) return {Fit::never};
  if (!may_act(battle, unit, Activity::move) || !foes_of(battle, unit).empty())
    return {Fit::seldom};
  const bool sent_off = among(unit.status, {kCharging, kWithdrawing, kRunning});
  return {sent_off && unit.memory.has(kReacted) ? Fit::best : Fit::usual};
}

}  // namespace

Effects take_action(const Battle& battle, const Unit& unit, Activity activity, Table& table) {
  if (const auto objection =
          table.wants_working() ? objection_to(battle, unit, activity) : std::nullopt) {
    table.warn("PW-2", unit, *objection);
  }
  const Allowance& allowance = allowance_for(unit, activity);
  return {remember(unit.id, allowance.taken, unit.memory[allowance.taken] + 1),
          remember(unit.id, allowance.in_phase.of(battle.phase))};
}

bool may_act(const Battle& battle, const Unit& unit, Activity activity) {
  return !objection_to(battle, unit, activity);
}

Effects set_in_cover(const Unit& unit, bool in_cover) {
  if (in_cover == unit.memory.has(kInCover)) return {};
  return in_cover ? remember(unit.id, kInCover) : forget(unit.id, kInCover);
}

ActionType move_action() {
  return Describe<Move>("move", "Move", "{unit} move[ {distance} inches]", move)
      .cites({"PW-2", "PW-9"})
      .in_phases({kReactionPhase, kFirstActionPhase, kSecondActionPhase})
      .fact(&Move::unit, field::actor("Moving unit"))
      .fact(&Move::distance, field::distance("distance", "Inches moved").such_as({2, 3, 5}))
      .fact(&Move::ends, field::distance("ends", "Inches to the enemy after").such_as({1, 4, 8}))
      .calculates(field::number("rate", "Inches allowed", 0, 200))
      .offered(offer_to_move)
      .done();
}

}  // namespace adjutant::rules::pony_wars
