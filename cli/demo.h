// The example battles, and the campaign, that are built into the program.
#pragma once

#include "club/club.h"

namespace adjutant::cli {

// Adds those that the club does not have yet.
void load_demo(club::Club& club);

}  // namespace adjutant::cli
