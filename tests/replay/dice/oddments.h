// A made-up system with one action for each way of throwing dice. Each result is the losses of the
// unit `b`, which has 200 figures.
#pragma once

#include <string>

#include "replay/history/draft.h"

namespace adjutant::replay {

// After its first turn has begun. The server's dice are seeded.
Draft oddments(const std::string& notation = "");

}  // namespace adjutant::replay
