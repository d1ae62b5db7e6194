// A small campaign that the program plays against itself, for the demo.
#pragma once

#include "club/club.h"

namespace adjutant::cli {

// Does nothing if the club has been given it before.
void load_demo_campaign(club::Club& club);

}  // namespace adjutant::cli
