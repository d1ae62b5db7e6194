// The project's own examples, for the tests that keep them true. Paths are from its root.
#pragma once

#include <string>

#include "rules/support/played.h"
#include "support/read_file.h"

namespace adjutant::rules {

using test_support::read_file;

// The text with the first `from` in it changed to `to`. Throws if there is none.
std::string replaced(std::string text, const std::string& from, const std::string& to);

// Plays a battle, and fails the test for each line that waits, warns or leaves dice unused.
Played play_cleanly(const std::string& notation);

}  // namespace adjutant::rules
