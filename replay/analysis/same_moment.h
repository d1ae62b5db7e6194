// Which two moments a comparison is about. A line that stops early is held against the other as
// that stood at the same point, or all that was played later would pass for a difference.
#pragma once

#include <optional>
#include <string>

#include "replay/history/history.h"

namespace adjutant::replay {

struct ComparedMoment {
  Place end;
  ActionId at;  // the action there
  Position head = 0;
  rules::Turn turn = 0;
};

struct ComparedMoments {
  ComparedMoment a;
  ComparedMoment b;
  std::string text;    // "at the end of turn 3"
  bool whole = false;  // both are the ends of their lines
};

// With a turn, no later than its end. Throws not_found if neither line has reached it.
ComparedMoments same_moment(const History& a, const History& b, std::optional<rules::Turn> turn);

// Whether anything but a chart cell was entered after this action.
bool played_on_after(const History& history, ActionId id);

}  // namespace adjutant::replay
