// The charts, with the few cells that the author's tutorial quotes. The rest are the club's.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/fife_and_drum/fife_and_drum.h"
#include "rules/text.h"

namespace adjutant::rules::fife_and_drum {
namespace {

// A band is "8-10", "11+", or just its upper end.
std::string tidy_band(std::string_view text) {
  const bool open_ended = text.ends_with('+');
  std::vector<int> ends;
  for (const std::string& piece : split(text.substr(0, text.size() - (open_ended ? 1 : 0)), "-")) {
    ends.push_back(whole_number(piece).value_or(-1));
  }
  if (ends.empty() || ends.size() > (open_ended ? 1 : 2) || text.starts_with('-') ||
      ends.front() < 0 || ends.front() > ends.back()) {
    throw Error(
        "", fmt::format("{} is not a band of casualties, such as 8-10 or 11+", in_quotes(text)));
  }
  return join(ends, "-") + (open_ended ? "+" : "");
}

ChartType by_type_and_column(std::string name, std::string label,
                             std::vector<ChartType::Published> published) {
  return {std::move(name),
          std::move(label),
          "FD-3",
          field::choice("type", "Troop type", troop_types()),
          field::choice("column", "Column", columns()),
          need_field("need", "the number to roll at or under"),
          std::move(published)};
}

FieldType inches(std::string_view label) { return field::number("inches", label, 0, 200); }

}  // namespace

int band_limit(const Value& band) {
  if (const int* limit = std::get_if<int>(&band)) return *limit;
  const std::string_view text = std::get<std::string>(band);
  if (text.ends_with('+')) return kMaxNumber;
  return whole_number(trim(text.substr(text.rfind('-') + 1))).value();
}

std::vector<ChartType> charts() {
  return {
      {"move",
       "Movement",
       "FD-2",
       field::choice("type", "Troop type", troop_types()),
       field::choice("formation", "Formation", formations()),
       inches("inches a turn").such_as({8, 10, 12}),
       {{"regulars", "line", 10}, {"continentals", "line", 8}, {"militia", "line", 6}}},
      by_type_and_column("fire", "Fire", {{"regulars", "C", 5, "example-fire-cell"}}),
      by_type_and_column("melee", "Melee", {}),
      by_type_and_column("morale", "Morale", {{"continentals", "A", 8}, {"continentals", "B", 5}}),
      {"morale-bands",
       "Casualties for each morale column",
       "FD-21",
       field::choice("column", "Column", columns()),
       std::nullopt,
       field::text("band", "total casualties, such as 8-10").shaped_by(tidy_band).such_as({"8-10"}),
       {{"A", "", "1-4"}, {"B", "", "5-7"}}},
      {"gun-range",
       "Gun ranges",
       "FD-14",
       field::word("gun", "Gun").such_as({"3-pounder", "6-pounder", "9-pounder", "12-pounder"}),
       field::choice("range", "Range", {"short", "long"}),
       inches("inches").such_as({12, 36}),
       {{"12-pounder", "short", 12},
        {"12-pounder", "long", 48},
        {"6-pounder", "short", 10},
        {"6-pounder", "long", 36}}},
      {"shaken-penalty", "Penalties for being shaken", "FD-24",
       field::choice("roll", "Roll", {"fire", "melee", "morale"}), std::nullopt,
       field::number("penalty", "how much comes off the number needed", 0, 10)},
      {"rout", "Rout distance", "FD-24", field::choice("type", "Troop type", troop_types()),
       std::nullopt, inches("inches")},
  };
}

}  // namespace adjutant::rules::fife_and_drum
