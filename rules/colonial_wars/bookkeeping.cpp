// Keeps rosters and markers right when the shared verbs change a unit or begin a turn.
#include <algorithm>

#include "rules/colonial_wars/colonial_wars.h"
#include "rules/error.h"
#include "rules/named_units.h"

namespace adjutant::rules::colonial_wars {
namespace {

// The unit as the shared verb leaves it, worked out without copying the battle.
Unit changed(const Unit& unit, const Effects& effects) {
  return after(Battle{.units = {unit}}, effects)[unit.id];
}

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
  return set_roster(unit, exact_mix("quality", unit.word("quality"), unit.figures));
}

Mix adjusted_roster(const Unit& was, const Unit& now, const Action& action, Table& table) {
  if (action.facts.contains("quality")) {
    return exact_mix("quality", now.word("quality"), now.figures);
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
  for (const Die die : kQualityDice) {
    if (now.counter(rules::spell(die)) == was.counter(rules::spell(die))) continue;
    throw Error("counter", "this counter follows the unit's figures; give them all as quality=");
  }
  if (action.facts.contains("order")) check_order(battle, now, table);

  const Mix figures = adjusted_roster(was, now, action, table);
  Effects more = set_roster(now.figures > 0 ? now : was, figures);
  if (now.figures != was.figures) {
    const int lost = was.memory.number(kLost) + was.figures - now.figures;
    more += Remembers{was.id, kLost, std::clamp(lost, 0, kMaxNumber)};
  }
  if (action.facts.contains("status")) more += Forgets{was.id, kAlsoDisordered};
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

  for (const char* marker : {kReloading, kSurrounded}) {
    if (parent.counter(marker) > 0) {
      more += CounterSet{detachment.id, marker, parent.counter(marker)};
    }
  }
  if (parent.number("officers") > 0) more += TraitSet{detachment.id, "officers", 0};
  if (const int lost = parent.memory.number(kLost); lost > 0) {
    const int share = static_cast<int>(1LL * lost * detachment.figures / parent.figures);
    more += {Remembers{detachment.id, kLost, share}, Remembers{parent.id, kLost, lost - share}};
  }
  return more;
}

Effects after_merge(const Battle& battle, const Action& action, const Effects&, Table&) {
  const Unit& unit = unit_named(battle, action, "unit");
  const Unit& into = unit_named(battle, action, "into");
  Effects more = set_roster(into, (roster(into) + roster(unit)).best(kMaxNumber));
  more += set_roster(unit, {});
  if (const int officers = unit.number("officers"); officers > 0) {
    more +=
        {TraitSet{into.id, "officers", std::min(into.number("officers") + officers, kMaxFigures)},
         TraitSet{unit.id, "officers", 0}};
  }
  if (const int lost = unit.memory.number(kLost); lost > 0) {
    more += {Remembers{into.id, kLost, std::min(into.memory.number(kLost) + lost, kMaxNumber)},
             Forgets{unit.id, kLost}};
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
  for (const char* timer : {kReloading, kMending}) {
    if (unit.counter(timer) > 0) effects += CounterSet{unit.id, timer, unit.counter(timer) - 1};
  }
  if (unit.counter(kMending) == 1) {
    table.note("CW-7", unit, "have their wheel mended");
    effects += CounterSet{unit.id, kBrokenWheel, 0};
  }
  if (unit.memory.has(kFoughtSurrounded)) {
    effects += CounterSet{unit.id, kSurrounded, 0};
  } else if (unit.counter(kSurrounded) > 0 && surrounded_by_turns(battle)) {
    effects += CounterSet{unit.id, kSurrounded, unit.counter(kSurrounded) - 1};
  }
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
  follow_up(system, "unit", after_unit);
  follow_up(system, "merge", after_merge);
  follow_up(system, "turn", after_turn);
  follow_up(system, "adjust", after_adjust)
      .decisions.push_back(mix_field("falls", "Dice of those who fall or come back"));
  follow_up(system, "split", after_split)
      .decisions.push_back(mix_field("quality", "Who goes, if not the weakest"));
  follow_up(system, "reinforce", after_reinforce)
      .decisions.push_back(mix_field("quality", "Dice of those who arrive"));
}

}  // namespace adjutant::rules::colonial_wars
