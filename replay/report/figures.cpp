// The sections of figures: strength and luck.
#include <fmt/core.h>

#include <algorithm>

#include "replay/report/sections.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

std::string tenths(double worth) {
  const std::string text = format_signed(worth);
  return text.starts_with('+') ? text.substr(1) : text;
}

// A line and a column for each side.
Chart chart_for(const rules::Battle& battle, std::string caption, std::string_view quantity) {
  Chart chart{.caption = std::move(caption), .table = {{{"After turn", true}}}};
  for (const rules::Side& side : battle.sides) {
    chart.series.push_back({side.name});
    chart.table.columns.push_back({fmt::format("{}{}", side.name, quantity), true});
  }
  return chart;
}

// How far through the battle the action came, if each turn's actions were evenly spaced.
double turns_gone(const Strengths& strengths, const StrengthPoint& point) {
  // The record may begin at any turn, and has every turn from there on.
  const std::size_t end = point.turn - strengths.by_turn.at(1).turn + 1;
  const double first = strengths.by_turn.at(end - 1).place.number;
  const double last = strengths.by_turn.at(end).place.number;
  return point.turn - 1 + (point.place.number - first) / (last + 1 - first);
}

Chart luck_chart(const rules::Battle& battle, const std::vector<TurnLuck>& turns,
                 std::string caption) {
  Chart chart = chart_for(battle, std::move(caption), " luck so far");
  std::vector<SideLuck> so_far(battle.sides.size());
  // Two sides share one spread, and each one's luck is the other's, turned over.
  const bool banded = so_far.size() == 2;
  if (banded) chart.band_caption = " Two battles in three would be inside the shaded band.";
  const auto plot = [&](double turn) {
    for (std::size_t side = 0; side < so_far.size(); ++side) {
      chart.series[side].points.push_back({turn, so_far[side].luck()});
    }
    if (banded) chart.band.push_back({turn, so_far.front().spread()});
  };
  plot(battle.first_turn - 1);
  for (const TurnLuck& turn : turns) {
    std::vector<std::string>& row = chart.table.rows.emplace_back(1, std::to_string(turn.turn));
    for (std::size_t side = 0; side < so_far.size(); ++side) {
      so_far[side] += turn.sides[side];
      row.push_back(format_signed(so_far[side].luck()));
    }
    plot(std::max(turn.turn, battle.first_turn - 1));
  }
  return chart;
}

}  // namespace

Blocks strength_chart(const rules::Battle& battle, const Strengths& strengths) {
  if (battle.turn == 0 || battle.units.empty()) return {};
  Chart chart = chart_for(battle, "Figures on the table, turn by turn.", "");
  chart.stepped = true;
  const auto plot = [&](double turn, const StrengthPoint& point) {
    for (std::size_t side = 0; side < point.sides.size(); ++side) {
      chart.series[side].points.push_back({turn, static_cast<double>(point.sides[side].figures)});
    }
  };
  plot(battle.first_turn - 1, strengths.by_turn.front());
  for (const StrengthPoint& point : strengths.by_action) plot(turns_gone(strengths, point), point);
  plot(battle.turn, strengths.by_turn.back());

  for (const StrengthPoint& point : strengths.by_turn) {
    std::vector<std::string>& row = chart.table.rows.emplace_back(1, std::to_string(point.turn));
    for (const Strength& side : point.sides) row.push_back(std::to_string(side.figures));
  }
  return {std::move(chart)};
}

Blocks luck_section(const History& history, const Luck& luck) {
  if (luck.verdict.kind == LuckVerdict::Kind::none) return {};
  Table table{{{"Side"},
               {"Dealt", true},
               {"Expected", true},
               {"Taken", true},
               {"Expected", true},
               {"Luck", true},
               {"Spread", true}}};
  for (std::size_t side = 0; side < luck.sides.size(); ++side) {
    const SideLuck& side_luck = luck.sides[side];
    table.rows.push_back({history.battle().sides[side].name, tenths(side_luck.dealt.actual),
                          tenths(side_luck.dealt.expected), tenths(side_luck.taken.actual),
                          tenths(side_luck.taken.expected), format_signed(side_luck.luck()),
                          tenths(side_luck.spread())});
  }
  const std::string measure =
      "All in worth: a unit's figures, counted at three quarters if it is shaken or the like, and "
      "at one quarter if it is in flight. ";
  return {Heading{2, "The fortune of war"}, Paragraph{luck.verdict.text},
          luck_chart(history.battle(), luck.turns, "Luck so far."), std::move(table),
          Paragraph{measure + to_string(luck.weighed), Paragraph::Tone::aside}};
}

Blocks simulated_luck_section(const MemoizedHistory& history) {
  const std::vector<TurnLuck> turns = simulated_luck_of(history);
  if (turns.empty()) return {};
  return {
      Heading{2, "The simulated dice"},
      luck_chart(history->battle(), turns, "How the simulated dice ran, which is nobody's luck.")};
}

Blocks luckiest_rolls_section(const History& history, const Luck& luck) {
  if (luck.turning_points.empty()) return {};
  List list{.ranked = true};
  for (const TurningPoint& point : luck.turning_points) {
    Item& item = list.items.emplace_back(Item{turn_name(point.turn) + ".", point.text});
    if (!point.results.empty()) item.details.push_back(rules::join(point.results, "; "));
    item.details.push_back("The dice were " + format_swing(point, history.battle()));
  }
  return {Heading{2, "The luckiest rolls"}, std::move(list)};
}

}  // namespace adjutant::replay::report
