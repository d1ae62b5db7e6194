// The sections of a report. Each gives no blocks at all if it has nothing to say.
#pragma once

#include <string>
#include <vector>

#include "replay/luck/luck.h"
#include "replay/report/report.h"

namespace adjutant::replay::report {

using Blocks = std::vector<Block>;

Blocks forces_section(const Line& line);
Blocks strength_section(const Line& line);
Blocks luck_section(const Line& line, const Luck& luck);
Blocks simulated_luck_section(const Line& line);
Blocks turning_points_section(const Line& line, const Luck& luck);
Blocks account_section(const Line& line);
Blocks stories_section(const Line& line);
Blocks rulings_section(const Line& line, const std::vector<Alternative>& alternatives);

// "Turn 3", or "Before the first turn".
std::string turn_name(rules::Turn turn);

}  // namespace adjutant::replay::report
