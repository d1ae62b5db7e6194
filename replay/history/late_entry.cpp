#include "replay/history/late_entry.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "replay/history/rerun.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// Consecutive actions in one phase of a turn. A turn may come back to a phase, as when each side
// moves and fires in turn.
struct PhaseRun {
  std::string phase;
  bool ended = false;  // the game had been declared over
  Place first;         // the action that began it
  Place last;
};
using PhaseRuns = std::vector<PhaseRun>;
using PhaseRunAt = PhaseRuns::const_iterator;

PhaseRuns phase_runs_of(const History& history, rules::Turn turn) {
  PhaseRuns runs;
  const auto add = [&](Place place, const rules::Battle& after) {
    if (after.turn != turn) return after.turn < turn;
    const bool ended = after.result.has_value();
    if (runs.empty() || runs.back().phase != after.phase || runs.back().ended != ended) {
      runs.push_back({after.phase, ended, place, place});
    }
    runs.back().last = place;
    return true;
  };
  history.walk_battle(history.shortly_before(turn), [&](Place place, const rules::Battle& before) {
    return add(place.previous(), before);
  });
  add(history.last_place(), history.battle());
  return runs;
}

// The run after which a phase would begin: the last from `run` on that the sequence puts before it.
PhaseRunAt last_run_before(const std::string& phase, PhaseRunAt run, PhaseRunAt end,
                           const std::vector<std::string>& sequence) {
  const auto named = std::find(sequence.begin(), sequence.end(), phase);
  const auto comes_later = [&](const PhaseRun& next) {
    return next.ended || std::find(sequence.begin(), named, next.phase) == named;
  };
  return std::prev(std::find_if(std::next(run), end, comes_later));
}

PhaseRunAt run_played_in(const History& history, const PhaseRuns& runs, const PlayedIn& played,
                         const std::vector<std::string>& sequence) {
  const std::string phase = rules::lower(played.phase);
  const auto in_phase = [&](const PhaseRun& run) { return phase.empty() || run.phase == phase; };
  if (played.after && played.after <= history.newest() && !phase.empty()) {
    const Place seen = history.place_of(played.after);
    const auto holding = std::find_if(runs.begin(), runs.end(), [&](const PhaseRun& run) {
      return in_phase(run) && run.first <= seen && seen <= run.last;
    });
    if (holding != runs.end()) return holding;
  }
  const auto latest = std::find_if(
      runs.rbegin(), runs.rend(), [&](const PhaseRun& run) { return in_phase(run) && !run.ended; });
  if (latest != runs.rend()) return std::prev(latest.base());
  return last_run_before(phase, runs.begin(), runs.end(), sequence);
}

std::string phase_begun_by(const rules::Action& action, const std::string& from,
                           const std::vector<std::string>& sequence) {
  if (const rules::Value* name = rules::find(action.facts, "name")) {
    return rules::lower(rules::to_string(*name));
  }
  const auto now = std::find(sequence.begin(), sequence.end(), from);
  const auto next = now == sequence.end() ? sequence.begin() : std::next(now);
  return next == sequence.end() ? "" : *next;
}

// The latest entry of the same cell after `since`, if it has the same value.
ActionId same_cell_since(const History& history, const rules::Action& chart, Place since) {
  for (Place place = history.last_place(); place > since; place = place.previous()) {
    const ActionRecord& other = history.load(place);
    const auto same = [&](const char* fact) { return same_fact(chart, other.action, fact); };
    if (cell_entered(other) != nullptr && same("name") && same("row") && same("column")) {
      return same("value") ? other.id : ActionId{};
    }
  }
  return {};
}

}  // namespace

Landing landing_of(const History& history, const rules::Action& action, const PlayedIn& played) {
  const Place last = history.last_place();
  const bool up_to_date = played.after == history.id_at(last) &&
                          played.turn == history.battle().turn &&
                          played.phase == history.battle().phase;
  if (up_to_date || action.is(rules::Verb::end) || action.is(rules::Verb::resume)) return {last};
  const PhaseRuns runs = phase_runs_of(history, played.turn);
  if (runs.empty()) return {last};

  if (action.is(rules::Verb::turn)) {
    const Place end = runs.back().last;
    return {last, end < last ? history.id_at(end.next()) : ActionId{}};
  }
  const std::vector<std::string> sequence =
      history.system().phases(history.after(runs.back().last));
  const auto run = run_played_in(history, runs, played, sequence);
  if (action.is(rules::Verb::chart)) {
    if (const ActionId same = same_cell_since(history, action, run->first)) return {last, same};
  }
  if (!action.is(rules::Verb::phase)) return {run->last};

  const std::string phase = phase_begun_by(action, run->phase, sequence);
  const auto begun = std::adjacent_find(run, runs.end(), [&](const auto& one, const auto& next) {
    return one.phase != phase && next.phase == phase;
  });
  if (begun != runs.end()) return {last, history.id_at(std::next(begun)->first)};
  return {last_run_before(phase, run, runs.end(), sequence)->last};
}

}  // namespace adjutant::replay
