// Keeps hits, jams and checks right when the shared verbs change a unit or begin a turn.
#include "rules/named_units.h"
#include "rules/pony_wars/pony_wars.h"

namespace adjutant::rules::pony_wars {
namespace {

// Recovery takes no dice and no choices, so it happens even if nobody logs it.
Effects end_turn(const Battle& battle, const Action&, const Effects&, Table& table) {
  Effects effects = recover_all(battle, table);
  return effects += clear_jams(battle, table);
}

Effects begin_phase(const Battle& battle, const Action&, const Effects& so_far, Table&) {
  const auto* begins = so_far.first<PhaseBegins>();
  return begins != nullptr && begins->phase == kReactionPhase ? owe_reactions(battle) : Effects{};
}

Effects see_off(const Battle& battle, const Action& action, const Effects& so_far, Table& table) {
  if (battle.owed.empty()) return {};
  const Battle now = after(battle, so_far);
  const Unit& unit = unit_named(now, action, "unit");
  return unit.gone() ? release_opponents(now, unit, table) : Effects{};
}

Effects carry_hits_over(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  if (unit.counter(kHits) == 0) return {};
  return {CounterSet{into.id, kHits, into.counter(kHits) + unit.counter(kHits)},
          CounterSet{unit.id, kHits, 0}};
}

}  // namespace

void follow_shared_verbs(System& system) {
  follow_up(system, "turn", end_turn);
  follow_up(system, "phase", begin_phase);
  follow_up(system, "merge", carry_hits_over);
  for (const char* verb : {"adjust", "merge", "withdraw"}) follow_up(system, verb, see_off);
}

}  // namespace adjutant::rules::pony_wars
