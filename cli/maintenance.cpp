// Looking after a data directory: backup, restore, check and repair.
#include "journal/maintenance.h"

#include <fmt/core.h>

#include <memory>

#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "replay/audit/mend.h"

namespace adjutant::cli {
namespace {

struct Directories {
  std::string data;
  std::string backup;
};

std::string spell(const journal::Totals& totals) {
  return fmt::format("games {}, branches {}, events {}", totals.games, totals.branches,
                     totals.events);
}

int back_up(const Directories& asked) {
  const std::string directory = data_directory(asked.data);
  const journal::Totals totals =
      with_progress("Backing up", [&] { return journal::back_up(directory, asked.backup); });
  print_line("Backed up: " + spell(totals));
  return 0;
}

int restore(const Directories& asked) {
  const std::string directory = data_directory(asked.data);
  const journal::Totals totals =
      with_progress("Restoring", [&] { return journal::restore(asked.backup, directory); });
  print_line("Restored: " + spell(totals));
  return 0;
}

int check(const std::string& directory) {
  const journal::CheckReport report =
      with_progress("Checking", [&] { return journal::check(directory); });
  for (const std::string& problem : report.problems) print_line("Problem: " + problem);
  print_line("Sound: " + spell(report.sound));
  if (report.problems.empty()) return 0;
  throw std::runtime_error(fmt::format(
      "{0} is damaged; restore a backup, or run: adjutant repair --data {0}", directory));
}

void mend_cards(const std::string& directory, const std::vector<std::string>& games) {
  const auto journal = journal::Journal::open(directory);
  replay::Club club(*journal);
  for (const std::string& game : games) {
    if (const auto card = replay::mend_card(club, game)) {
      print_line(
          fmt::format("Mended: game {} is at turn {}, on branch {}", game, card->turn, card->line));
    }
  }
}

int repair(const std::string& directory) {
  const journal::RepairReport report =
      with_progress("Repairing", [&] { return journal::repair(directory); });
  if (report.problems.empty()) {
    print_line("Nothing is wrong, and nothing was changed");
    return 0;
  }
  for (const std::string& problem : report.problems) print_line("Problem: " + problem);
  print_line("Saved: " + spell(report.saved));
  for (const journal::Loss& loss : report.losses) {
    print_line(fmt::format("Lost: events {} to {} of game {}, branch {}", loss.saved + 1, loss.had,
                           loss.key.game, loss.key.branch));
  }
  for (const std::string& warning : report.warnings) print_line("Warning: " + warning);
  print_line("The damaged files are kept in " + report.set_aside);
  mend_cards(directory, report.games);
  return 0;
}

}  // namespace

Command backup_command() {
  const auto asked = std::make_shared<Directories>();
  return {
      "backup",
      "Copy a data directory, even while it is being served",
      {{"BACKUP", "A new or empty directory", &asked->backup, true}, data_argument(asked->data)},
      [asked] { return back_up(*asked); }};
}

Command restore_command() {
  const auto asked = std::make_shared<Directories>();
  return {
      "restore",
      "Make a new data directory from a backup",
      {{"BACKUP", "A directory made by backup", &asked->backup, true}, data_argument(asked->data)},
      [asked] { return restore(*asked); }};
}

Command check_command() {
  const auto asked = std::make_shared<Directories>();
  return {"check",
          "Read every byte of a data directory, and locate any damage",
          {data_argument(asked->data)},
          [asked] { return check(data_directory(asked->data)); }};
}

Command repair_command() {
  const auto asked = std::make_shared<Directories>();
  return {"repair",
          "Save what can be saved of a damaged data directory",
          {data_argument(asked->data)},
          [asked] { return repair(data_directory(asked->data)); }};
}

}  // namespace adjutant::cli
