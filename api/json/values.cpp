#include "api/json/values.h"

#include <fmt/core.h>

#include <chrono>

namespace adjutant::api {

std::string format_time(replay::Time time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

JsonText values_json(const rules::Named<rules::Value>& values) {
  JsonText object = JsonText::object();
  for (const auto& [name, value] : values) object.add({{name, value}});
  return object;
}

JsonText text_or_null(const std::string& text) {
  return text.empty() ? JsonText() : JsonText(text);
}

JsonText id_json(replay::ActionId id) { return id ? JsonText(to_string(id)) : JsonText(); }

JsonText ids_json(const std::vector<replay::ActionId>& ids) { return array_of(ids, id_json); }

JsonText die_json(rules::Die die) {
  return JsonText::object({{"name", to_string(die)},
                           {"sides", die.sides},
                           {"average", die.average},
                           {"lowest", die.lowest()},
                           {"highest", die.highest()}});
}

JsonText cell_json(const rules::Cell& cell) {
  return JsonText::object({{"chart", cell.chart}, {"row", cell.row}, {"column", cell.column}});
}

JsonText cell_json(const rules::Cell& cell, const rules::CellValue& value) {
  JsonText object = cell_json(cell);
  object.add({{"value", value.value}, {"made_up", value.made_up}});
  return object;
}

JsonText cells_json(const rules::Charts& cells) {
  return array_of(cells, [](const auto& entry) { return cell_json(entry.first, entry.second); });
}

}  // namespace adjutant::api
