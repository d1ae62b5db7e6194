// What a unit has spent, and its place in a melee, go with its figures when it splits or merges.
#include "rules/among.h"
#include "rules/fife_and_drum/engagement.h"
#include "rules/named_units.h"

namespace adjutant::rules::fife_and_drum {
namespace {

// Puts `newcomer` into the melee of `unit`, which keeps the losses so far.
Effects join_melee(const Battle& battle, const Unit& unit, const Unit& newcomer) {
  std::optional<Engagement> melee = engagement_of(battle, unit);
  if (!melee || among(&newcomer, melee->units())) return {};
  (among(&unit, melee->attackers) ? melee->attackers : melee->defenders).push_back(&newcomer);
  Effects effects = engage(*melee);
  effects += remember(newcomer.id, kMeleeLosses, 0);
  for (const MemoKey<Mark> result : {kPassed, kFailed}) {
    effects +=
        unit.memory.has(result) ? remember(newcomer.id, result) : forget(newcomer.id, result);
  }
  return effects;
}

// A detachment starts with a copy of its parent's memory.
Effects after_split(const Battle& battle, const Action& action, const Effects& effects, Table&) {
  const Unit& parent = unit_named(battle, action, "unit");
  const Unit& detachment = effects.first<Joins>()->unit;
  Effects more = join_melee(battle, parent, detachment);
  if (parent.memory.has(kFought)) more += remember(detachment.id, kFought, 0);
  return more;
}

Effects after_merge(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  Effects more = join_melee(battle, unit, into);
  for (const MemoKey<Mark> spent : {kMoved, kReserveMoved, kFired}) {
    if (unit.memory.has(spent)) more += remember(into.id, spent);
  }
  if (unit.memory.has(kFought)) more += remember(into.id, kFought, into.memory[kFought]);
  return more;
}

}  // namespace

void follow_regrouping(System& system) {
  follow_up(system, Verb::split, after_split);
  follow_up(system, Verb::merge, after_merge);
}

}  // namespace adjutant::rules::fife_and_drum
