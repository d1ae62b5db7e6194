#include "rules/types.h"

#include <fmt/core.h>

#include "rules/concat.h"
#include "rules/text.h"

namespace adjutant::rules {

std::string to_string(const Value& value) {
  if (const int* number = std::get_if<int>(&value)) return std::to_string(*number);
  return std::get<std::string>(value);
}

std::string to_string(Distance distance) {
  const int inches = distance.hundredths / 100;
  const int fraction = distance.hundredths % 100;
  if (fraction == 0) return std::to_string(inches);
  if (fraction % 10 == 0) return fmt::format("{}.{}", inches, fraction / 10);
  return fmt::format("{}.{:02}", inches, fraction);
}

std::string to_string(const Cell& cell) {
  return concat({cell.chart, " chart, ", cell.row, cell.column.empty() ? "" : ", ", cell.column});
}

std::string field_name(const Cell& cell) {
  return concat({"chart.", cell.chart, ".", cell.row, cell.column.empty() ? "" : ".", cell.column});
}

std::string to_string(const Audience& audience) {
  switch (audience.kind) {
    case Audience::Kind::side: return "side:" + audience.name;
    case Audience::Kind::person: return "person:" + audience.name;
    case Audience::Kind::umpire: return "umpire";
    case Audience::Kind::everyone: break;
  }
  return "everyone";
}

Audience read_audience(std::string_view text) {
  if (text == "everyone") return {};  // nearly every stored event, so it is spared the copy
  const std::string word = lower(trim(text));
  if (word == "everyone" || word == "no") return {};
  if (word == "umpire" || word == "yes") return {Audience::Kind::umpire, ""};
  if (word.starts_with("person:")) return {Audience::Kind::person, word.substr(7)};
  return {Audience::Kind::side, word.starts_with("side:") ? word.substr(5) : word};
}

}  // namespace adjutant::rules
