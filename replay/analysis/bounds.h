// All that could have become of the units, where only a count was recorded and its pool has
// changed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/analysis/sensitivity.h"

namespace adjutant::replay {

struct UnitBounds {
  rules::UnitId id;
  std::string name;
  rules::Bounds figures;
  std::vector<std::string> statuses;
  rules::Named<rules::Bounds> counters;
};
// "17 to 18, good or shaken"
std::string to_string(const UnitBounds& bounds);

struct BoundsFound {
  std::vector<UnitBounds> units;  // those that differ from the other line in some run
  bool any_differs = false;
  // If not, the runs were the lowest counts, the highest, and a sample of the rest.
  bool every_count_tried = true;
  std::optional<rules::Prompt> lacked;  // the first decision or chart cell that any run lacked
};

// Tries every way in which the unknown counts and missing dice could have fallen, in at most
// `most_runs` runs.
BoundsFound find_bounds(const SensitivityRun& line, const rules::Battle& other, int most_runs);

}  // namespace adjutant::replay
