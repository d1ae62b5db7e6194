// The date of a game.
#pragma once

#include <string>
#include <string_view>

namespace adjutant::rules {

// As 2026-03-14. The year must come first, since 03/04/2026 is one day in London and another in
// Boston.
std::string read_date(std::string_view typed);

}  // namespace adjutant::rules
