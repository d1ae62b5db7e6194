#include "api/json/values.h"

#include <fmt/core.h>

#include <chrono>

#include "api/json/object.h"

namespace adjutant::api {

std::string spell_time(journal::Time time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

Json value_json(const rules::Value& value) {
  return std::visit([](const auto& plain) { return Json(plain); }, value);
}

Json values_json(const rules::Named<rules::Value>& values) {
  Json object = Json::object();
  for (const auto& [name, value] : values) object[name] = value_json(value);
  return object;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json id_json(replay::ActionId id) { return id ? Json(spell(id)) : Json(); }

Json ids_json(const std::vector<replay::ActionId>& ids) { return list_json(ids, id_json); }

Json die_json(rules::Die die) {
  return object_of({{"name", spell(die)},
                    {"sides", die.sides},
                    {"average", die.average},
                    {"lowest", die.lowest()},
                    {"highest", die.highest()}});
}

Json cell_json(const rules::Cell& cell) {
  return object_of({{"chart", cell.chart}, {"row", cell.row}, {"column", cell.column}});
}

Json cell_json(const rules::Cell& cell, const rules::CellValue& value) {
  Json object = cell_json(cell);
  add_to(object, {{"value", value_json(value.value)}, {"made_up", value.made_up}});
  return object;
}

Json cells_json(const rules::Charts& cells) {
  return list_json(cells, [](const auto& entry) { return cell_json(entry.first, entry.second); });
}

}  // namespace adjutant::api
