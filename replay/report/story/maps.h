// The map of each turn.
#pragma once

#include <map>

#include "replay/report/document.h"
#include "replay/report/story/course.h"

namespace adjutant::replay::report {

// A unit that was never placed stands in line with its side, in the same spot on every map.
class Maps {
 public:
  Maps(const rules::System& system, const Turns& turns, const Presentation& presentation);

  // As things stood at the end of the turn, with arrows for the attacks that told.
  [[nodiscard]] Map of(const TurnCourse& turn) const;
  [[nodiscard]] bool any_placed() const { return any_placed_; }

 private:
  void measure(const Turns& turns, const Backdrop& backdrop);
  void line_up(const rules::Battle& battle, bool table_is_known);

  const rules::System& system_;
  Map bare_;
  bool any_placed_ = false;
  std::map<rules::UnitId, Map::Piece> in_line_;
};

}  // namespace adjutant::replay::report
