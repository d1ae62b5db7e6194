// adjutant report, luck and fairness: looking back on battles.
#include "replay/report/report.h"

#include <fmt/core.h>

#include <memory>
#include <set>
#include <stdexcept>

#include "api/json/luck.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/standalone.h"
#include "cli/terminal.h"
#include "club/games/copies/steps.h"
#include "replay/analysis/luck/luck.h"
#include "replay/history/battle_file.h"
#include "replay/history/digest.h"
#include "replay/report/events_csv.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr const char* kWeighing = "Weighing the dice";

struct ReportOptions {
  std::string file;
  Sources sources;
  std::vector<std::string> files;
  std::string format = "html";
  std::string output;
  bool json = false;
  bool brief = false;
};

std::string events_csv(const LoggedBattle& battle) {
  const ProgressLine shown("Writing the events");
  std::string csv = replay::events_csv_start();
  for (const replay::Logged& logged : battle.events) {
    csv += replay::events_csv_row(battle.history.system(), logged);
  }
  return csv;
}

replay::report::Document report_on(const ReportOptions& options) {
  const LoggedBattle battle = load_with_images(options.file, options.sources);
  replay::report::Document report = with_progress("Writing the report", [&] {
    return replay::report_of(battle.history, {}, {.images = battle.images});
  });
  if (options.brief) report.appendix.clear();
  return report;
}

int write_report(const ReportOptions& options) {
  const std::string format = rules::lower(options.format);
  if (format == "html") {
    write_file(options.output, as_html(report_on(options)));
  } else if (format == "markdown") {
    write_file(options.output, as_markdown(report_on(options)));
  } else if (format == "csv") {
    write_file(options.output, events_csv(load_events(options.file, options.sources)));
  } else if (format == "replay") {
    write_file(options.output, replay_of(load_events(options.file, options.sources)));
  } else {
    throw std::runtime_error(
        rules::unknown("format", options.format, {"html", "markdown", "csv", "replay"}));
  }
  return 0;
}

void add_fortunes(Rows& rows, const std::string& turn, const rules::Battle& battle,
                  const std::vector<replay::SideLuck>& fortunes) {
  for (std::size_t side = 0; side < fortunes.size(); ++side) {
    const replay::SideLuck& fortune = fortunes[side];
    rows.push_back(
        {side == 0 ? turn : "", battle.sides[side].name, replay::format_signed(fortune.lead()),
         replay::format_signed(fortune.expected_lead()), replay::format_signed(fortune.luck()),
         fmt::format("{:.1f}", fortune.spread())});
  }
}

void print_luck(const replay::History& history) {
  const replay::Luck luck = with_progress(kWeighing, [&] { return replay::luck_of(history); });
  print_title(history);
  print_line();
  print_line(luck.verdict.text);
  print_line(to_string(luck.weighed));
  if (luck.verdict.kind == replay::LuckVerdict::Kind::none) return;

  Rows rows{{"Turn", "Side", "Lead", "Expected", "Luck", "Spread"}};
  for (const replay::TurnLuck& turn : luck.turns) {
    add_fortunes(rows, std::to_string(turn.turn), history.battle(), turn.sides);
  }
  add_fortunes(rows, "All", history.battle(), luck.sides);
  print_line();
  print_table(rows);

  if (!luck.turning_points.empty()) print_line("\nTurning points");
  for (const replay::TurningPoint& point : luck.turning_points) {
    print_line(fmt::format("  Turn {}, {}. {}", point.turn, to_string(point.action), point.text));
    print_line("    The dice were " + format_swing(point, history.battle()));
  }
}

int weigh_luck(const ReportOptions& options) {
  const replay::History history = load_battle(options.file, options.sources);
  if (options.json) {
    print_json(with_progress(kWeighing, [&] { return api::luck_json(history); }));
  } else {
    print_luck(history);
  }
  return 0;
}

std::vector<std::string> row_for(const replay::DiceTest& test) {
  std::vector<std::string> row{test.name, test.marks ? test.marks->name : to_string(test.die),
                               to_string(test.evidence), std::to_string(test.dice)};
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

int test_fairness(const ReportOptions& options) {
  replay::DiceTally tally;
  // The same battle twice would make any run of luck look twice as sure.
  std::set<std::uint64_t> battles;
  for (const std::string& file : options.files) {
    const replay::History history = load_battle(file, options.sources);
    replay::Digest battle;
    battle.add(rules::to_string(rules::entry_of(history.opened().opening)));
    for (const club::Step& step : club::steps_of(history)) battle.add(std::to_string(step.digest));
    if (battles.insert(battle.value()).second) tally.add_game(history);
  }
  if (options.json) {
    print_json(api::fairness_json(tally.judge()));
  } else {
    print_fairness(tally.judge());
  }
  return 0;
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<ReportOptions>();
  return {"report",
          "Write a battle's after-action report",
          {battle_argument(options->file),
           charts_argument(options->sources),
           rules_argument(options->sources),
           {"--format", "html (the default), markdown, csv for its events, or replay",
            &options->format},
           {"--brief", "Leave out the appendix, which has the full log", &options->brief},
           {"--output", "The file to write, rather than standard output", &options->output}},
          [options] { return write_report(*options); }};
}

Command luck_command() {
  const auto options = std::make_shared<ReportOptions>();
  return {"luck",
          "Say whether a battle was won by dice or by decisions",
          {battle_argument(options->file), charts_argument(options->sources),
           rules_argument(options->sources), json_argument(options->json, "the luck")},
          [options] { return weigh_luck(*options); }};
}

Command fairness_command() {
  const auto options = std::make_shared<ReportOptions>();
  return {"fairness",
          "Test each player's or set's dice across battles",
          {{"FILE", "Battles in notation, or archives", &options->files, true},
           charts_argument(options->sources),
           rules_argument(options->sources),
           json_argument(options->json, "the tests")},
          [options] { return test_fairness(*options); }};
}

}  // namespace adjutant::cli
