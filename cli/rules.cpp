// adjutant rules: check a rule pack, or list and print those that are shipped.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/odds.h"
#include "cli/terminal.h"
#include "replay/history/battle_file.h"
#include "rules/packs/check.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

struct RulesOptions {
  std::string what;
  std::string pack;
  std::string odds;
  std::string battle;
};

std::vector<const rules::System*> shipped_packs() {
  std::vector<const rules::System*> packs;
  for (const rules::System& system : rules::systems()) {
    if (!system.pack.empty()) packs.push_back(&system);
  }
  return packs;
}

int list_packs() {
  std::vector<std::vector<std::string>> rows;
  for (const rules::System* pack : shipped_packs()) rows.push_back({pack->name, pack->credit});
  print_table(rows);
  return 0;
}

int show_pack(const std::string& name) {
  std::vector<std::string> known;
  for (const rules::System* pack : shipped_packs()) {
    known.push_back(pack->name);
    if (!rules::same_word(pack->name, name)) continue;
    write_file("-", pack->pack);
    return 0;
  }
  throw std::runtime_error(rules::unknown("pack", name, known));
}

// `battle` has no `game` line.
replay::History battle_under(const rules::SystemPtr& pack, const std::string& battle) {
  const rules::SystemResolver resolver = [&](const rules::Opening&) { return pack; };
  const std::string text = fmt::format("game system={}\n{}", pack->name, battle);
  return replay::play_through(replay::read_battle_file(text, resolver), {.resolver = resolver})
      .history();
}

void print_odds_after(const replay::History& history, const std::string& line) {
  print_line();
  print_odds(replay::odds_of_proposed(history, only_action(history.system(), line, "--odds")));
}

// The units of the battle that is given, or else those of the pack's first example.
replay::History battle_for_odds(const RulesOptions& options, const rules::PackCheck& check) {
  if (!options.battle.empty()) return load_battle(options.battle, {.rules = {options.pack}});
  if (check.examples.empty()) {
    throw std::runtime_error("--odds needs units: give --battle, or add an example to the pack");
  }
  return battle_under(check.system, check.examples.front().battle);
}

int check_rules(const RulesOptions& options) {
  const rules::PackCheck check = rules::check_pack(read_text(options.pack));
  if (!check.system) refuse_lines(options.pack, rules::Errors(check.mistakes, check.complete));

  const std::vector<rules::ActionType>& actions = check.system->actions;
  const auto own =
      std::count_if(actions.begin(), actions.end(), [](const auto& type) { return !type.shared; });
  print_line(fmt::format("{}: no mistakes in {}", check.system->label,
                         rules::counted(static_cast<int>(own), "action", "actions")));
  for (const rules::ExampleResult& example : check.examples) {
    print_line(example.passed ? "  ok      " + example.name
                              : fmt::format("  FAILED  {}\n          {}:{}: {}", example.name,
                                            options.pack, example.line, example.message));
  }
  if (!options.odds.empty()) {
    print_odds_after(battle_for_odds(options, check), options.odds);
  } else {
    for (const rules::ExampleResult& example : check.examples) {
      if (example.passed && !example.odds.empty()) {
        print_odds_after(battle_under(check.system, example.battle), example.odds);
      }
    }
  }
  return check.passed() ? 0 : 1;
}

int run_rules(const RulesOptions& options) {
  const bool asks_odds = !options.odds.empty() || !options.battle.empty();
  if (options.what == "check" && !options.pack.empty()) {
    if (options.odds.empty() && asks_odds) throw Misuse("--battle goes with --odds");
    return check_rules(options);
  }
  if (options.what == "show" && !options.pack.empty() && !asks_odds) return show_pack(options.pack);
  if (options.what == "list" && options.pack.empty() && !asks_odds) return list_packs();
  throw Misuse("give one of: rules check FILE, rules list, rules show NAME");
}

}  // namespace

Command rules_command() {
  const auto options = std::make_shared<RulesOptions>();
  return {"rules",
          "Check a rule pack and run its examples, or list and print the shipped packs",
          {{"WHAT", "check, list or show", &options->what, true},
           {"PACK", "The file to check, or the shipped pack to show", &options->pack},
           {"--odds", "An action in notation, whose odds are shown", &options->odds},
           {"--battle", "The battle that it follows, if not the pack's first example",
            &options->battle}},
          [options] { return run_rules(*options); }};
}

}  // namespace adjutant::cli
