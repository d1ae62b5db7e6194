// The sections of the story, in their order. Each gives no blocks at all if it has nothing to say.
#pragma once

#include <string>
#include <vector>

#include "replay/report/sections.h"
#include "replay/report/story/course.h"

namespace adjutant::replay::report {

// Who won, and at what cost.
Blocks result_section(const rules::Battle& battle);
// The umpire's own text, with a paragraph for each of its lines.
Blocks umpires_words(const std::string& text);
Blocks forces_section(const History& history, const ReportContext& context);
Blocks turns_section(const History& history, const Turns& turns, const Presentation& presentation,
                     const Images& images);
Blocks turning_points_section(const History& history, const Turns& turns, const Luck& luck);
Blocks disputes_section(const History& history, const std::vector<Ruling>& rulings);

}  // namespace adjutant::replay::report
