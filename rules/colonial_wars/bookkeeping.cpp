// Keeps rosters and markers right when the shared verbs change a unit or begin a turn.
#include <algorithm>

#include "rules/colonial_wars/melee.h"
#include "rules/colonial_wars/spent.h"
#include "rules/error.h"
#include "rules/named_units.h"

namespace adjutant::rules::colonial_wars {
namespace {

Unit newcomer(const Effects& effects) {
  if (const auto* joins = effects.first<Joins>()) return joins->unit;
  throw Error("", "no unit joins the battle");
}

// Figures that join a unit have its usual die, unless the decision says otherwise.
Mix arrivals(const Unit& unit, Figures figures, const char* decision, Table& table) {
  if (table.stated(decision)) return exact_mix(decision, table.choose(decision, "CW-1"), figures);
  Unit some = unit;
  some.figures = std::max(unit.figures, 1);  // one that was wiped out still knows its die
  return {figures, roster(some).usual_die()};
}

Effects after_unit(const Battle& battle, const Action&, const Effects& effects, Table& table) {
  const Unit unit = newcomer(effects);
  check_order(battle, unit, table);
  return set_roster(unit, exact_mix("quality", unit[trait::kQuality], unit.figures));
}

Mix adjusted_roster(const Unit& was, const Unit& now, const Action& action, Table& table) {
  if (action.facts.contains(trait::kQuality.name)) {
    return exact_mix("quality", now[trait::kQuality], now.figures);
  }
  const Mix all = roster(was);
  if (now.figures > was.figures) {
    return all + arrivals(was, now.figures - was.figures, "falls", table);
  }
  return all - chosen(was, all, was.figures - now.figures, "falls", table);
}

Effects after_adjust(const Battle& battle, const Action& action, const Effects& effects,
                     Table& table) {
  const Unit& was = unit_named(battle, action, "unit");
  const Unit now = changed(was, effects);
  for (const CounterKey counter : kQualityCounters) {
    if (now[counter] == was[counter]) continue;
    throw Error("counter", "this counter follows the unit's figures; give them all as quality=");
  }
  if (action.facts.contains(trait::kOrder.name)) check_order(battle, now, table);

  const Mix figures = adjusted_roster(was, now, action, table);
  Effects more = set_roster(now.figures > 0 ? now : was, figures);
  if (now.figures < was.figures) {
    more += spent_after_losing(was, roster(was) - figures);
    if (now[kFled] == was[kFled]) more += fled_after_losing(was, roster(was) - figures);
  }
  if (now.figures != was.figures) {
    const int lost = was.memory[kLost] + was.figures - now.figures;
    more += remember(was.id, kLost, std::clamp(lost, 0, kMaxNumber));
  }
  if (action.facts.contains("status")) more += forget(was.id, kAlsoDisordered);
  return more;
}

Effects after_split(const Battle& battle, const Action& action, const Effects& effects,
                    Table& table) {
  const Unit& parent = unit_named(battle, action, "unit");
  const Unit detachment = newcomer(effects);
  const Mix all = roster(parent);
  const Mix leaving = chosen(parent, all, detachment.figures, "quality", table);
  Effects more = set_roster(parent, all - leaving);
  more += set_roster(detachment, leaving);
  more += spent_after_split(parent, detachment, leaving);
  more += fled_after_split(parent, detachment, leaving);
  more += officers_stand(changed(parent, effects), table);

  for (const CounterKey marker : {kReloading, kSurrounded}) {
    if (parent[marker] > 0) {
      more += set_counter(detachment.id, marker, parent[marker]);
    }
  }
  if (parent[trait::kOfficers] > 0) more += set_trait(detachment.id, trait::kOfficers, 0);
  if (const int lost = parent.memory[kLost]; lost > 0) {
    const int share = static_cast<int>(1LL * lost * detachment.figures / parent.figures);
    more += {remember(detachment.id, kLost, share), remember(parent.id, kLost, lost - share)};
  }
  return more;
}

Effects after_merge(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  Effects more = set_roster(into, (roster(into) + roster(unit)).best(kMaxNumber));
  more += set_roster(unit, {});
  more += spent_after_merge(unit, into);
  more += fled_after_merge(unit, into);
  if (unit[kSurrounded] > into[kSurrounded]) {
    more += set_counter(into.id, kSurrounded, unit[kSurrounded]);
  }
  if (const int officers = unit[trait::kOfficers]; officers > 0) {
    more += {set_trait(into.id, trait::kOfficers,
                       std::min(into[trait::kOfficers] + officers, kMaxFigures)),
             set_trait(unit.id, trait::kOfficers, 0)};
  }
  if (const int lost = unit.memory[kLost]; lost > 0) {
    more += {remember(into.id, kLost, std::min(into.memory[kLost] + lost, kMaxNumber)),
             forget(unit.id, kLost)};
  }
  return more;
}

Effects after_reinforce(const Battle& battle, const Action& action, const Effects& effects,
                        Table& table) {
  const Unit& was = unit_named(battle, action, "unit");
  const Figures figures = changed(was, effects).figures - was.figures;
  if (figures == 0) return {};
  return set_roster(was, roster(was) + arrivals(was, figures, "quality", table));
}

Effects begin_turn(const Battle& battle, const Unit& unit, Table& table) {
  Effects effects;
  for (const CounterKey timer : {kReloading, kMending}) {
    if (unit[timer] > 0) effects += set_counter(unit.id, timer, unit[timer] - 1);
  }
  if (unit[kMending] == 1) {
    table.note("CW-7", unit, "have their wheel mended");
    effects += set_counter(unit.id, kBrokenWheel, 0);
  }
  if (unit.memory.has(kFiredHalf)) effects += remember(unit.id, kUnloaded, unit.memory[kFiredHalf]);
  effects += panic_after_turn(battle, unit);
  if (unit.status == kRetreating) table.note("CW-23", unit, "retreat a full move unless rallied");
  return effects;
}

Effects after_turn(const Battle& battle, const Action&, const Effects&, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (!unit.gone()) effects += begin_turn(battle, unit, table);
  }
  for (const Check& check : battle.owed) {
    const Unit* foe = battle.find(check.target);
    if (check.verb != "melee" || foe == nullptr || !foe->gone()) continue;
    table.note("CW-19", battle[check.unit], "have nobody left to fight");
    effects += Settles{check.unit, check.verb};
  }
  return effects;
}

}  // namespace

void follow_shared_verbs(System& system) {
  follow_up(system, Verb::unit, after_unit);
  follow_up(system, Verb::merge, after_merge);
  follow_up(system, Verb::turn, after_turn);
  follow_up(system, Verb::adjust, after_adjust)
      .decisions.push_back(mix_field("falls", "Dice of those who fall or come back"));
  follow_up(system, Verb::split, after_split)
      .decisions.push_back(mix_field("quality", "Who goes, if not the weakest"));
  follow_up(system, Verb::reinforce, after_reinforce)
      .decisions.push_back(mix_field("quality", "Dice of those who arrive"));
}

}  // namespace adjutant::rules::colonial_wars
