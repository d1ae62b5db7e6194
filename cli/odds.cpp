// adjutant odds and adjutant simulate: how likely it was.
#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <nlohmann/json.hpp>

#include "api/json/review.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using replay::Forecast;
using replay::spell_percent;
using Lines = std::vector<std::string>;

constexpr int kInterrupted = 128 + SIGINT;

void print_odds(const replay::Prospects& odds) {
  // A longer fraction tells a reader nothing. The JSON has it.
  constexpr std::size_t kLongestFraction = 17;
  print_line(odds.headline);
  std::vector<Lines> rows;
  for (const replay::Prospect& outcome : odds.outcomes) {
    const bool shown = odds.exact && outcome.fraction.size() <= kLongestFraction;
    rows.push_back({fmt::format("{:>6}", spell_percent(outcome.p)), shown ? outcome.fraction : "",
                    outcome.text + (outcome.happened ? "  (as played)" : "")});
  }
  print_table(rows);
  if (odds.samples > 0) {
    print_line(fmt::format(
        "Estimated from {} samples: there are too many ways for the dice to fall.", odds.samples));
  }
  for (const rules::Cell& cell : odds.stand_ins) {
    print_line(fmt::format("Estimated: the {} has not been entered.", spell(cell)));
  }
}

struct Odds {
  std::string file;
  std::string at;
  std::vector<std::string> set;
  std::string next;
  bool json = false;
};

rules::Action only_action(const rules::System& system, const std::string& notation) {
  std::vector<rules::Action> actions;
  rules::read_notation(notation, [&](const rules::Entry& entry) {
    actions.push_back(rules::read_action(system, entry));
  });
  if (actions.size() != 1) throw std::runtime_error("--next takes one action");
  return actions.front();
}

int odds(const Odds& asked) {
  if (asked.at.empty() == asked.next.empty() || (asked.at.empty() && !asked.set.empty())) {
    throw std::runtime_error("give either --at, with any --set, or --next");
  }
  const replay::Line line = load_battle(asked.file);
  const replay::Prospects odds =
      asked.at.empty() ? replay::odds_of_proposed(line, only_action(line.system(), asked.next))
                       : replay::odds_of_past(line, line.find(asked.at).id, fields_of(asked.set));
  if (asked.json) {
    print_json(api::odds_json(odds));
  } else {
    print_odds(odds);
  }
  return 0;
}

std::string spell_spread(const replay::Spread& spread) {
  if (spread.runs.size() == 1) return std::to_string(spread.median());
  return fmt::format("{:.1f} ({} to {})", spread.mean(), spread.low(), spread.high());
}

void print_forecast(const Forecast& forecast) {
  print_line(fmt::format("{} with fresh dice{}, seed {}\n",
                         rules::counted(forecast.runs, "run", "runs"),
                         forecast.from ? " from " + spell(forecast.from) : "", forecast.seed));
  std::vector<Lines> rows{{"", "As played", "Figures (9 runs in 10)", "Ends"}};
  for (const Forecast::Side& side : forecast.sides) {
    rows.push_back({side.name, std::to_string(side.played), spell_spread(side.figures)});
    for (const Forecast::Unit& unit : forecast.units) {
      if (unit.side != side.id) continue;
      Lines ends;
      for (const auto& [status, runs] : unit.statuses) {
        ends.push_back(fmt::format("{} {}", status, spell_percent(forecast.per_run(runs))));
      }
      rows.push_back({"  " + unit.name, unit.played ? spell(*unit.played) : "not there",
                      spell_spread(unit.figures), rules::join(ends, ", ")});
    }
  }
  print_table(rows);
  print_line(
      fmt::format("\nIn an average run, {:.2f} recorded actions were set aside and {:.2f} "
                  "other checks were rolled.",
                  forecast.per_run(forecast.set_aside), forecast.per_run(forecast.checks_rolled)));
  rows.clear();
  for (const auto& [lack, runs] : forecast.unresolved) {
    rows.push_back({fmt::format("{:>6}", spell_percent(forecast.per_run(runs))), lack});
  }
  if (!rows.empty()) print_line("Could not be resolved, in this share of the runs:");
  print_table(rows);
  print_line(replay::kSimulationCaveat);
}

// Global, so that a signal can reach it.
replay::RunCount progress;

std::optional<Forecast> run_until_interrupted(const replay::Simulation& simulation, int threads) {
  const ProgressLine line("Simulating (Ctrl-C cancels)", [&] {
    return ProgressLine::Count{static_cast<std::size_t>(progress.done),
                               static_cast<std::size_t>(simulation.runs())};
  });
  return simulation.run(progress, threads);
}

struct Simulate {
  std::string file;
  std::string at;
  std::vector<std::string> set;
  std::optional<int> runs;
  std::optional<std::uint64_t> seed;
  std::optional<int> threads;
  bool json = false;
};

void print_heading(const replay::Line& line, const Simulate& asked) {
  print_title(line);
  if (!asked.set.empty()) {
    print_line(fmt::format("What if, at {}: {}", asked.at, rules::join(asked.set, " ")));
  }
  static_cast<void>(std::fflush(stdout));  // a failure is caught when the program ends
}

int simulate(const Simulate& asked) {
  constexpr int kMaxThreads = 256;
  if (asked.threads && (*asked.threads < 1 || *asked.threads > kMaxThreads)) {
    throw std::runtime_error(fmt::format("--threads is from 1 to {}", kMaxThreads));
  }
  const replay::Line line = load_battle(asked.file);
  const replay::Simulation simulation(
      line, {asked.at.empty() ? replay::ActionId{} : line.find(asked.at).id, fields_of(asked.set),
             asked.runs, asked.seed.value_or(1)});
  static_cast<void>(std::signal(SIGINT, [](int) { progress.cancelled = true; }));
  if (!asked.json) print_heading(line, asked);
  const std::optional<Forecast> forecast =
      run_until_interrupted(simulation, asked.threads.value_or(0));
  if (!forecast) {
    fmt::print(stderr, "adjutant: cancelled after {} of {} runs\n", progress.done.load(),
               simulation.runs());
    return kInterrupted;
  }
  if (asked.json) {
    print_json(api::forecast_json(*forecast));
  } else {
    print_forecast(*forecast);
  }
  return 0;
}

}  // namespace

Command odds_command() {
  const auto asked = std::make_shared<Odds>();
  return {"odds",
          "Give the exact odds of a past action, or of the next",
          {battle_argument(asked->file),
           {"--at", "The label or id of a past action", &asked->at},
           {"--set", "FIELD=VALUE: its odds had this been otherwise", &asked->set},
           {"--next", "An action in notation, to follow the last", &asked->next},
           json_argument(asked->json, "the odds")},
          [asked] { return odds(*asked); }};
}

Command simulate_command() {
  const auto asked = std::make_shared<Simulate>();
  return {"simulate",
          "Play the recorded decisions thousands of times with fresh dice",
          {battle_argument(asked->file),
           {"--at", "Start at the action with this label or id", &asked->at},
           {"--set", "FIELD=VALUE: a what-if on that action", &asked->set},
           {"--runs", "How many times; 2000 unless given", &asked->runs},
           {"--seed", "The same seed gives the same result; 1 unless given", &asked->seed},
           {"--threads", "One for each core unless given", &asked->threads},
           json_argument(asked->json, "the result")},
          [asked] { return simulate(*asked); }};
}

}  // namespace adjutant::cli
