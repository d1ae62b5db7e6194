// Keeps hits, jams, melees and what is spent right when the shared verbs change a unit or begin a
// turn.
#include <algorithm>

#include "rules/carry_over.h"
#include "rules/named_units.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/turnout.h"

namespace adjutant::rules::pony_wars {
namespace {

// Recovery takes no dice and no choices, so it happens even if nobody logs it.
Effects end_turn(const Battle& battle, const Action&, const Effects&, Table& table) {
  Effects effects = recover_all(battle, table);
  effects += clear_jams(battle, table);
  effects += continue_melees(battle);
  return effects;
}

Effects begin_phase(const Battle& battle, const Action&, const Effects& so_far, Table&) {
  const auto* begins = so_far.first<PhaseBegins>();
  return begins != nullptr && begins->phase == kReactionPhase ? owe_reactions(battle) : Effects{};
}

Effects see_off(const Battle& battle, const Action& action, const Effects& so_far, Table& table) {
  const Battle now = after(battle, so_far);
  return unit_named(now, action, "unit").gone() ? release_opponents(now, table) : Effects{};
}

Effects join_up(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  Effects effects;
  if (unit[kHits] != 0) {
    effects +=
        {set_counter(into.id, kHits, into[kHits] + unit[kHits]), set_counter(unit.id, kHits, 0)};
  }
  if (unit[kJammed] > into[kJammed]) effects += set_counter(into.id, kJammed, unit[kJammed]);
  effects += carry_turn_counts(unit, into);
  // The gaps in a front rank are its own.
  if (unit.memory.has(kGaps)) effects += remember(into.id, kGaps, into.memory[kGaps]);
  effects += merge_used_figures(unit, into);
  for (const auto& key : {kClosed, kStandsTried, kMeleeKills, kMeleeLosses}) {
    effects += carry_sum(unit, into, key);
  }
  effects += pass_on_contact(battle, unit, into);
  return effects;
}

// The figures that are hit stay behind, unless too few stay.
Effects detach(const Battle& battle, const Action& action, const Effects& so_far, Table&) {
  const auto* joins = so_far.first<Joins>();
  if (joins == nullptr) return {};
  const Unit& parent = unit_named(battle, action, "unit");
  const Unit& detachment = joins->unit;
  Effects effects = split_used_figures(parent, detachment);
  const Figures staying = parent.figures - detachment.figures;
  if (const int surplus = figures_hit(parent) - staying; surplus > 0) {
    effects += {set_counter(parent.id, kHits, staying), set_counter(detachment.id, kHits, surplus)};
  }
  if (parent[kJammed] > 0) effects += set_counter(detachment.id, kJammed, parent[kJammed]);
  effects += pass_on_contact(battle, parent, detachment);
  return effects;
}

// The umpire parts a melee by waiving a unit's blows.
Effects part(const Battle& battle, const Action& action, const Effects& so_far, Table&) {
  const bool blows_waived = std::any_of(so_far.begin(), so_far.end(), [](const Effect& effect) {
    const auto* settles = std::get_if<Settles>(&effect);
    return settles != nullptr && settles->verb == "melee";
  });
  return blows_waived ? leave_melee(battle, unit_named(battle, action, "unit")) : Effects{};
}

}  // namespace

void follow_shared_verbs(System& system) {
  follow_up(system, Verb::turn, end_turn);
  follow_up(system, Verb::phase, begin_phase);
  follow_up(system, Verb::merge, join_up);
  follow_up(system, Verb::split, detach);
  follow_up(system, Verb::waive, part);
  for (const Verb verb : {Verb::adjust, Verb::merge, Verb::withdraw})
    follow_up(system, verb, see_off);
}

}  // namespace adjutant::rules::pony_wars
