// The battle at a point in its play order, with what was outstanding then.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/history/history.h"

namespace adjutant::replay {

// The end of an action, a phase or a turn. With nothing given, the end of the game. A phase with no
// turn is in the last turn.
struct Point {
  std::optional<rules::Turn> turn;
  std::optional<std::string> phase;
  std::optional<std::string> action;  // an id or a label
};

inline constexpr std::size_t kMaxWarnedActions = 200;

struct Moment {
  ActionId at;  // the last action that has happened
  rules::Battle battle;
  // These are in play order.
  std::vector<ActionId> waiting;
  std::vector<ActionId> flagged;
  std::vector<ActionId> disputed;
  std::vector<ActionId> warned;  // the latest kMaxWarnedActions
};

// These throw not_found for a point that the history has not reached.
// The place of the last action that has happened by then.
Place locate(const History& history, const Point& point);
Moment moment_at(const History& history, const Point& point);
// The place after which an action goes.
Place place_before(const History& history, const Where& where);

}  // namespace adjutant::replay
