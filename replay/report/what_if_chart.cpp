// A what-if beside the battle as played: each side's strength in both, and where they differ.
#include <fmt/core.h>

#include "replay/report/sections.h"

namespace adjutant::replay::report {

Blocks what_if_chart(const std::string& title, const Comparison& comparison) {
  Chart chart{
      .caption =
          "Figures still in the fight at the end of each turn. A routed unit counts for none.",
      .table = {{{"After turn", true}}}};
  for (const SideComparison& side : comparison.sides) {
    for (const char* line : {"as played", "what if"}) {
      chart.series.push_back({fmt::format("{}, {}", side.name, line)});
      chart.table.columns.push_back({chart.series.back().name, true});
    }
  }
  for (const TurnStrength& turn : comparison.strength) {
    std::vector<std::string>& row = chart.table.rows.emplace_back(1, std::to_string(turn.turn));
    // The record may begin at any turn, and the setting up is drawn just before that one.
    const bool setting_up = turn.turn == 0 && comparison.strength.size() > 1;
    const double at = setting_up ? comparison.strength[1].turn - 1 : turn.turn;
    auto series = chart.series.begin();
    for (std::size_t side = 0; side < turn.a.size(); ++side) {
      for (const rules::Figures figures : {turn.a[side], turn.b[side]}) {
        series++->points.push_back({at, static_cast<double>(figures)});
        row.push_back(std::to_string(figures));
      }
    }
  }

  const rules::Turn parts = comparison.parts.value();
  chart.marks.push_back({parts > 0 ? parts - 1.0 : 0, "Part"});
  std::string text = parts > 0 ? fmt::format("The lines part in turn {}", parts)
                               : "The lines part before the first turn";
  if (comparison.rejoins) {
    chart.marks.push_back({static_cast<double>(*comparison.rejoins), "Rejoin"});
    text += fmt::format(", and are the same again by the end of turn {}.", *comparison.rejoins);
  } else {
    text += ", and do not rejoin.";
  }
  if (comparison.guessed) text += " The what-if is a typical one of those that were simulated.";
  return {Heading{3, title}, std::move(chart), Paragraph{text, Paragraph::Tone::aside}};
}

}  // namespace adjutant::replay::report
