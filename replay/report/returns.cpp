// The sections of figures: forces, strength, luck and turning points.
#include <fmt/core.h>

#include "replay/luck/strength.h"
#include "replay/report/sections.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

std::string tenths(double worth) {
  const std::string text = spell_signed(worth);
  return text.starts_with('+') ? text.substr(1) : text;
}

std::string leaders_of(const rules::Battle& battle, const rules::Side& side) {
  std::vector<std::string> names;
  for (const rules::Leader& leader : battle.leaders) {
    if (leader.side != side.id) continue;
    names.push_back(leader.name + (leader.killed ? " (killed)" : ""));
  }
  return rules::join(names, ", ");
}

Table return_of(const rules::Battle& battle, const rules::Side& side) {
  Table table{{{"Unit"}, {"Type"}, {"Fielded", true}, {"Lost", true}, {"Left", true}, {"State"}}};
  rules::Unit all{.name = "In all", .status = ""};
  const auto add_row = [&](const rules::Unit& unit) {
    table.rows.push_back({unit.name, unit.type, std::to_string(unit.full_strength()),
                          std::to_string(unit.casualties), std::to_string(unit.figures),
                          unit.status == rules::kGood ? "in good order" : unit.status});
  };
  for (const rules::Unit& unit : battle.units) {
    if (unit.side != side.id) continue;
    add_row(unit);
    all.figures += unit.figures;
    all.casualties += unit.casualties;
  }
  if (table.rows.size() > 1) add_row(all);
  return table;
}

// A line and a column for each side.
Chart chart_for(const rules::Battle& battle, std::string caption, std::string_view quantity) {
  Chart chart{.caption = std::move(caption), .table = {{{"After turn", true}}}};
  for (const rules::Side& side : battle.sides) {
    chart.series.push_back({side.name});
    chart.table.columns.push_back({fmt::format("{} {}", side.name, quantity), true});
  }
  return chart;
}

// How far through the battle the action came, if each turn's actions were evenly spaced.
double turns_gone(const Strengths& strengths, const Muster& muster) {
  const double first = strengths.by_turn.at(muster.turn - 1).after.number;
  const double last = strengths.by_turn.at(muster.turn).after.number;
  return muster.turn - 1 + (muster.after.number - first) / (last + 1 - first);
}

Chart luck_chart(const rules::Battle& battle, const std::vector<TurnLuck>& turns,
                 std::string caption) {
  Chart chart = chart_for(battle, std::move(caption), "luck so far");
  std::vector<Fortune> so_far(battle.sides.size());
  // Two sides share one spread, and each one's luck is the other's, turned over.
  const bool banded = so_far.size() == 2;
  if (banded) chart.caption += " Two battles in three would be inside the shaded band.";
  const auto plot = [&](double turn) {
    for (std::size_t side = 0; side < so_far.size(); ++side) {
      chart.series[side].points.push_back({turn, so_far[side].luck()});
    }
    if (banded) chart.band.push_back({turn, so_far.front().spread()});
  };
  plot(0);
  for (const TurnLuck& turn : turns) {
    std::vector<std::string>& row = chart.table.rows.emplace_back(1, std::to_string(turn.turn));
    for (std::size_t side = 0; side < so_far.size(); ++side) {
      so_far[side] += turn.sides[side];
      row.push_back(spell_signed(so_far[side].luck()));
    }
    plot(turn.turn);
  }
  return chart;
}

}  // namespace

Blocks forces_section(const Line& line) {
  const rules::Battle& battle = line.battle();
  if (battle.sides.empty()) return {};
  Blocks blocks{Heading{2, "The forces"}};
  for (const rules::Side& side : battle.sides) {
    const std::string player = side.player.empty() ? "" : ", played by " + side.player;
    blocks.emplace_back(Heading{3, side.name + player});
    if (const std::string leaders = leaders_of(battle, side); !leaders.empty()) {
      blocks.emplace_back(Paragraph{"Led by " + leaders, Paragraph::Tone::aside});
    }
    if (Table table = return_of(battle, side); !table.rows.empty()) {
      blocks.emplace_back(std::move(table));
    }
  }
  return blocks;
}

Blocks strength_section(const Line& line) {
  const rules::Battle& battle = line.battle();
  if (battle.turn == 0 || battle.units.empty()) return {};
  const Strengths strengths = strengths_of(line);
  Chart chart = chart_for(battle, "Figures on the table.", "figures");
  chart.stepped = true;
  const auto plot = [&](double turn, const Muster& muster) {
    for (std::size_t side = 0; side < muster.sides.size(); ++side) {
      chart.series[side].points.push_back({turn, static_cast<double>(muster.sides[side].figures)});
    }
  };
  plot(0, strengths.by_turn.front());
  for (const Muster& muster : strengths.by_action) plot(turns_gone(strengths, muster), muster);
  plot(battle.turn, strengths.by_turn.back());

  for (const Muster& muster : strengths.by_turn) {
    std::vector<std::string>& row = chart.table.rows.emplace_back(1, std::to_string(muster.turn));
    for (const Strength& side : muster.sides) row.push_back(std::to_string(side.figures));
  }
  return {Heading{2, "Strength"}, std::move(chart)};
}

Blocks luck_section(const Line& line, const Luck& luck) {
  if (luck.verdict.kind == LuckVerdict::Kind::none) return {};
  Table table{{{"Side"},
               {"Dealt", true},
               {"Expected", true},
               {"Taken", true},
               {"Expected", true},
               {"Luck", true},
               {"Spread", true}}};
  for (std::size_t side = 0; side < luck.sides.size(); ++side) {
    const Fortune& fortune = luck.sides[side];
    table.rows.push_back({line.battle().sides[side].name, tenths(fortune.dealt.actual),
                          tenths(fortune.dealt.expected), tenths(fortune.taken.actual),
                          tenths(fortune.taken.expected), spell_signed(fortune.luck()),
                          tenths(fortune.spread())});
  }
  const std::string measure =
      "All in worth: a unit's figures, counted at three quarters if it is shaken or the like, and "
      "at one quarter if it is in flight. ";
  return {Heading{2, "The fortune of war"}, luck_chart(line.battle(), luck.turns, "Luck so far."),
          std::move(table), Paragraph{measure + spell(luck.weighed), Paragraph::Tone::aside}};
}

Blocks simulated_luck_section(const Line& line) {
  const std::vector<TurnLuck> turns = simulated_luck_of(line);
  if (turns.empty()) return {};
  return {Heading{2, "The simulated dice"},
          luck_chart(line.battle(), turns, "How the simulated dice ran, which is nobody's luck.")};
}

Blocks turning_points_section(const Line& line, const Luck& luck) {
  if (luck.turning_points.empty()) return {};
  List list{.ranked = true};
  for (const TurningPoint& point : luck.turning_points) {
    Item& item = list.items.emplace_back(Item{turn_name(point.turn) + ".", point.text});
    if (!point.results.empty()) item.details.push_back(rules::join(point.results, "; "));
    item.details.push_back("The dice were " + spell_swing(point, line.battle()));
  }
  return {Heading{2, "Turning points"}, std::move(list)};
}

}  // namespace adjutant::replay::report
