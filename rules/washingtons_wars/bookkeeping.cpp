// Keeps markers, melees and checks right when the shared verbs change a unit or begin a turn.
#include "rules/carry_over.h"
#include "rules/named_units.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

Effects after_turn(const Battle& battle, const Action&, const Effects&, Table&) {
  Effects effects = shed_markers(battle);
  effects += renew_melees(battle);
  return effects;
}

Effects after_phase(const Battle& battle, const Action&, const Effects& done, Table&) {
  const auto* begins = done.first<PhaseBegins>();
  return begins != nullptr && begins->phase == "rally" ? begin_rally_phase(battle) : Effects{};
}

Effects after_unit(const Battle&, const Action&, const Effects& done, Table& table) {
  const auto* joins = done.first<Joins>();
  if (joins == nullptr) return {};
  check_muster(joins->unit, table);
  return joins->unit.status == kDisordered ? set_disorder(joins->unit, 1) : Effects{};
}

Effects after_leader(const Battle& battle, const Action&, const Effects& done, Table& table) {
  const auto* set = done.first<LeaderSet>();
  return set != nullptr ? after_leader_change(battle, set->leader, table) : Effects{};
}

// Keeps markers and status in step when the scribe gives only one of them.
Effects after_adjust(const Battle& battle, const Action& action, const Effects& done, Table&) {
  const Battle adjusted = after(battle, done);
  const Unit& unit = unit_named(adjusted, action, "unit");
  const auto* becomes = done.first<Becomes>();
  if (unit.gone() || (becomes != nullptr && unit.status == kBroken)) {
    return break_off(adjusted, unit);
  }
  const auto* counter = done.first<CounterSet>();
  const bool markers_given = counter != nullptr && counter->name == kDisorder.name;
  const int markers = unit[kDisorder];
  if (markers_given) return becomes == nullptr ? set_disorder(unit, markers) : Effects{};
  if (becomes != nullptr && unit.status == kGood && markers > 0) return set_disorder(unit, 0);
  if (becomes != nullptr && unit.status == kDisordered && markers == 0) {
    return set_disorder(unit, 1);
  }
  return {};
}

// Both parts of a disordered unit are as disordered as the whole was.
Effects after_split(const Battle& battle, const Action& action, const Effects& done, Table&) {
  const auto* joins = done.first<Joins>();
  if (joins == nullptr) return {};
  const Unit& parent = unit_named(battle, action, "unit");
  Effects effects = forget_cards(joins->unit);
  effects += split_round(battle, parent, joins->unit);
  if (const int markers = parent[kDisorder]; markers > 0) {
    effects += set_counter(joins->unit.id, kDisorder, markers);
  }
  return effects;
}

Effects after_withdraw(const Battle& battle, const Action& action, const Effects&, Table&) {
  return break_off(battle, unit_named(battle, action, "unit"));
}

// What either part has spent, the whole has.
Effects carry_what_is_spent(const Unit& from, const Unit& into) {
  Effects effects = carry_turn_counts(from, into);
  effects += carry_sum(from, into, kFreshHits);
  effects += merge_rounds(from, into);
  for (const auto& mark : {kHasFired, kBeenInRange, kSeenInRange}) {
    if (from.memory.has(mark)) effects += remember(into.id, mark);
  }
  if (!from.memory.has(kActionParts)) return effects;
  Words parts = into.memory[kActionParts];
  for (const std::string& part : from.memory[kActionParts]) {
    if (!among(part, parts)) parts.push_back(part);
  }
  effects += remember(into.id, kActionParts, parts);
  return effects;
}

Effects after_merge(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  Effects effects = break_off(battle, unit);
  effects += carry_what_is_spent(unit, into);
  if (unit[kDisorder] > into[kDisorder]) {
    effects += set_disorder(into, unit[kDisorder]);
  }
  return effects;
}

Effects after_waive(const Battle& battle, const Action&, const Effects& done, Table&) {
  for (const Effect& effect : done) {
    const auto* settles = std::get_if<Settles>(&effect);
    if (settles != nullptr && settles->verb == "melee") return stop_attack(battle[settles->unit]);
  }
  return {};
}

}  // namespace

void follow_shared_verbs(System& system) {
  follow_up(system, Verb::turn, after_turn);
  follow_up(system, Verb::phase, after_phase);
  follow_up(system, Verb::unit, after_unit);
  follow_up(system, Verb::leader, after_leader);
  follow_up(system, Verb::adjust, after_adjust);
  follow_up(system, Verb::split, after_split);
  follow_up(system, Verb::withdraw, after_withdraw);
  follow_up(system, Verb::merge, after_merge);
  follow_up(system, Verb::waive, after_waive);
}

}  // namespace adjutant::rules::washingtons_wars
