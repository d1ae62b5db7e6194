// A what-if as the question that a player would ask.
#pragma once

#include <string>

#include "replay/history/what_if.h"

namespace adjutant::replay {

// "33rd Foot fire on 1st Maryland: what if they had rolled 7 dice?", with one such sentence for
// each edit. It is empty if there are none. `supposed` is what the edits made of `played`.
std::string question_of(const History& played, const History& supposed, const WhatIf& what_if);

// Whether every action that the edits name or add is known to everyone, so that the question may
// be.
bool is_public(const History& played, const History& supposed, const WhatIf& what_if);

}  // namespace adjutant::replay
