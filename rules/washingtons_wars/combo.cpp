// Combo numbers, each a set of totals on two dice, and the combat chart that uses them.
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
constexpr int kMostHits = 1'000;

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
  for (const std::string& piece : split(text, ",; ")) {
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

std::string spell_totals(const Faces& totals) {
  return totals.none() ? "none" : join(listed(totals), ",");
}

std::string tidy_totals(std::string_view text) { return spell_totals(read_totals(text)); }

// WW-19: in both published rows, the number is its chances in 36.
std::optional<std::string> doubt_row(const Cell& cell, const Value& value) {
  int chances = 0;
  for (const int total : listed(read_totals(spell(value)))) chances += chances_of(total);
  if (whole_number(cell.row) == chances) return std::nullopt;
  return fmt::format("Combo {0} may be mistyped: these totals have {1} chances in 36, not {0}",
                     cell.row, chances);
}

// Totals with the row's chances. Taking the likeliest that still fits reaches every number to 36.
std::optional<Value> stand_in_row(const Battle& battle, const Cell& cell) {
  if (battle.option("combo-chances") != "in-36") return std::nullopt;
  int wanted = whole_number(cell.row).value_or(0);
  Faces totals;
  for (const int total : {7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12}) {
    if (chances_of(total) > wanted) continue;
    wanted -= chances_of(total);
    totals |= exactly(total);
  }
  return spell_totals(totals);
}

struct CombatCell {
  int hits = 0;
  int combo = 0;  // none if 0
};

// "3", "3/4", or with a dash or nothing for no certain hits.
CombatCell read_combat_cell(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string_view certain = trim(text.substr(0, slash));
  const bool has_combo = slash != std::string_view::npos;
  const bool blank = certain == "-" || (certain.empty() && has_combo);
  const int hits = blank ? 0 : whole_number(certain).value_or(-1);
  const int combo = has_combo ? whole_number(trim(text.substr(slash + 1))).value_or(-1) : 0;
  if (hits < 0 || hits > kMostHits || combo < 0 || combo > kCombinations) {
    throw Error("", fmt::format("{} is not hits and perhaps a combo number, such as 2 or 3/4",
                                in_quotes(text)));
  }
  return {hits, combo};
}

std::string tidy_combat_cell(std::string_view text) {
  const CombatCell cell = read_combat_cell(text);
  return cell.combo > 0 ? fmt::format("{}/{}", cell.hits, cell.combo) : std::to_string(cell.hits);
}

std::string labelled(const std::string& who, const char* label) {
  if (who.empty()) return label;
  return fmt::format("{} ({})", label, who.substr(0, who.size() - 1));
}

}  // namespace

Die single_die(const Battle& battle) {
  return {whole_number(battle.option("die").substr(1)).value_or(kD6.sides)};
}

bool comes_up(const Cell& totals, std::string_view step, Table& table) {
  const Faces wanted = read_totals(spell(table.cell(totals)));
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

ChartType combat_chart() {
  return {"combat",
          "Combat",
          "WW-18",
          field::number("points", "Combat points", 1, kMaxNumber).such_as({8, 12, 16, 20}),
          field::number("die", "Modified die", -kMaxNumber, kMaxNumber).such_as({1, 2, 3, 4, 5, 6}),
          field::text("hits", "hits and any combo number, such as 3/4")
              .shaped_by(tidy_combat_cell)
              .such_as({"0/12", "1", "2/12", "3/4"}),
          {{"16", "4", "3/4"}}};
}

// WW-18, WW-19
int score_hits(const Battle& battle, const std::string& who, int points, int modifier,
               Table& table) {
  if (points <= 0) return 0;
  const int face = table.roll(who + "attack", single_die(battle));
  const int column =
      table.rule(who + "column", Sum{face, "the die", "WW-18"}.add(modifier, "modifiers", "WW-18"));
  const Cell place{"combat", std::to_string(points), std::to_string(column)};
  const CombatCell cell = read_combat_cell(spell(table.cell(place)));
  Sum hits{cell.hits, spell(place), "WW-18"};
  if (cell.combo > 0) {
    const bool made = combo_comes_up(cell.combo, who + "combo", table);
    hits.add(made ? 1 : 0, fmt::format("combo {} {}", cell.combo, made ? "made" : "missed"),
             "WW-19");
  }
  return table.rule(who + "hits", hits);
}

void describe_scoring(ActionType& type, const std::string& who, const std::string& rolled_for) {
  type.calculations.insert(
      type.calculations.end(),
      {field::number(who + "points", labelled(who, "Combat points"), 0, kMaxNumber),
       field::number(who + "modifier", labelled(who, "Modifiers"), -100, 100),
       field::number(who + "column", labelled(who, "Modified die"), -100, 100),
       field::number(who + "hits", labelled(who, "Hits scored"), 0, kMostHits)});
  type.steps.push_back(
      {.name = who + "attack", .label = labelled(who, "Attack die"), .rolled_for = rolled_for});
  type.steps.push_back({.name = who + "combo",
                        .label = labelled(who, "Combo dice"),
                        .die = kD6,
                        .rolled_for = rolled_for});
  type.outcomes.push_back(field::number(who + "losses", labelled(who, "Hits taken"), 0, kMaxFigures)
                              .such_as({0, 1, 2, 3}));
}

}  // namespace adjutant::rules::washingtons_wars
