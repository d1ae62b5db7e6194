// The small values that every JSON reply is made of.
#pragma once

#include <string>
#include <vector>

#include "api/http/json_text.h"
#include "replay/history/event.h"

namespace adjutant::api {

using http::JsonText;

// "2025-03-01T19:30:00.250Z"
std::string format_time(replay::Time time);

JsonText values_json(const rules::Named<rules::Value>& values);
// Null for an empty text, and for no action.
JsonText text_or_null(const std::string& text);
JsonText id_json(replay::ActionId id);
JsonText ids_json(const std::vector<replay::ActionId>& ids);

JsonText die_json(rules::Die die);
JsonText cell_json(const rules::Cell& cell);
JsonText cell_json(const rules::Cell& cell, const rules::CellValue& value);
JsonText cells_json(const rules::Charts& cells);

// An enumerator's name, from a list in the enumerators' order.
template <class Names, class Enum>
const char* name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

// An array of what `render` makes of each item.
template <class Items, class Render>
JsonText array_of(const Items& items, Render render) {
  JsonText list = JsonText::array();
  for (const auto& item : items) list.push_back(render(item));
  return list;
}

}  // namespace adjutant::api
