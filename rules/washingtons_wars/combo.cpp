// Combo numbers, each a set of totals on two dice.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kLowestTotal = 2;
constexpr int kHighestTotal = 12;

int chances_of(int total) { return 6 - std::abs(total - 7); }

// "2,4,5,9", "2-5,12" or "none".
Faces read_totals(std::string_view text) {
  Faces totals;
  if (same_word(text, "none")) return totals;
  const auto refuse = [&] {
    return Error("",
                 fmt::format("{} is not a list of totals from 2 to 12, such as 2,4,5,9, or none",
                             in_quotes(text)));
  };
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view piece = take_piece(rest, ",; ");
    if (piece.empty()) continue;
    const std::size_t dash = piece.find('-');
    const int low = whole_number(piece.substr(0, dash)).value_or(0);
    const int high =
        dash == std::string::npos ? low : whole_number(piece.substr(dash + 1)).value_or(0);
    if (low < kLowestTotal || high > kHighestTotal || low > high) throw refuse();
    totals |= between(low, high);
  }
  if (totals.none()) throw refuse();
  return totals;
}

std::string format_totals(const Faces& totals) {
  return totals.none() ? "none" : join(listed(totals), ",");
}

std::string tidy_totals(std::string_view text) { return format_totals(read_totals(text)); }

// WW-19: in both published rows, the number is its chances in 36.
std::optional<std::string> doubt_row(const Cell& cell, const Value& value) {
  int chances = 0;
  for (const int total : listed(read_totals(to_string(value)))) chances += chances_of(total);
  if (whole_number(cell.row) == chances) return std::nullopt;
  return fmt::format("Combo {0} may be mistyped: these totals have {1} chances in 36, not {0}",
                     cell.row, chances);
}

// Totals with the row's chances. Taking the likeliest that still fits reaches every number to 36.
std::optional<Value> stand_in_row(const Battle& battle, const Cell& cell) {
  if (!battle.option_is("combo-chances", "in-36")) return std::nullopt;
  int wanted = whole_number(cell.row).value_or(0);
  Faces totals;
  for (const int total : {7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12}) {
    if (chances_of(total) > wanted) continue;
    wanted -= chances_of(total);
    totals |= exactly(total);
  }
  return format_totals(totals);
}

}  // namespace

bool comes_up(const Cell& totals, std::string_view step, Table& table) {
  const Faces wanted = read_totals(to_string(table.cell(totals)));
  return wanted[table.total(step, 2, kD6)];
}

bool combo_comes_up(int number, std::string_view step, Table& table) {
  return comes_up({"combo", std::to_string(std::clamp(number, 0, kCombinations))}, step, table);
}

FieldType totals_field() {
  return field::text("totals", "the totals of two dice, such as 2,4,5,9").shaped_by(tidy_totals);
}

ChartType combo_chart() {
  return {.name = "combo",
          .label = "Combo numbers",
          .rule = "WW-19",
          .row = field::number("number", "Combo number", 0, kCombinations),
          .value = totals_field().such_as({"5", "2,4,5,9", "6,7"}),
          .published = {{"4", "", "5"}, {"12", "", "2,4,5,9"}},
          .doubt = doubt_row,
          .stand_in = stand_in_row};
}

}  // namespace adjutant::rules::washingtons_wars
