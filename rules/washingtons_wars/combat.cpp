// The combat chart, on which both fire and melee score their hits.
#include <fmt/core.h>

#include <cstdint>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

namespace adjutant::rules::washingtons_wars {
namespace {

constexpr int kMostHits = 1'000;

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
  const std::string die = battle.option("die");
  return {whole_number(std::string_view(die).substr(1)).value_or(kD6.sides)};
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

std::string Scorer::name(std::string_view of) const {
  return concat({side, of, unit ? "-" : "", unit.text});
}

Sum points_at(const Battle& battle, Figures figures, const Sum& percent, const Table& table) {
  const int rounding = battle.option_is("range-rounding", "up") ? 99 : 0;
  const std::int64_t left = (std::int64_t{figures} * percent.total() + rounding) / 100;
  return Sum{figures, "one for each figure", "WW-16"}.add(
      static_cast<int>(left) - figures, table.words("{}: {}%", percent.reason(), percent.total()),
      "WW-16");
}

// WW-18, WW-19
int score_hits(const Battle& battle, const Scorer& scorer, int points, int modifier, Table& table) {
  if (points <= 0) return 0;
  const int face = table.roll(scorer.name("attack"), single_die(battle));
  const int column = table.rule(scorer.name("column"),
                                Sum{face, "the die", "WW-18"}.add(modifier, "modifiers", "WW-18"));
  const Cell place{"combat", std::to_string(points), std::to_string(column)};
  const CombatCell cell = read_combat_cell(to_string(table.cell(place)));
  Sum hits{cell.hits, table.wants_working() ? cell_in_words(place) : "", "WW-18"};
  if (cell.combo > 0) {
    const bool made = combo_comes_up(cell.combo, scorer.name("combo"), table);
    hits.add(made ? 1 : 0, table.words("combo {} {}", cell.combo, made ? "made" : "missed"),
             "WW-19");
  }
  return table.rule(scorer.name("hits"), hits);
}

void describe_scoring(ActionType& type, const std::string& who, const std::string& rolled_for) {
  const bool several = !who.empty();
  for (const FieldType& value :
       {field::number(who + "points", labelled(who, "Combat points"), 0, kMaxNumber),
        field::number(who + "modifier", labelled(who, "Modifiers"), -100, 100),
        field::number(who + "column", labelled(who, "Modified die"), -100, 100),
        field::number(who + "hits", labelled(who, "Hits scored"), 0, kMostHits)}) {
    type.calculations.push_back(several ? value.for_each() : value);
  }
  type.steps.push_back({.name = who + "attack",
                        .label = labelled(who, "Attack die"),
                        .rolled_for = rolled_for,
                        .family = several});
  type.steps.push_back({.name = who + "combo",
                        .label = labelled(who, "Combo dice"),
                        .die = kD6,
                        .rolled_for = rolled_for,
                        .family = several});
  type.outcomes.push_back(field::number(who + "losses", labelled(who, "Hits taken"), 0, kMaxFigures)
                              .such_as({0, 1, 2, 3}));
}

}  // namespace adjutant::rules::washingtons_wars
