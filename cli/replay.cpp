// adjutant replay and adjutant generate: battles as files.
#include <memory>

#include "api/json/state.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "replay/history/battle_file.h"
#include "rules/generator.h"

namespace adjutant::cli {
namespace {

struct ReplayOptions {
  std::string file;
  Sources sources;
  std::optional<int> turn;
  std::string phase;
  std::string at;
  bool sums = false;
  bool json = false;
  bool notation = false;
};

std::optional<std::string> if_given(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

int replay_battle(const ReplayOptions& options) {
  const replay::Point point{options.turn, if_given(options.phase), if_given(options.at)};
  if (options.notation && (options.json || point.turn || point.phase || point.action)) {
    throw std::runtime_error("--notation writes the whole battle, so it takes no other option");
  }
  const replay::History history = load_battle(options.file, options.sources);
  const replay::Moment moment = replay::moment_at(history, point);
  if (options.notation) {
    write_file("-", replay::write_battle(history));
  } else if (options.json) {
    print_json(api::state_json(history, moment));
  } else {
    print_title(history);
    print_timeline(history, moment.at, options.sums);
    print_state(history, moment);
  }
  return 0;
}

struct GenerateOptions {
  std::string system;
  Sources sources;
  std::optional<std::uint64_t> seed;
  std::optional<int> units;
  std::optional<int> turns;
};

int generate(const GenerateOptions& options) {
  const rules::BattlePlan defaults;
  const rules::BattlePlan plan{options.seed.value_or(defaults.seed),
                               options.units.value_or(defaults.units),
                               options.turns.value_or(defaults.turns)};
  const rules::SystemPtr system = load_system(options.system, options.sources.rules);
  write_file("-",
             with_progress("Generating", [&] { return rules::generate_battle(*system, plan); }));
  return 0;
}

}  // namespace

Command replay_command() {
  const auto options = std::make_shared<ReplayOptions>();
  return {"replay",
          "Tell a battle, and show how it stood at any point",
          {battle_argument(options->file),
           charts_argument(options->sources),
           rules_argument(options->sources),
           {"--turn", "Stop at the end of this turn", &options->turn},
           {"--phase", "Stop at the end of this phase", &options->phase},
           {"--at", "Stop after the action with this label or id", &options->at},
           {"--sums", "Show every action, sum and die", &options->sums},
           json_argument(options->json, "the state"),
           {"--notation", "Write the battle back as tidy notation", &options->notation}},
          [options] { return replay_battle(*options); }};
}

Command generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  return {"generate",
          "Make up a legal battle, labelled as generated",
          {{"SYSTEM", "A rule system, such as fife-and-drum", &options->system, true},
           rules_argument(options->sources),
           {"--seed", "The same seed gives the same battle", &options->seed},
           {"--units", "Units at the start", &options->units},
           {"--turns", "Turns to play", &options->turns}},
          [options] { return generate(*options); }};
}

}  // namespace adjutant::cli
