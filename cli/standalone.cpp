// adjutant app, and the replay: the web app with no server.
#include "cli/standalone.h"

#include <filesystem>
#include <memory>
#include <utility>

#include "api/app/pages.h"
#include "cli/command.h"
#include "cli/files.h"
#include "cli/terminal.h"
#include "engine/memory_games.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

int write_app(const std::string& output) {
  if (output == "-" || rules::lower(output).ends_with(".html")) {
    write_file(output, api::single_file_app());
    return 0;
  }
  std::filesystem::create_directories(output);
  for (const api::AppFile& file : api::hosted_app())
    write_file(output + "/" + file.name, file.content);
  print_line("Put the folder " + output + " on any web host that has HTTPS.");
  return 0;
}

}  // namespace

std::string replay_of(LoggedBattle battle) {
  const club::BranchKey key{"file", club::kMainBranch};
  const replay::History& history = battle.history;
  engine::MemoryGames games;
  games.store().load({.game = club::with_progress({key.game, history.opened().opening}, history),
                      .branch = {{.name = key.branch}},
                      .reader = club::Membership::owner(),
                      .whole = true,
                      .head = battle.events.back().position,
                      .events = std::move(battle.events)});
  return api::replay_page(games, key, club::Membership::owner(), std::move(battle.images));
}

Command app_command() {
  const auto output = std::make_shared<std::string>();
  return {
      "app",
      "Write the web app that needs no server",
      {{"OUTPUT", "NAME.html for one file, or else a folder for a web host", output.get(), true}},
      [output] { return write_app(*output); }};
}

}  // namespace adjutant::cli
