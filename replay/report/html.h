// The parts of the HTML writer. Markdown uses its pictures.
#pragma once

#include <string>
#include <string_view>

#include "replay/report/document.h"

namespace adjutant::replay::report {

// Safe between tags and inside a quoted attribute.
std::string html_text(std::string_view text);
std::string as_svg(const Chart& chart);
// It needs no style sheet. Over a backdrop, the page must have `backdrop_definition`.
std::string as_svg(const Map& map, bool over_backdrop);
std::string backdrop_definition(std::string_view jpeg);
std::string data_address(std::string_view media_type, std::string_view bytes);
std::string_view style_sheet();

// The style sheet has this many inks for a chart's lines: "ink0" and so on.
inline constexpr std::size_t kInks = 4;

}  // namespace adjutant::replay::report
