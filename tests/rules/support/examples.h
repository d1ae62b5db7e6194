// The project's own examples, for the tests that keep them true. Paths are from its root.
#pragma once

#include <string>

#include "rules/support/played.h"

namespace adjutant::rules {

// The bytes of a file. Throws if it cannot be read.
std::string contents(const std::string& path);

// The text with the first `from` in it changed to `to`. Throws if there is none.
std::string replaced(std::string text, const std::string& from, const std::string& to);

// Plays a battle, and fails the test for each line that waits, warns or leaves dice unused.
Played play_cleanly(const std::string& notation);

}  // namespace adjutant::rules
