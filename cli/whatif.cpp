// adjutant whatif and adjutant compare: whether it mattered.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "api/json/comparison.h"
#include "cli/arguments.h"
#include "cli/edit_options.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "club/threaded_executor.h"
#include "replay/analysis/question.h"
#include "replay/history/battle_file.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using replay::Comparison;
using replay::Link;
using Lines = std::vector<std::string>;

// What the two lines are called.
struct Titles {
  std::string a;
  std::string b;
};

// "8 dice needing 5 or less, 5 hits", and then what came of it.
Lines account_of(const Link& link, const std::optional<replay::Version>& version) {
  if (!version) return {link.moved ? "happened " + to_string(*link.moved) : "did not happen"};
  const std::string& headline = link.either().narration.headline;
  const replay::ActionRecord& record = version->record;
  if (!record.live()) return {fmt::format("set aside: {}", record.resolved.reason)};

  const replay::Narration& narration = version->narration;
  Lines lines;
  if (narration.text != headline) {
    const std::string start = headline + ": ";
    lines.push_back(narration.text.starts_with(start) ? narration.text.substr(start.size())
                                                      : narration.text);
  }
  for (const rules::Struck& struck : record.working().struck) {
    lines.push_back(fmt::format(
        "struck from {}: {}", struck.step,
        struck.names.empty() ? rules::join(struck.faces, ", ") : rules::join(struck.names, ", ")));
  }
  lines.insert(lines.end(), narration.results.begin(), narration.results.end());
  if (lines.empty()) lines.emplace_back("as stated");
  return lines;
}

void print_link(const Link& link, const Titles& titles) {
  const replay::Version& either = link.either();
  const std::string& label = either.record.action.label;
  print_line(fmt::format("\nTurn {}, {}: {}", either.narration.turn,
                         label.empty() ? to_string(either.record.id) : label,
                         either.narration.headline));
  std::vector<Lines> rows;
  const auto add = [&](std::string title, const std::optional<replay::Version>& version) {
    for (const std::string& line : account_of(link, version)) {
      rows.push_back({std::exchange(title, ""), line});
    }
  };
  add(titles.a, link.a);
  add(titles.b, link.b);
  print_table(rows);
}

void print_units(const Comparison& comparison, const Titles& titles) {
  const auto shown = [](const std::optional<replay::UnitOutcome>& outcome) {
    return outcome ? to_string(*outcome) : "not there";
  };
  std::vector<Lines> rows{{"", titles.a, titles.b}};
  for (const replay::UnitSpread& unit : comparison.spread) {
    rows.push_back({unit.name, shown(unit.a), unit.text});
  }
  // Where something had to be guessed, any one figure would mislead.
  if (!comparison.guessed) {
    for (const replay::UnitDifference& unit : comparison.units) {
      rows.push_back({unit.name, shown(unit.a), shown(unit.b)});
    }
  }
  if (rows.size() == 1) return;
  print_line();
  print_table(rows);
}

void print_bounds(const Comparison& comparison) {
  if (comparison.bounds.empty()) return;
  std::vector<Lines> rows;
  for (const replay::UnitBounds& unit : comparison.bounds)
    rows.push_back({unit.name, to_string(unit)});
  print_line(comparison.every_count_tried
                 ? "\nHowever the unrecorded dice fell"
                 : "\nAt the extremes of the unrecorded dice, and in a sample between");
  print_table(rows);
}

// A battle of one turn has nothing to show that the units' table does not.
void print_strength(const Comparison& comparison, const Titles& titles) {
  if (!comparison.parts || comparison.strength.back().turn <= 1) return;
  std::vector<Lines> rows{{"Turn"}};
  for (const replay::SideComparison& side : comparison.sides) rows.front().push_back(side.name);
  for (const replay::TurnStrength& turn : comparison.strength) {
    if (turn.turn + 1 < *comparison.parts) continue;
    Lines& row = rows.emplace_back(1, std::to_string(turn.turn));
    for (std::size_t side = 0; side < turn.a.size(); ++side) {
      row.push_back(fmt::format("{} / {}", turn.a[side], turn.b[side]));
    }
    if (turn.turn == comparison.parts) row.emplace_back("the lines part");
    if (turn.turn != comparison.rejoins) continue;
    row.emplace_back("the lines rejoin");
    break;
  }
  print_line(fmt::format("\nFigures in the fight ({} / {}{})", titles.a, titles.b,
                         comparison.guessed ? ", in a typical run" : ""));
  print_table(rows);
}

void print_grade(const Comparison& comparison) {
  std::string text = "\nGrade: " + to_string(comparison.grade);
  if (const auto& grades = comparison.grades) {
    Lines shares;
    for (std::size_t i = 0; i < replay::kGradeCount; ++i) {
      const auto grade = static_cast<replay::Grade>(i);
      const double share = static_cast<double>((*grades)[grade]) / grades->total();
      if (share > 0) shares.push_back(to_string(grade) + " " + replay::format_percent(share));
    }
    text += fmt::format(" ({}; {}, seed {})", rules::join(shares, ", "),
                        rules::counted(grades->total(), "simulated run", "simulated runs"),
                        comparison.seed);
  }
  print_line(text);
}

