// adjutant odds and adjutant simulate: how likely it was.
#include "cli/odds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <memory>

#include "api/json/review.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "club/threaded_executor.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using replay::Forecast;
using replay::format_percent;
using Lines = std::vector<std::string>;

constexpr int kInterrupted = 128 + SIGINT;

// Bars too small to show as a percentage are left off both ends.
void print_chart(const replay::OddsChart& chart) {
  constexpr double kLeastShown = 0.0005;
  constexpr double kWidest = 30;
  double tallest = 0;
  for (const auto& bar : chart.bars) tallest = std::max(tallest, bar.p);
  print_line(fmt::format("\n{}: {:.2f} on average", chart.title, chart.mean));
  std::vector<Lines> rows{{"", "Exactly", "At least"}};
  for (const auto& bar : chart.bars) {
    const bool at_an_end = bar.at_least < kLeastShown || bar.at_least - bar.p > 1 - kLeastShown;
    if (at_an_end && !bar.happened) continue;
    rows.push_back({fmt::format("{:>4}", bar.value), fmt::format("{:>7}", format_percent(bar.p)),
                    fmt::format("{:>8}", format_percent(bar.at_least)),
                    std::string(std::max(1L, std::lround(kWidest * bar.p / tallest)), '#') +
                        (bar.happened ? "  (as played)" : "")});
  }
  print_table(rows);
}

struct OddsOptions {
  std::string file;
  Sources sources;
  std::string at;
  std::vector<std::string> set;
  std::string next;
  bool json = false;
};

int odds(const OddsOptions& options) {
  if (options.at.empty() == options.next.empty() || (options.at.empty() && !options.set.empty())) {
    throw std::runtime_error("give either --at, with any --set, or --next");
  }
  const replay::History history = load_battle(options.file, options.sources);
  const replay::Prospects odds =
      options.at.empty()
          ? replay::odds_of_proposed(history, only_action(history.system(), options.next, "--next"))
          : replay::odds_of_past(history, history.find(options.at).id, fields_of(options.set));
  if (options.json) {
    print_json(api::odds_json(odds));
  } else {
    print_odds(odds);
  }
  return 0;
}

std::string format_spread(const replay::Spread& spread) {
  if (spread.runs.size() == 1) return std::to_string(spread.median());
  return fmt::format("{:.1f} ({} to {})", spread.mean(), spread.low(), spread.high());
}

void print_forecast(const Forecast& forecast) {
  print_line(fmt::format("{} with fresh dice{}, seed {}\n",
                         rules::counted(forecast.runs, "run", "runs"),
                         forecast.from ? " from " + to_string(forecast.from) : "", forecast.seed));
  std::vector<Lines> rows{{"", "As played", "Figures (9 runs in 10)", "Ends"}};
  for (const Forecast::Side& side : forecast.sides) {
    rows.push_back({side.name, std::to_string(side.played), format_spread(side.figures)});
    for (const Forecast::Unit& unit : forecast.units) {
      if (unit.side != side.id) continue;
      Lines ends;
      for (const auto& [status, runs] : unit.statuses) {
        ends.push_back(fmt::format("{} {}", status, format_percent(forecast.per_run(runs))));
      }
      rows.push_back({"  " + unit.name, unit.played ? to_string(*unit.played) : "not there",
                      format_spread(unit.figures), rules::join(ends, ", ")});
    }
  }
  print_table(rows);
  print_line(
      fmt::format("\nIn an average run, {:.2f} recorded actions were set aside and {:.2f} "
                  "other checks were rolled.",
                  forecast.per_run(forecast.set_aside), forecast.per_run(forecast.checks_rolled)));
  rows.clear();
  for (const auto& [missing, runs] : forecast.unresolved) {
    rows.push_back({fmt::format("{:>6}", format_percent(forecast.per_run(runs))), missing});
  }
  if (!rows.empty()) print_line("Could not be resolved, in this share of the runs:");
  print_table(rows);
  print_line(replay::kSimulationCaveat);
}

// Global, so that a signal can reach it.
replay::RunCount progress;

std::optional<Forecast> run_until_interrupted(const replay::Simulation& simulation, int threads) {
  const ProgressLine shown("Simulating (Ctrl-C cancels)", [&] {
    return ProgressLine::Count{static_cast<std::size_t>(progress.done),
                               static_cast<std::size_t>(simulation.runs())};
  });
  club::lower_thread_priority();
  return simulation.run(progress, club::ThreadedExecutor(threads));
}

