// Looking after a data directory: backup, restore, check and repair.
#include "journal/maintenance.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "club/audit/mend.h"
#include "club/log/club_log.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

struct Directories {
  std::string data;
  std::string backup;
};

std::string to_string(const journal::Totals& totals) {
  std::string games =
      fmt::format("games {}, branches {}, events {}", totals.games, totals.branches, totals.events);
  if (totals.club_events == 0) return games;
  return fmt::format("{}\nThe club's log: events {}", games, totals.club_events);
}

int back_up(const Directories& options) {
  const std::string directory = data_directory(options.data);
  const journal::Totals totals =
      with_progress("Backing up", [&] { return journal::back_up(directory, options.backup); });
  print_line("Backed up: " + to_string(totals));
  return 0;
}

int restore(const Directories& options) {
  const std::string directory = data_directory(options.data);
  const journal::Totals totals =
      with_progress("Restoring", [&] { return journal::restore(options.backup, directory); });
  print_line("Restored: " + to_string(totals));
  return 0;
}

int check(const std::string& directory) {
  journal::CheckReport report =
      with_progress("Checking", [&] { return journal::check(directory); });
  if (report.problems.empty() && report.sound.club_events > 0) {
    for (const std::string& key : club::keys_out_of_step(directory)) {
      report.problems.push_back(key + " is not as the club's log has it");
    }
  }
  for (const std::string& problem : report.problems) print_line("Problem: " + problem);
  print_line("Sound: " + to_string(report.sound));
  if (report.problems.empty()) return 0;
  throw std::runtime_error(fmt::format(
      "{0} is damaged; restore a backup, or run: adjutant repair --data {0}", directory));
}

// Says whether there was anything to mend.
bool mend(const std::string& directory, const journal::RepairReport& report) {
  const auto journal = journal::Journal::open(directory);
  club::Club club(*journal);
  const bool cut =
      std::any_of(report.losses.begin(), report.losses.end(),
                  [](const journal::Loss& loss) { return loss.key == journal::kClubLog; });
  const std::size_t records = club::mend_club(club, cut);
  if (records > 0) print_line(fmt::format("Mended: {} of the club's records", records));
  for (const std::string& game : report.games) {
    if (const auto summary = club::mend_summary(club, game)) {
      print_line(fmt::format("Mended: game {} is at turn {}, on branch {}", game, summary->turn,
                             summary->line));
    }
  }
  return records > 0;
}

std::string log_in_words(const journal::BranchKey& key) {
  if (key == journal::kClubLog) return "the club's log";
  return fmt::format("game {}, branch {}", key.game, key.branch);
}

int repair(const Directories& options) {
  const std::string directory = data_directory(options.data);
  const journal::RepairReport report =
      with_progress("Repairing", [&] { return journal::repair(directory, options.backup); });
  if (report.problems.empty()) {
    if (report.saved.club_events == 0 || !mend(directory, report)) {
      print_line("Nothing is wrong, and nothing was changed");
    }
    return 0;
  }
  for (const std::string& problem : report.problems) print_line("Problem: " + problem);
  if (!report.backup.empty()) print_line("Backup: " + report.backup);
  for (const journal::Recovered& part : report.recovered) {
    print_line(fmt::format("From the backup: {} of {}",
                           rules::counted(static_cast<int>(part.events), "event", "events"),
                           log_in_words(part.key)));
  }
  if (report.photos_recovered > 0) {
    print_line("From the backup: " +
               rules::counted(static_cast<int>(report.photos_recovered), "photo", "photos"));
  }
  print_line("Saved: " + to_string(report.saved));
  for (const journal::Loss& loss : report.losses) {
    print_line(fmt::format("Lost: events {} to {} of {}", loss.saved + 1, loss.had,
                           log_in_words(loss.key)));
  }
  for (const std::string& warning : report.warnings) print_line("Warning: " + warning);
  if (!report.set_aside.empty()) print_line("The damaged files are kept in " + report.set_aside);
  mend(directory, report);
  return 0;
}

}  // namespace

Command backup_command() {
  const auto options = std::make_shared<Directories>();
  return {"backup",
          "Copy a data directory, even while it is being served",
          {{"BACKUP", "A new or empty directory", &options->backup, true},
           data_argument(options->data)},
          [options] { return back_up(*options); }};
}

Command restore_command() {
  const auto options = std::make_shared<Directories>();
  return {"restore",
          "Make a new data directory from a backup",
          {{"BACKUP", "A directory made by backup, or a rolling backup's .zip file",
            &options->backup, true},
           data_argument(options->data)},
          [options] { return restore(*options); }};
}

Command check_command() {
  const auto options = std::make_shared<Directories>();
  return {"check",
          "Read every byte of a data directory, and locate any damage",
          {data_argument(options->data)},
          [options] { return check(data_directory(options->data)); }};
}

Command repair_command() {
  const auto options = std::make_shared<Directories>();
  return {
      "repair",
      "Save what can be saved of a damaged data directory",
      {data_argument(options->data),
       {"--from", "A backup to mend it from, or a folder of them (default: its rolling backups)",
        &options->backup}},
      [options] { return repair(*options); }};
}

}  // namespace adjutant::cli
