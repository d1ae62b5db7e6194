// What the events about one action do to its Play.
#pragma once

#include "replay/line.h"

namespace adjutant::replay {

// `inherited` says that a what-if took the action over from its parent.
void fold(Play& play, Logged logged, bool inherited);

// Leaves the play without effect.
void strike(Play& play, Standing standing, std::string reason);

}  // namespace adjutant::replay
