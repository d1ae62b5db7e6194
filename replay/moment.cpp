#include "replay/moment.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// Calls `visit` with each point of the turn: the action that ends there, and the phase it is in.
void walk_turn(const Line& line, rules::Turn turn,
               const std::function<void(ActionId, const std::string&)>& visit) {
  line.walk_battle(line.shortly_before(turn), [&](ActionId id, const rules::Battle& before) {
    if (before.turn == turn) visit({id.number - 1}, before.phase);
    return before.turn <= turn;
  });
  if (line.battle().turn == turn) visit(line.last(), line.battle().phase);
}

std::vector<ActionId> up_to(const std::set<ActionId>& ids, ActionId last) {
  return {ids.begin(), ids.upper_bound(last)};
}

}  // namespace

ActionId locate(const Line& line, const Point& point) {
  if (point.action) {
    if (point.turn || point.phase)
      throw rules::Error("at", "give an action, or a turn and phase, not both");
    return rules::same_word(*point.action, "a0") ? ActionId{} : line.find(*point.action).id;
  }
  if (!point.turn && !point.phase) return line.last();

  const rules::Turn turn = point.turn.value_or(line.battle().turn);
  if (turn < 0 || turn > line.battle().turn) {
    throw Error(Error::Kind::not_found,
                fmt::format("there is no turn {}; the last is turn {}", turn, line.battle().turn));
  }
  std::optional<ActionId> end;
  std::vector<std::string> phases;
  walk_turn(line, turn, [&](ActionId id, const std::string& phase) {
    if (!point.phase || rules::same_word(*point.phase, phase)) end = id;
    if (phases.empty() || phases.back() != phase) phases.push_back(phase);
  });
  if (end) return *end;
  throw Error(
      Error::Kind::not_found,
      fmt::format("turn {}: {}", turn, rules::unknown("phase", point.phase.value_or(""), phases)));
}

Moment moment_at(const Line& line, const Point& point) {
  const ActionId at = locate(line, point);
  return {at,
          line.after(at),
          up_to(line.waiting(), at),
          up_to(line.flagged(), at),
          up_to(line.disputed(), at),
          line.warned(at, kMaxWarnedActions)};
}

}  // namespace adjutant::replay
