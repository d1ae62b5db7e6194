// The battle at a point in its play order, with what was outstanding then.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/line.h"

namespace adjutant::replay {

// The end of an action, a phase or a turn. With nothing given, the end of the line. A phase with no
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
  std::vector<ActionId> waiting;
  std::vector<ActionId> flagged;
  std::vector<ActionId> disputed;
  std::vector<ActionId> warned;  // the latest kMaxWarnedActions
};

// Throws not_found for a point that the line has not reached.
ActionId locate(const Line& line, const Point& point);
Moment moment_at(const Line& line, const Point& point);

}  // namespace adjutant::replay
