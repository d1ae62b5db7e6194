// adjutant replay and adjutant generate: battles as files.
#include <memory>
#include <nlohmann/json.hpp>

#include "api/json/state.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "replay/battle_file.h"
#include "rules/generator.h"

namespace adjutant::cli {
namespace {

struct Replay {
  std::string file;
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

int replay_battle(const Replay& asked) {
  const replay::Point point{asked.turn, if_given(asked.phase), if_given(asked.at)};
  if (asked.notation && (asked.json || point.turn || point.phase || point.action)) {
    throw std::runtime_error("--notation writes the whole battle, so it takes no other option");
  }
  const replay::Line line = load_battle(asked.file);
  const replay::Moment moment = replay::moment_at(line, point);
  if (asked.notation) {
    write_file("-", replay::write_battle(line));
  } else if (asked.json) {
    print_json(api::state_json(line, moment));
  } else {
    print_title(line);
    print_timeline(line, moment.at, asked.sums);
    print_state(line, moment);
  }
  return 0;
}

struct Generate {
  std::string system;
  std::optional<std::uint64_t> seed;
  std::optional<int> units;
  std::optional<int> turns;
};

int generate(const Generate& asked) {
  const rules::BattlePlan usual;
  const rules::BattlePlan plan{asked.seed.value_or(usual.seed), asked.units.value_or(usual.units),
                               asked.turns.value_or(usual.turns)};
  const rules::System& system = rules::system_named(asked.system);
  write_file("-",
             with_progress("Generating", [&] { return rules::generate_battle(system, plan); }));
  return 0;
}

}  // namespace

Command replay_command() {
  const auto asked = std::make_shared<Replay>();
  return {"replay",
          "Tell a battle, and show how it stood at any point",
          {battle_argument(asked->file),
           {"--turn", "Stop at the end of this turn", &asked->turn},
           {"--phase", "Stop at the end of this phase", &asked->phase},
           {"--at", "Stop after the action with this label or id", &asked->at},
           {"--sums", "Show every action, sum and die", &asked->sums},
           json_argument(asked->json, "the state"),
           {"--notation", "Write the battle back as tidy notation", &asked->notation}},
          [asked] { return replay_battle(*asked); }};
}

Command generate_command() {
  const auto asked = std::make_shared<Generate>();
  return {"generate",
          "Make up a legal battle, labelled as generated",
          {{"SYSTEM", "A rule system, such as fife-and-drum", &asked->system, true},
           {"--seed", "The same seed gives the same battle", &asked->seed},
           {"--units", "Units at the start", &asked->units},
           {"--turns", "Turns to play", &asked->turns}},
          [asked] { return generate(*asked); }};
}

}  // namespace adjutant::cli
