#include "replay/analysis/grade.h"

#include <algorithm>
#include <span>

#include "rules/victory.h"

namespace adjutant::replay {
namespace {

using UnitState = Course::UnitState;

// One unit's states in one course, read forwards in time.
class UnitTrack {
 public:
  UnitTrack(const Course& course, const rules::UnitId& id, const UnitState* start)
      : now_(start), leaving_(start) {
    if (const auto found = course.states.find(id); found != course.states.end()) {
      states_ = found->second;
    }
  }

  // Null while the unit is not in the game.
  const UnitState* at_end_of(rules::Turn turn) {
    for (; next_ < states_.size() && states_[next_].turn <= turn; ++next_) {
      if (now_ == nullptr || !now_->out_of_fight || !states_[next_].out_of_fight) {
        leaving_ = &states_[next_];
      }
      now_ = &states_[next_];
    }
    return now_;
  }

  // The same, but for a unit that is out of the fight it is the state in which it left: the rout,
  // rather than the withdrawal that followed.
  [[nodiscard]] const UnitState* on_leaving() const { return leaving_; }

  [[nodiscard]] bool same_states_as(const UnitTrack& other) const {
    return std::equal(
        states_.begin(), states_.end(), other.states_.begin(), other.states_.end(),
        [](const UnitState& a, const UnitState& b) { return a.outcome == b.outcome; });
  }

  [[nodiscard]] bool always(const std::string& status) const {
    return std::all_of(states_.begin(), states_.end(),
                       [&](const UnitState& state) { return state.outcome.status == status; });
  }

 private:
  std::span<const UnitState> states_;
  std::size_t next_ = 0;
  const UnitState* now_;
  const UnitState* leaving_;
};

bool in_the_fight(const UnitState* state) { return state != nullptr && !state->out_of_fight; }
std::string status_in(const UnitState* state) {
  return state != nullptr ? state->outcome.status : "";
}

std::optional<UnitOutcome> outcome_in(const rules::Battle& battle, const rules::UnitId& id) {
  const rules::Unit* unit = battle.find(id);
  return unit != nullptr ? std::optional(outcome_of(*unit)) : std::nullopt;
}

class Grader {
 public:
  Grader(const rules::System& system, const Course& a, const Course& b)
      : system_(system), a_(a), b_(b), turns_(turns_of(a, b)) {
    // The end of a line with fewer turns, as when one is dropped, is held only against the other's
    // end.
    const rules::Turn shorter = std::min(a.end.turn, b.end.turn);
    const rules::Turn longer = std::max(a.end.turn, b.end.turn);
    std::erase_if(turns_, [&](rules::Turn turn) { return turn >= shorter && turn < longer; });
  }

  Contrast contrast() && {
    for (const rules::Unit& unit : a_.end.units) compare_unit(unit);
    for (const rules::Unit& unit : b_.end.units) {
      if (b_.states.contains(unit.id) && a_.end.find(unit.id) == nullptr) compare_unit(unit);
    }
    compare_leaders();
    for (const rules::Turn turn : turns_) compare_turn_ends(turn);
    if (results_differ(a_.end, b_.end)) raise_to(Grade::result);
    return std::move(contrast_);
  }

 private:
  void raise_to(Grade grade) { contrast_.grade = std::max(contrast_.grade, grade); }

  void compare_unit(const rules::Unit& unit) {
    if (!a_.states.contains(unit.id) && !b_.states.contains(unit.id)) return;
    const rules::Unit* at_start = a_.start.find(unit.id);
    const UnitState start = at_start != nullptr ? state_of(system_, *at_start) : UnitState{};
    UnitTrack a(a_, unit.id, at_start != nullptr ? &start : nullptr);
    UnitTrack b(b_, unit.id, at_start != nullptr ? &start : nullptr);

    UnitContrast found;
    bool differs = !a.same_states_as(b);
    for (const rules::Turn turn : turns_) {
      const UnitState* x = a.at_end_of(turn);
      const UnitState* y = b.at_end_of(turn);
      if (x == y || (x != nullptr && y != nullptr && x->outcome == y->outcome)) continue;
      differs = true;
      contrast_.turns.insert(turn);
      const StatusDifference statuses{turn, status_in(x), status_in(y)};
      if (!found.status && statuses.a != statuses.b) found.status = statuses;
      if (!found.fate && in_the_fight(x) != in_the_fight(y)) {
        found.fate = {turn, status_in(a.on_leaving()), status_in(b.on_leaving())};
      }
    }
    if (!differs) return;
    found.end = {unit.id, unit.name, unit.side, outcome_in(a_.end, unit.id),
                 outcome_in(b_.end, unit.id)};
    found.passes_either_way = a_.passed.contains(unit.id) && b_.passed.contains(unit.id) &&
                              a.always(rules::kGood) && b.always(rules::kGood);
    raise_to(found.fate ? Grade::fate : Grade::figures);
    contrast_.units.push_back(std::move(found));
  }

  void compare_leaders() {
    const auto killed_in = [](const rules::Battle& battle, const rules::LeaderId& id) {
      const rules::Leader* leader = battle.find(id);
      return leader != nullptr && leader->killed;
    };
    for (const rules::Leader& leader : b_.end.leaders) {
      if (leader.killed != killed_in(a_.end, leader.id)) contrast_.leaders.push_back(leader);
    }
    for (rules::Leader leader : a_.end.leaders) {
      if (!leader.killed || b_.end.find(leader.id) != nullptr) continue;
      leader.killed = false;
      contrast_.leaders.push_back(std::move(leader));
    }
    if (!contrast_.leaders.empty()) raise_to(Grade::fate);
  }

  void compare_turn_ends(rules::Turn turn) {
    const Course::TurnEnd& a = a_.end_of(turn);
    const Course::TurnEnd& b = b_.end_of(turn);
    const auto scores_differ = [&](const Course::SideState& side) {
      const Course::SideState in_a = a.side(side.id);
      const Course::SideState in_b = b.side(side.id);
      return in_a.score != in_b.score || in_a.counters != in_b.counters;
    };
    if (a.fallen != b.fallen || std::any_of(a.sides.begin(), a.sides.end(), scores_differ) ||
        std::any_of(b.sides.begin(), b.sides.end(), scores_differ)) {
      contrast_.turns.insert(turn);
      raise_to(Grade::figures);
    }
  }

  const rules::System& system_;
  const Course& a_;
  const Course& b_;
  std::vector<rules::Turn> turns_;
  Contrast contrast_;
};

}  // namespace

std::string to_string(Grade grade) {
  switch (grade) {
    case Grade::figures: return "figures";
    case Grade::fate: return "fate";
    case Grade::result: return "result";
    case Grade::nothing: break;
  }
  return "nothing";
}

Contrast contrast_of(const rules::System& system, const Course& a, const Course& b) {
  return Grader(system, a, b).contrast();
}

std::vector<rules::Turn> turns_of(const Course& a, const Course& b) {
  std::set<rules::Turn> turns;
  for (const Course* course : {&a, &b}) {
    for (const Course::TurnEnd& end : course->turns) turns.insert(end.turn);
  }
  return {turns.begin(), turns.end()};
}

bool results_differ(const rules::Battle& a, const rules::Battle& b) {
  if (a.result && b.result && a.result->winner != b.result->winner) return true;
  return rules::leading(a) != rules::leading(b);
}

}  // namespace adjutant::replay
