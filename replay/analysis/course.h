// How a line of play ran from some point on: enough to grade it against another, turn by turn.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "replay/analysis/unit_outcome.h"
#include "replay/history/history.h"

namespace adjutant::replay {

// A history, as far as the place `end`.
struct ActionRange {
  const History& history;
  Place end;
};

struct Course {
  struct UnitState {
    UnitOutcome outcome;
    bool out_of_fight = false;
    rules::Turn turn = 0;  // in which it came to be so
  };
  struct SideState {
    rules::SideId id;
    rules::Figures in_the_fight = 0;
    int score = 0;
    rules::Named<int> counters;
  };
  struct TurnEnd {
    rules::Turn turn = 0;
    std::vector<SideState> sides;
    std::vector<rules::LeaderId> fallen;
    std::vector<rules::Check> owed;

    [[nodiscard]] SideState side(const rules::SideId& id) const;
    [[nodiscard]] bool owes(const rules::Check& check) const;
  };

  rules::Battle start;
  rules::Battle end;
  // Each state that a unit went through after the start, in order.
  std::map<rules::UnitId, std::vector<UnitState>> states;
  std::vector<TurnEnd> turns;      // never empty: the last is where the course stops
  std::set<rules::UnitId> passed;  // those that rolled for a check, and came to no harm

  // The last that is no later than this turn, or else the first.
  [[nodiscard]] const TurnEnd& end_of(rules::Turn turn) const;
};

Course::UnitState state_of(const rules::System& system, const rules::Unit& unit);

class CourseRecorder {
 public:
  CourseRecorder(const rules::System& system, const rules::Battle& start)
      : system_(&system), course_{start} {}

  // Call it for each action, before its effects are applied.
  void note(const rules::Battle& before, const rules::Action& action,
            const rules::Resolution& resolution);
  // Notes the recorded actions from `first` to `last`.
  void follow(const History& history, Place first, Place last);
  [[nodiscard]] Course finish(rules::Battle end) &&;

 private:
  void note_changed_units(const rules::Battle& battle);
  void note_turn_end(const rules::Battle& battle);

  const rules::System* system_;
  Course course_;
  std::vector<rules::UnitId> touched_;  // by the last action noted
};

// As it was recorded, from `first` on.
Course course_of(const ActionRange& range, Place first);

// The sides at the end of each turn from `first` up to, but not including, `end`. It loads no
// actions.
std::vector<Course::TurnEnd> turn_ends(const History& history, rules::Turn first, rules::Turn end);

}  // namespace adjutant::replay
