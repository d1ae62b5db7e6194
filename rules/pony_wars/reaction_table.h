// The reaction table (PW-7) and the meaning of its letters (PW-8).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules::pony_wars {

struct Response {
  std::string_view code;
  std::string_view text;  // follows the unit's name
  const char* status = kGood;
  bool leaves_melee = false;
};

// The one or two responses that a cell such as "A", "KO" or "FL" holds. Throws Error for others.
std::vector<Response> responses(std::string_view cell);

std::vector<std::string> situations();
FieldType reaction_field(std::string_view name, std::string_view label);
ChartType reaction_chart();
// Whether the published cell is only a likely reconstruction.
bool is_probable(const Cell& cell);

}  // namespace adjutant::rules::pony_wars
