// A battle from a file as a one-file replay.
#pragma once

#include <string>

#include "cli/battles.h"

namespace adjutant::cli {

// It holds all that the file does, secrets included.
std::string replay_of(LoggedBattle battle);

}  // namespace adjutant::cli
