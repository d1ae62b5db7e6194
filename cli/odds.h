// What the commands that give an action's odds share.
#pragma once

#include <string>
#include <string_view>

#include "replay/analysis/odds.h"

namespace adjutant::cli {

// Throws unless the notation is just one action. `flag` is the option that gave it.
rules::Action only_action(const rules::System& system, const std::string& notation,
                          std::string_view flag);
void print_odds(const replay::Prospects& odds);

}  // namespace adjutant::cli