struct SimulateOptions {
  std::string file;
  Sources sources;
  std::string at;
  std::vector<std::string> set;
  std::optional<int> runs;
  std::optional<std::uint64_t> seed;
  std::optional<int> threads;
  bool json = false;
};

void print_heading(const replay::History& history, const SimulateOptions& options) {
  print_title(history);
  if (!options.set.empty()) {
    print_line(fmt::format("What if, at {}: {}", options.at, rules::join(options.set, " ")));
  }
  static_cast<void>(std::fflush(stdout));  // a failure is caught when the program ends
}

int simulate(const SimulateOptions& options) {
  constexpr int kMaxThreads = 256;
  if (options.threads && (*options.threads < 1 || *options.threads > kMaxThreads)) {
    throw std::runtime_error(fmt::format("--threads is from 1 to {}", kMaxThreads));
  }
  const replay::History history = load_battle(options.file, options.sources);
  const replay::Simulation simulation(
      history, {options.at.empty() ? replay::ActionId{} : history.find(options.at).id,
                fields_of(options.set), options.runs, options.seed.value_or(1)});
  static_cast<void>(std::signal(SIGINT, [](int) { progress.cancelled = true; }));
  if (!options.json) print_heading(history, options);
  const std::optional<Forecast> forecast =
      run_until_interrupted(simulation, options.threads.value_or(0));
  if (!forecast) {
    fmt::print(stderr, "adjutant: cancelled after {} of {} runs\n", progress.done.load(),
               simulation.runs());
    return kInterrupted;
  }
  if (options.json) {
    print_json(api::forecast_json(*forecast));
  } else {
    print_forecast(*forecast);
  }
  return 0;
}

}  // namespace

rules::Action only_action(const rules::System& system, const std::string& notation,
                          std::string_view flag) {
  std::vector<rules::Action> actions;
  rules::read_notation(notation, [&](const rules::Entry& entry) {
    actions.push_back(rules::read_action(system, entry));
  });
  if (actions.size() != 1) throw std::runtime_error(fmt::format("{} takes one action", flag));
  return actions.front();
}

void print_odds(const replay::Prospects& odds) {
  // A longer fraction tells a reader nothing. The JSON has it.
  constexpr std::size_t kLongestFraction = 17;
  print_line(odds.headline);
  std::vector<Lines> rows;
  for (const replay::Prospect& outcome : odds.outcomes) {
    const bool shown = odds.exact && !odds.rounded && outcome.fraction.size() <= kLongestFraction;
    rows.push_back({fmt::format("{:>6}", format_percent(outcome.p)), shown ? outcome.fraction : "",
                    outcome.text + (outcome.happened ? "  (as played)" : "")});
  }
  print_table(rows);
  if (odds.samples > 0) {
    print_line(fmt::format(
        "Estimated from {} samples: there are too many ways for the dice to fall.", odds.samples));
  }
  for (const rules::Cell& cell : odds.stand_ins) {
    print_line(fmt::format("Estimated: the {} has not been entered.", to_string(cell)));
  }
  for (const replay::OddsChart& chart : odds.charts) print_chart(chart);
}

Command odds_command() {
  const auto options = std::make_shared<OddsOptions>();
  return {"odds",
          "Give the exact odds of a past action, or of the next",
          {battle_argument(options->file),
           charts_argument(options->sources),
           rules_argument(options->sources),
           {"--at", "The label or id of a past action", &options->at},
           {"--set", "FIELD=VALUE: its odds had this been otherwise", &options->set},
           {"--next", "An action in notation, to follow the last", &options->next},
           json_argument(options->json, "the odds")},
          [options] { return odds(*options); }};
}

Command simulate_command() {
  const auto options = std::make_shared<SimulateOptions>();
  return {"simulate",
          "Play the recorded decisions thousands of times with fresh dice",
          {battle_argument(options->file),
           charts_argument(options->sources),
           rules_argument(options->sources),
           {"--at", "Start at the action with this label or id", &options->at},
           {"--set", "FIELD=VALUE: a what-if on that action", &options->set},
           {"--runs", "How many times; 2000 unless given", &options->runs},
           {"--seed", "The same seed gives the same result; 1 unless given", &options->seed},
           {"--threads", "One for each core unless given", &options->threads},
           json_argument(options->json, "the result")},
          [options] { return simulate(*options); }};
}

}  // namespace adjutant::cli