void print_questions(const Comparison& comparison) {
  for (const replay::Unknown& unknown : comparison.unknowns) {
    if (!unknown.decides) continue;
    const rules::Prompt& prompt = unknown.prompt;
    const std::string answer =
        prompt.kind == rules::Prompt::Kind::cell
            ? fmt::format("--add 'chart name={} row={}{} value=VALUE'", prompt.cell.chart,
                          prompt.cell.row,
                          prompt.cell.column.empty() ? "" : " column=" + prompt.cell.column)
            : fmt::format("--at {} --set {}=VALUE", to_string(unknown.action), prompt.field);
    print_line(fmt::format("\n{}\n  Run it again with {}", prompt.text, answer));
  }
}

void print_comparison(const Comparison& comparison, const rules::Battle& b, const Titles& titles) {
  const replay::Chain& chain = comparison.chain;
  for (const Link& link : chain.links) print_link(link, titles);
  if (chain.links.empty()) print_line("\nNo action differs.");
  if (chain.length > chain.links.size()) {
    print_line(fmt::format("\n{} more actions differ.", chain.length - chain.links.size()));
  }
  print_units(comparison, titles);
  print_bounds(comparison);
  print_strength(comparison, titles);

  if (!comparison.newly_owed.empty()) print_line("\nNewly owed");
  for (const rules::Check& check : comparison.newly_owed) {
    const rules::Unit* unit = b.find(check.unit);
    print_line(fmt::format("  {}: {} for {}", unit != nullptr ? unit->name : check.unit.text,
                           check.verb, check.cause));
  }
  if (!comparison.certain()) print_line("\nNot certain");
  for (const replay::Doubt& doubt : chain.doubts) {
    print_line(
        fmt::format("  {}{}", doubt.action ? to_string(doubt.action) + ", " : "", doubt.text));
  }
  print_questions(comparison);
  print_grade(comparison);
  print_line(comparison.verdict + ".");
}

struct WhatIfArguments {
  std::string file;
  Sources sources;
  EditOptions edits;
  bool stop = false;
  bool simulate = false;
  std::optional<std::uint64_t> seed;
  std::string output;
  bool json = false;
};

int what_if(const WhatIfArguments& options) {
  options.edits.check();
  if (options.output == "-" && options.json) {
    throw std::runtime_error("--json and --output - cannot share standard output");
  }
  const replay::History played = load_battle(options.file, options.sources);
  replay::WhatIf change = options.edits.what_if(played);
  change.stop = options.stop;
  if (options.simulate || options.seed) change.seed = options.seed.value_or(1);

  const replay::History supposed = with_progress("Running the what-if", [&] {
    return replay::suppose(played, change, club::ThreadedExecutor());
  });
  if (!options.output.empty()) write_file(options.output, replay::write_battle(supposed));
  if (options.output == "-") return 0;

  const Comparison comparison =
      with_progress("Comparing", [&] { return replay::compare(played, supposed); });
  const std::string question = replay::question_of(played, supposed, change);
  if (options.json) {
    print_json(api::what_if_json(played, supposed, comparison, question));
    return 0;
  }
  print_title(played);
  print_line(question.empty() ? "What if nothing had changed?" : question);
  print_comparison(comparison, supposed.battle(), {"As played", "What if"});
  return 0;
}

struct CompareArguments {
  std::string first;
  std::string second;
  Sources sources;
  std::optional<int> turn;
  bool json = false;
};

int compare(const CompareArguments& options) {
  const replay::History a = load_battle(options.first, options.sources);
  const replay::History b = load_battle(options.second, options.sources);
  const Comparison comparison =
      with_progress("Comparing", [&] { return replay::compare(a, b, {.turn = options.turn}); });
  if (options.json) {
    print_json(api::comparison_json(a.system(), comparison, ""));
    return 0;
  }
  print_table({{"First", options.first}, {"Second", options.second}});
  print_comparison(comparison, b.battle(), {"First", "Second"});
  return 0;
}

}  // namespace

Command whatif_command() {
  const auto options = std::make_shared<WhatIfArguments>();
  std::vector<Argument> arguments = options->edits.arguments();
  arguments.insert(arguments.begin(),
                   {battle_argument(options->file), charts_argument(options->sources),
                    rules_argument(options->sources)});
  arguments.insert(arguments.end(),
                   {{"--stop", "Leave the later actions behind", &options->stop},
                    {"--simulate", "Give the what-if itself simulated dice where it lacks any",
                     &options->simulate},
                    {"--seed", "Simulate them with this seed, rather than 1", &options->seed},
                    {"--output", "Write the what-if as notation to this file; - prints only that",
                     &options->output},
                    json_argument(options->json, "the comparison and the state")});
  return {"whatif", "Change, drop, add or move actions, and say whether it mattered",
          std::move(arguments), [options] { return what_if(*options); }};
}

Command compare_command() {
  const auto options = std::make_shared<CompareArguments>();
  return {"compare",
          "Show where and how two versions of a battle differ",
          {{"FIRST", "The battle to compare against", &options->first, true},
           {"SECOND", "The battle to judge", &options->second, true},
           charts_argument(options->sources),
           rules_argument(options->sources),
           {"--turn", "As they stood at the end of this turn", &options->turn},
           json_argument(options->json, "the comparison")},
          [options] { return compare(*options); }};
}

}  // namespace adjutant::cli
