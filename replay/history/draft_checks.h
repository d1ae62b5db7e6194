// Checks on what people state about an action that need no history. They throw rules::Error.
#pragma once

#include <string>

#include "rules/system.h"

namespace adjutant::replay {

// The text of a field such as `why`, within the limits that notation has.
std::string checked_text(const char* name, const std::string& text);

// An action that is built up in pieces has the limits of one that is entered whole. Past them, the
// game's export could not be imported.
void check_whole(const rules::System& system, const rules::Action& action);

}  // namespace adjutant::replay
