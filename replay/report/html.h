// The parts of the HTML writer.
#pragma once

#include <string>
#include <string_view>

#include "replay/report/document.h"

namespace adjutant::replay::report {

// Safe between tags and inside a quoted attribute.
std::string html_text(std::string_view text);
std::string as_svg(const Chart& chart);
std::string_view style_sheet();

// The style sheet has this many inks for a chart's lines: "ink0" and so on.
inline constexpr std::size_t kInks = 4;

}  // namespace adjutant::replay::report
