// adjutant report, luck and fairness: looking back on battles.
#include "replay/report/report.h"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "api/json/luck.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "replay/battle_file.h"
#include "replay/luck/luck.h"
#include "replay/report/events_csv.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr const char* kWeighing = "Weighing the dice";

struct Asked {
  std::string file;
  std::vector<std::string> files;
  std::string format = "html";
  std::string output;
  bool json = false;
};

std::string events_csv(const replay::Draft& battle) {
  const ProgressLine line("Writing the events");
  std::string csv = replay::events_csv_start();
  replay::Position position = 0;
  for (const replay::Event& event : battle.events()) {
    csv += replay::events_csv_row(battle.line().system(), {.position = ++position, .event = event});
  }
  return csv;
}

replay::report::Document report_on(const std::string& file) {
  const replay::Line line = load_battle(file);
  return with_progress("Writing the report", [&] { return replay::report_of(line); });
}

int write_report(const Asked& asked) {
  const std::string format = rules::lower(asked.format);
  if (format == "html") {
    write_file(asked.output, as_html(report_on(asked.file)));
  } else if (format == "markdown") {
    write_file(asked.output, as_markdown(report_on(asked.file)));
  } else if (format == "csv") {
    write_file(asked.output, events_csv(load_draft(asked.file)));
  } else {
    throw std::runtime_error(rules::unknown("format", asked.format, {"html", "markdown", "csv"}));
  }
  return 0;
}

void add_fortunes(Rows& rows, const std::string& turn, const rules::Battle& battle,
                  const std::vector<replay::Fortune>& fortunes) {
  for (std::size_t side = 0; side < fortunes.size(); ++side) {
    const replay::Fortune& fortune = fortunes[side];
    rows.push_back({side == 0 ? turn : "", battle.sides[side].name,
                    replay::spell_signed(fortune.lead()),
                    replay::spell_signed(fortune.expected_lead()),
                    replay::spell_signed(fortune.luck()), fmt::format("{:.1f}", fortune.spread())});
  }
}

void print_luck(const replay::Line& line) {
  const replay::Luck luck = with_progress(kWeighing, [&] { return replay::luck_of(line); });
  print_title(line);
  print_line();
  print_line(luck.verdict.text);
  print_line(spell(luck.weighed));
  if (luck.verdict.kind == replay::LuckVerdict::Kind::none) return;

  Rows rows{{"Turn", "Side", "Lead", "Expected", "Luck", "Spread"}};
  for (const replay::TurnLuck& turn : luck.turns) {
    add_fortunes(rows, std::to_string(turn.turn), line.battle(), turn.sides);
  }
  add_fortunes(rows, "All", line.battle(), luck.sides);
  print_line();
  print_table(rows);

  if (!luck.turning_points.empty()) print_line("\nTurning points");
  for (const replay::TurningPoint& point : luck.turning_points) {
    print_line(fmt::format("  Turn {}, {}. {}", point.turn, spell(point.action), point.text));
    print_line("    The dice were " + spell_swing(point, line.battle()));
  }
}

int weigh_luck(const Asked& asked) {
  const replay::Line line = load_battle(asked.file);
  if (asked.json) {
    print_json(with_progress(kWeighing, [&] { return api::luck_json(line); }));
  } else {
    print_luck(line);
  }
  return 0;
}

std::vector<std::string> row_for(const replay::DiceTest& test) {
  std::vector<std::string> row{test.name, spell(test.die), spell(test.evidence),
                               std::to_string(test.dice)};
  if (!test.fit) {
    row.insert(row.end(), {"", "", "too few to tell"});
    return row;
  }
  const bool suspect = test.verdict == replay::DiceTest::Verdict::suspect;
  row.insert(row.end(), {fmt::format("{:.2g}", test.fit->p), fmt::format("{:.2g}", test.adjusted_p),
                         suspect ? "suspect" : "no sign of bias"});
  return row;
}

void print_fairness(const replay::Fairness& fairness) {
  const std::string games = rules::counted(fairness.games, "game", "games");
  print_line(fmt::format("{} in {}. Generated games and simulated dice never count.",
                         fairness.tests.empty() ? "No real dice" : "The real dice", games));
  if (fairness.tests.empty()) return;
  Rows rows{{"Whose", "Die", "From", "Dice", "p", "Adjusted p", "Verdict"}};
  for (const replay::DiceTest& test : fairness.tests) rows.push_back(row_for(test));
  print_line();
  print_table(rows);
}

int test_fairness(const Asked& asked) {
  replay::DiceTally tally;
  // The same battle twice would make any run of luck look twice as sure.
  std::set<std::string> battles;
  for (const std::string& file : asked.files) {
    const replay::Line line = load_battle(file);
    if (battles.insert(replay::write_battle(line)).second) tally.add_game(line);
  }
  if (asked.json) {
    print_json(api::fairness_json(tally.judge()));
  } else {
    print_fairness(tally.judge());
  }
  return 0;
}

}  // namespace

Command report_command() {
  const auto asked = std::make_shared<Asked>();
  return {"report",
          "Write a battle's after-action report",
          {battle_argument(asked->file),
           {"--format", "html (the default), markdown, or csv for its events", &asked->format},
           {"--output", "The file to write, rather than standard output", &asked->output}},
          [asked] { return write_report(*asked); }};
}

Command luck_command() {
  const auto asked = std::make_shared<Asked>();
  return {"luck",
          "Say whether a battle was won by dice or by decisions",
          {battle_argument(asked->file), json_argument(asked->json, "the luck")},
          [asked] { return weigh_luck(*asked); }};
}

Command fairness_command() {
  const auto asked = std::make_shared<Asked>();
  return {"fairness",
          "Test each player's or set's dice across battles",
          {{"FILE", "Battles in notation", &asked->files, true},
           json_argument(asked->json, "the tests")},
          [asked] { return test_fairness(*asked); }};
}

}  // namespace adjutant::cli
