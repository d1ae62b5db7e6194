// What a what-if is judged against.
#pragma once

#include <optional>

#include "replay/line.h"

namespace adjutant::replay {

struct Branch;

// What happened on the parent after a what-if was made is no difference of the what-if's making. So
// one that has not been played on is held against its parent as that stood at the fork. This is
// that position in the parent's log, or none if the parent is to be taken as it is at `head`.
std::optional<Position> baseline_of(const Branch& fork, const Line& supposed, Position head);

}  // namespace adjutant::replay
