// adjutant whatif and adjutant compare: whether it mattered.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "api/json/review.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "replay/battle_file.h"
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
Lines account_of(const std::optional<replay::Version>& version, const std::string& headline) {
  if (!version) return {"did not happen"};
  const replay::Play& play = version->play;
  if (!play.live()) return {fmt::format("set aside: {}", play.resolved.reason)};

  const replay::Told& told = version->told;
  Lines lines;
  if (told.text != headline) {
    const std::string start = headline + ": ";
    lines.push_back(told.text.starts_with(start) ? told.text.substr(start.size()) : told.text);
  }
  for (const rules::Struck& struck : play.working().struck) {
    lines.push_back(
        fmt::format("struck from {}: {}", struck.step, rules::join(struck.faces, ", ")));
  }
  lines.insert(lines.end(), told.results.begin(), told.results.end());
  if (lines.empty()) lines.emplace_back("as stated");
  return lines;
}

void print_link(const Link& link, const Titles& titles) {
  const replay::Version& either = link.either();
  const std::string& label = either.play.action.label;
  print_line(fmt::format("\nTurn {}, {}: {}", either.told.turn,
                         label.empty() ? spell(either.play.id) : label, either.told.headline));
  std::vector<Lines> rows;
  const auto add = [&](std::string title, const std::optional<replay::Version>& version) {
    for (const std::string& line : account_of(version, either.told.headline)) {
      rows.push_back({std::exchange(title, ""), line});
    }
  };
  add(titles.a, link.a);
  add(titles.b, link.b);
  print_table(rows);
}

void print_units(const Comparison& comparison, const Titles& titles) {
  const auto shown = [](const std::optional<replay::Fate>& fate) {
    return fate ? spell(*fate) : "not there";
  };
  const auto open = [](const replay::Doubt& doubt) {
    using Kind = replay::Doubt::Kind;
    return doubt.kind == Kind::recounted || doubt.kind == Kind::missing_dice ||
           doubt.kind == Kind::waiting;
  };
  // While a count or an answer is missing, any one figure would be a guess.
  const std::vector<replay::Doubt>& doubts = comparison.chain.doubts;
  if (comparison.units.empty() || std::any_of(doubts.begin(), doubts.end(), open)) return;
  std::vector<Lines> rows{{"", titles.a, titles.b}};
  for (const replay::UnitDifference& unit : comparison.units) {
    rows.push_back({unit.name, shown(unit.a), shown(unit.b)});
  }
  print_line();
  print_table(rows);
}

void print_bounds(const Comparison& comparison) {
  if (comparison.bounds.empty()) return;
  std::vector<Lines> rows;
  for (const replay::UnitBounds& unit : comparison.bounds) rows.push_back({unit.name, spell(unit)});
  print_line(comparison.every_count_tried
                 ? "\nHowever the unrecorded dice fell"
                 : "\nAt the extremes of the unrecorded dice, and in a sample between");
  print_table(rows);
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

  if (!comparison.newly_owed.empty()) print_line("\nNewly owed");
  for (const rules::Check& check : comparison.newly_owed) {
    const rules::Unit* unit = b.find(check.unit);
    print_line(fmt::format("  {}: {} for {}", unit != nullptr ? unit->name : check.unit.text,
                           check.verb, check.cause));
  }
  if (!comparison.certain()) print_line("\nNot certain");
  for (const replay::Doubt& doubt : chain.doubts) print_line("  " + doubt.text);
  print_line(fmt::format("\n{}.", comparison.verdict));
}

struct WhatIf {
  std::string file;
  std::string at;
  std::vector<std::string> set;
  bool stop = false;
  bool simulate = false;
  std::optional<std::uint64_t> seed;
  std::string output;
  bool json = false;
};

int what_if(const WhatIf& asked) {
  if (asked.output == "-" && asked.json) {
    throw std::runtime_error("--json and --output - cannot share standard output");
  }
  const replay::Line played = load_battle(asked.file);
  replay::WhatIf change{
      .at = played.find(asked.at).id, .changes = fields_of(asked.set), .stop = asked.stop};
  if (asked.simulate || asked.seed) change.seed = asked.seed.value_or(1);

  const replay::Line supposed =
      with_progress("Running the what-if", [&] { return replay::suppose(played, change); });
  if (!asked.output.empty()) write_file(asked.output, replay::write_battle(supposed));
  if (asked.output == "-") return 0;

  const Comparison comparison =
      with_progress("Comparing", [&] { return replay::compare(played, supposed); });
  if (asked.json) {
    print_json(api::what_if_json(played, supposed, comparison));
    return 0;
  }
  print_title(played);
  print_line(fmt::format("What if, at {}: {}", asked.at,
                         asked.set.empty() ? "no change" : rules::join(asked.set, " ")));
  print_comparison(comparison, supposed.battle(), {"As played", "What if"});
  return 0;
}

struct Compare {
  std::string first;
  std::string second;
  std::optional<int> turn;
  bool json = false;
};

int compare(const Compare& asked) {
  const replay::Line a = load_battle(asked.first);
  const replay::Line b = load_battle(asked.second);
  const Comparison comparison =
      with_progress("Comparing", [&] { return replay::compare(a, b, asked.turn); });
  if (asked.json) {
    print_json(api::comparison_json(a.system(), comparison));
    return 0;
  }
  print_table({{"First", asked.first}, {"Second", asked.second}});
  print_comparison(comparison, b.battle(), {"First", "Second"});
  return 0;
}

}  // namespace

Command whatif_command() {
  const auto asked = std::make_shared<WhatIf>();
  return {"whatif",
          "Change one action, run the rest on the same dice, and say whether it mattered",
          {battle_argument(asked->file),
           {"--at", "The label or id of the action to change", &asked->at, true},
           {"--set", "FIELD=VALUE, such as rule.dice=7; no value takes a field away", &asked->set},
           {"--stop", "Leave the later actions behind", &asked->stop},
           {"--simulate", "Simulate missing dice, rather than wait for them", &asked->simulate},
           {"--seed", "Simulate them with this seed, rather than 1", &asked->seed},
           {"--output", "Write the what-if as notation to this file; - prints only that",
            &asked->output},
           json_argument(asked->json, "the comparison and the state")},
          [asked] { return what_if(*asked); }};
}

Command compare_command() {
  const auto asked = std::make_shared<Compare>();
  return {"compare",
          "Show where and how two versions of a battle differ",
          {{"FIRST", "The battle to compare against", &asked->first, true},
           {"SECOND", "The battle to judge", &asked->second, true},
           {"--turn", "As they stood at the end of this turn", &asked->turn},
           json_argument(asked->json, "the comparison")},
          [asked] { return compare(*asked); }};
}

}  // namespace adjutant::cli
