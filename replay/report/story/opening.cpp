// How the story opens: the result, the umpire's words and the forces.
#include <fmt/core.h>

#include <algorithm>

#include "replay/report/story/prose.h"
#include "replay/report/story/story.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::replay::report {
namespace {

std::string score_of(const rules::Battle& battle) {
  std::vector<std::string> scores;
  bool scored = false;
  for (const rules::Side& side : battle.sides) {
    scores.push_back(fmt::format("{} {}", side.name, side.score));
    scored = scored || side.score != 0;
  }
  return scored ? as_sentence("The score: " + rules::join(scores, ", ")) + " " : "";
}

std::string cost_of(const rules::Battle& battle) {
  std::vector<std::string> parts;
  for (const rules::Side& side : battle.sides) {
    const Headcount count = headcount(battle, side.id);
    if (count.fielded() == 0) continue;
    const std::string lost = count.lost == 0 ? "none" : std::to_string(count.lost);
    parts.push_back(parts.empty()
                        ? fmt::format("{} {} {} of their {}", side_in_words(side),
                                      battle.result ? "lost" : "have lost", lost,
                                      rules::counted(count.fielded(), "figure", "figures"))
                        : fmt::format("{} {} of {}", side_in_words(side), lost, count.fielded()));
  }
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return as_sentence(rules::join(parts, ", "));
}

std::string leaders_of(const rules::Battle& battle, const rules::Side& side) {
  std::vector<std::string> names;
  for (const rules::Leader& leader : battle.leaders) {
    if (leader.side != side.id) continue;
    names.push_back(leader.name + (leader.killed ? " (killed)" : ""));
  }
  return rules::in_a_list(std::move(names));
}

Table unit_table(const rules::Battle& battle, const rules::Side& side) {
  Table table{{{"Unit"},
               {.title = "Type", .minor = true},
               {"Fielded", true},
               {"Lost", true},
               {"Left", true},
               {"State"}}};
  // Those who withdrew have no column, since a phone has no room for one.
  const auto add_row = [&](const std::string& name, const std::string& type, Headcount count,
                           const std::string& state) {
    table.rows.push_back(
        {name, type, std::to_string(count.fielded()), std::to_string(count.lost),
         std::to_string(count.left),
         count.withdrawn > 0 ? fmt::format("{} withdrew", count.withdrawn) : state});
  };
  for (const rules::Unit& unit : battle.units) {
    if (unit.side != side.id) continue;
    add_row(unit.name, rules::in_words(unit.type), headcount(unit),
            unit.status == rules::kGood ? "" : rules::in_words(unit.status));
  }
  if (table.rows.size() > 1) add_row("In all", "", headcount(battle, side.id), "");
  const auto stateless = [](const auto& row) { return row.back().empty(); };
  if (std::all_of(table.rows.begin(), table.rows.end(), stateless)) {
    table.columns.pop_back();
    for (std::vector<std::string>& row : table.rows) row.pop_back();
  }
  return table;
}

}  // namespace

std::string result_in_words(const rules::Battle& battle) {
  if (!battle.result) {
    const rules::Side* leader = battle.find(rules::leading(battle));
    return "No result is recorded." +
           (leader != nullptr ? " " + as_sentence(side_in_words(*leader) + " lead") : "");
  }
  const rules::Side* winner = battle.find(battle.result->winner);
  const std::string text = winner != nullptr ? "Victory to " + side_in_words(*winner) : "A draw";
  return std::string(rules::trim(as_sentence(text) + " " + as_sentence(battle.result->text)));
}

Blocks result_section(const rules::Battle& battle) {
  Blocks blocks{Paragraph{result_in_words(battle), Paragraph::Tone::verdict}};
  const std::string figures = score_of(battle) + (battle.turn > 0 ? cost_of(battle) : "");
  if (!figures.empty()) blocks.emplace_back(Paragraph{figures});
  return blocks;
}

Blocks umpires_words(const std::string& text) {
  Blocks blocks;
  for (std::string& line : rules::split(text, "\n"))
    blocks.emplace_back(Paragraph{std::move(line)});
  return blocks;
}

Blocks forces_section(const History& history, const ReportContext& context) {
  const rules::Battle& battle = history.battle();
  if (battle.sides.empty()) return {};
  Blocks blocks{Heading{2, "The forces"}};
  for (const rules::Side& side : battle.sides) {
    const auto known = context.players.find(side.id);
    const std::string players =
        known != context.players.end() ? rules::in_a_list(known->second) : side.player;
    blocks.emplace_back(Heading{3, side.name + (players.empty() ? "" : ", played by " + players)});
    if (const std::string leaders = leaders_of(battle, side); !leaders.empty()) {
      blocks.emplace_back(Paragraph{"Led by " + leaders, Paragraph::Tone::aside});
    }
    if (Table table = unit_table(battle, side); !table.rows.empty()) {
      blocks.emplace_back(std::move(table));
    }
  }
  return blocks;
}

}  // namespace adjutant::replay::report
