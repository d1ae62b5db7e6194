// The example battles that are built into the program.
#pragma once

#include "replay/club/club.h"

namespace adjutant::cli {

// Adds those that the club does not have yet.
void load_demo(replay::Club& club);

}  // namespace adjutant::cli
