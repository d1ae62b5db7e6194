#include "replay/report/story/course.h"

#include <algorithm>
#include <cmath>

#include "replay/analysis/luck/worth.h"
#include "replay/analysis/memo/weight.h"
#include "replay/history/interruption.h"
#include "replay/history/narration.h"
#include "replay/history/snapshots.h"
#include "replay/report/report.h"
#include "replay/report/story/prose.h"
#include "rules/among.h"
#include "rules/named_units.h"

namespace adjutant::replay::report {
namespace {

using rules::Verb;

// In figures. It only ranks what is told, and is never shown.
constexpr double kWeightOfALeader = 5;

void add_once(std::vector<rules::UnitId>& units, const rules::UnitId& unit) {
  if (!rules::among(unit, units)) units.push_back(unit);
}

void add_changes(Incident& incident, const rules::System& system, const rules::Battle& before,
                 const rules::Effects& effects) {
  std::vector<rules::UnitId> changed;
  for (const rules::Effect& effect : effects) {
    if (std::holds_alternative<rules::Losses>(effect) ||
        std::holds_alternative<rules::Becomes>(effect)) {
      add_once(changed, rules::subject(effect));
    } else if (const auto* set = std::get_if<rules::LeaderSet>(&effect)) {
      const rules::Leader* was = before.find(set->leader.id);
      if (!set->leader.killed || was == nullptr || was->killed) continue;
      incident.leaders_killed.push_back(set->leader.name);
      incident.weight += kWeightOfALeader;
    }
  }
  if (changed.empty()) return;
  const rules::Battle after = rules::after(before, effects);
  for (const rules::UnitId& id : changed) {
    const rules::Unit* was = before.find(id);
    if (was == nullptr) continue;
    const rules::Unit& now = after[id];
    const bool matters = system.condition(now.status) != system.condition(was->status) ||
                         (now.gone() && now.status != was->status);
    UnitChange change{id, headcount(now).lost - headcount(*was).lost, matters ? now.status : "",
                      now.gone() ? 0 : now.figures};
    if (change.lost != 0 || matters) incident.changes.push_back(std::move(change));
  }
  for (const double harm : harm_done(system, before, effects))
    incident.weight += std::max(harm, 0.0);
}

void add_arrivals(TurnCourse& turn, const ActionRecord& record, const rules::Battle& before) {
  if (record.action.is(Verb::split)) return;
  for (const rules::Effect& effect : record.effects()) {
    const auto* joins = std::get_if<rules::Joins>(&effect);
    if (joins == nullptr) continue;
    const rules::Unit& unit = joins->unit;
    const bool is_new = before.find(unit.id) == nullptr;
    if (is_new) turn.losses_brought[unit.side] += headcount(unit).lost;
    if (record.action.is(Verb::reveal)) {
      add_once(turn.revealed, unit.id);
    } else if (is_new) {
      add_once(turn.arrivals, unit.id);
    }
  }
}

void add_action(TurnCourse& turn, const rules::System& system, const ActionRecord& record,
                const rules::Battle& before) {
  const rules::Action& action = record.action;
  add_arrivals(turn, record, before);
  if (action.is(Verb::note)) {
    const rules::Value* text = rules::find(action.facts, "text");
    if (text != nullptr) turn.notes.push_back(rules::to_string(*text));
  } else if (action.is(Verb::split) || action.is(Verb::merge) || action.is(Verb::reinforce)) {
    turn.regroupings.push_back(narrate(system, before, record).headline);
    return;
  }
  Incident incident = incident_of(system, before, record);
  incident.turn = turn.turn;
  const bool eventful = !incident.changes.empty() || !incident.leaders_killed.empty();
  if (!eventful && action.verb == "move") {
    for (const rules::UnitId& unit : incident.actors) {
      if (!system.out_of_fight(before[unit])) add_once(turn.movers, unit);
    }
  } else if (eventful || (incident.type != nullptr && !incident.actors.empty())) {
    turn.incidents.push_back(std::move(incident));
  }
}

// A built-in system has no owner, so it cannot be told by locking.
bool same_owner(const std::weak_ptr<const rules::System>& kept, const rules::SystemPtr& now) {
  return !kept.owner_before(now) && !now.owner_before(kept);
}

// `previous` is none for the setting up.
TurnCourse course_of_turn(const History& history, const TurnCourse* previous, Place first,
                          const StrengthPoint& end) {
  TurnCourse turn{.turn = end.turn, .system = history.shared_system()};
  if (previous != nullptr) turn.start = previous->end;
  rules::Battle battle = previous != nullptr ? previous->end : history.before(first);
  for (Place place = first; place <= end.place; place = place.next()) {
    interruption_point();
    const ActionRecord& record = history.load(place);
    if (record.live() && !record.waiting()) add_action(turn, history.system(), record, battle);
    rules::apply(battle, record.effects());
  }
  turn.end = std::move(battle);
  if (turn.turn > 0) turn.paragraph = paragraph_for(history.system(), turn);
  return turn;
}

}  // namespace

std::size_t TurnCourse::weight() const {
  constexpr std::size_t kBytesForEachFact = 120;
  std::size_t bytes = heap_bytes_of(incidents, arrivals, movers, regroupings, notes, paragraph) +
                      Snapshots::weight_of(end);
  for (const Incident& incident : incidents) {
    bytes += heap_bytes_of(incident.actors, incident.changes) +
             kBytesForEachFact * incident.facts.size();
  }
  return bytes;
}

Headcount headcount(const rules::Unit& unit) {
  if (unit.status == rules::kDestroyed) return {.lost = unit.full_strength()};
  if (unit.gone()) return {.lost = unit.casualties, .withdrawn = unit.figures};
  return {.lost = unit.casualties, .left = unit.figures};
}

Headcount headcount(const rules::Battle& battle, const rules::SideId& side) {
  Headcount all;
  for (const rules::Unit& unit : battle.units) {
    if (unit.side != side) continue;
    const Headcount one = headcount(unit);
    all = {all.lost + one.lost, all.withdrawn + one.withdrawn, all.left + one.left};
  }
  return all;
}

rules::Figures TurnCourse::lost(const rules::SideId& side) const {
  const auto brought = losses_brought.find(side);
  return headcount(end, side).lost - headcount(start, side).lost -
         (brought != losses_brought.end() ? brought->second : 0);
}

Incident incident_of(const rules::System& system, const rules::Battle& before,
                     const ActionRecord& record) {
  Incident incident{.action = record.id, .turn = before.turn};
  const rules::ActionType* type = rules::find_named(system.actions, record.action.verb);
  if (type != nullptr && !type->shared) {
    incident.type = type;
    incident.facts = record.action.facts;
    for (const auto& [fact, unit] : rules::named_units(record.action, *type, before)) {
      if (fact.name == "unit") incident.actors = {unit.id};
      if (fact.name == "target") incident.target = unit.id;
    }
  }
  add_changes(incident, system, before, record.effects());
  return incident;
}

Turns turns_of(const MemoizedHistory& history, const Strengths& strengths) {
  Turns turns;
  Place first = kFirstPlace;
  for (const StrengthPoint& end : strengths.by_turn) {
    if (turns.size() > kMaxToldTurns) break;
    const TurnCourse* previous = turns.empty() ? nullptr : turns.back().get();
    turns.push_back(history.memo().value(
        history.name_from(first, previous != nullptr ? "turn" : "setting up"),
        history.digest(end.place), [&] { return course_of_turn(*history, previous, first, end); },
        [&](const TurnCourse& kept) { return same_owner(kept.system, history->shared_system()); }));
    first = end.place.next();
  }
  return turns;
}

}  // namespace adjutant::replay::report
