#include "replay/analysis/course.h"

#include <algorithm>
#include <utility>

#include "rules/among.h"

namespace adjutant::replay {
namespace {

bool changes_outcome(const rules::Effect& effect) {
  return std::holds_alternative<rules::Losses>(effect) ||
         std::holds_alternative<rules::Becomes>(effect) ||
         std::holds_alternative<rules::CounterSet>(effect) ||
         std::holds_alternative<rules::Transfers>(effect) ||
         std::holds_alternative<rules::Joins>(effect);
}

std::vector<Course::SideState> side_states(const rules::System& system,
                                           const std::vector<rules::Side>& sides,
                                           const rules::Roster& units) {
  std::vector<Course::SideState> states;
  for (const rules::Side& side : sides) {
    Course::SideState& state =
        states.emplace_back(Course::SideState{side.id, 0, side.score, side.counters});
    for (const rules::Unit& unit : units) {
      if (unit.side == side.id && !system.out_of_fight(unit)) state.in_the_fight += unit.figures;
    }
  }
  return states;
}

}  // namespace

Course::SideState Course::TurnEnd::side(const rules::SideId& id) const {
  for (const SideState& state : sides) {
    if (state.id == id) return state;
  }
  return {id};
}

bool Course::TurnEnd::owes(const rules::Check& check) const {
  return std::any_of(owed.begin(), owed.end(), [&](const rules::Check& one) {
    return one.unit == check.unit && one.verb == check.verb;
  });
}

const Course::TurnEnd& Course::end_of(rules::Turn turn) const {
  const auto later = std::partition_point(turns.begin(), turns.end(),
                                          [&](const TurnEnd& one) { return one.turn <= turn; });
  return later == turns.begin() ? *later : *(later - 1);
}

Course::UnitState state_of(const rules::System& system, const rules::Unit& unit) {
  return {outcome_of(unit), system.out_of_fight(unit)};
}

void CourseRecorder::note(const rules::Battle& before, const rules::Action& action,
                          const rules::Resolution& resolution) {
  note_changed_units(before);
  const rules::Effects& effects = resolution.effects;
  if (effects.first<rules::TurnBegins>() != nullptr) note_turn_end(before);
  for (const rules::Effect& effect : effects) {
    if (!changes_outcome(effect)) continue;
    rules::UnitId id = rules::subject(effect);
    if (!rules::among(id, touched_)) touched_.push_back(std::move(id));
  }
  const auto* settles = effects.first<rules::Settles>();
  if (settles != nullptr && settles->verb == action.verb && touched_.empty() &&
      !resolution.working.throws.empty() && !action.facts.contains("target")) {
    course_.passed.insert(settles->unit);
  }
}

void CourseRecorder::follow(const History& history, Place first, Place last) {
  if (first > last) return;
  Place place = first;
  history.walk(first, [&](const ActionRecord& record, const rules::Battle& before) {
    note(before, record.action, record.resolution());
    place = place.next();
    return place <= last;
  });
}

Course CourseRecorder::finish(rules::Battle end) && {
  note_changed_units(end);
  note_turn_end(end);
  course_.end = std::move(end);
  return std::move(course_);
}

void CourseRecorder::note_changed_units(const rules::Battle& battle) {
  for (const rules::UnitId& id : touched_) {
    const rules::Unit* unit = battle.find(id);
    if (unit == nullptr) continue;
    Course::UnitState state = state_of(*system_, *unit);
    state.turn = battle.turn;
    std::vector<Course::UnitState>& states = course_.states[id];
    const rules::Unit* at_start = states.empty() ? course_.start.find(id) : nullptr;
    if (at_start != nullptr && outcome_of(*at_start) == state.outcome) continue;
    if (states.empty() || states.back().outcome != state.outcome)
      states.push_back(std::move(state));
  }
  touched_.clear();
}

void CourseRecorder::note_turn_end(const rules::Battle& battle) {
  Course::TurnEnd end{.turn = battle.turn,
                      .sides = side_states(*system_, battle.sides, battle.units),
                      .owed = battle.owed};
  for (const rules::Leader& leader : battle.leaders) {
    if (leader.killed) end.fallen.push_back(leader.id);
  }
  course_.turns.push_back(std::move(end));
}

Course course_of(const ActionRange& range, Place first) {
  CourseRecorder recorder(range.history.system(), range.history.before(first));
  recorder.follow(range.history, first, range.end);
  return std::move(recorder).finish(range.history.after(range.end));
}

std::vector<Course::TurnEnd> turn_ends(const History& history, rules::Turn first, rules::Turn end) {
  std::vector<Course::TurnEnd> turns;
  rules::Battle last;  // before the previous action; only its turn, sides and units are kept
  const auto visit = [&](Place, const rules::Battle& battle) {
    if (battle.turn != last.turn && last.turn >= first && last.turn < end) {
      turns.push_back({last.turn, side_states(history.system(), last.sides, last.units)});
    }
    last.turn = battle.turn;
    last.sides = battle.sides;
    last.units = battle.units;
    return battle.turn < end;
  };
  history.walk_battle(first > 0 ? history.shortly_before(first) : kFirstPlace, visit);
  visit({}, history.battle());
  return turns;
}

}  // namespace adjutant::replay
