// adjutant verify, export and import: whole games as archives.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "api/encoding/encoding.h"
#include "api/json/values.h"
#include "cli/arguments.h"
#include "cli/battles.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "club/audit/game_export.h"
#include "club/audit/transfer.h"
#include "club/audit/verify.h"
#include "club/event_spool.h"
#include "club/games/copies/import.h"
#include "journal/checkpoint.h"
#include "journal/journal.h"
#include "replay/history/error.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using api::JsonText;

constexpr const char* kStopped = "A stopped server's data directory";

struct ArchiveOptions {
  std::string archive;
  std::string game;
  std::string data;
  std::string key;
  std::vector<std::string> receipts;
  bool json = false;
};

// Runs the work, naming the archive in whatever is wrong with it.
int with_file_in_errors(const std::string& file, const std::function<int()>& work) {
  try {
    return work();
  } catch (const replay::Error& error) {
    throw std::runtime_error(fmt::format("{}: {}", file, error.what()));
  }
}

// A signed note, however it was saved, or a reply of the API that holds one.
std::string read_receipt(const std::string& path) {
  std::string text = rules::plain_lines(read_text(path));
  const auto reply = nlohmann::json::parse(text, nullptr, false);
  for (const char* member : {"receipt", "note"}) {
    if (reply.contains(member) && reply[member].is_string()) text = reply[member];
  }
  text.erase(text.find_last_not_of(" \t\n") + 1);
  text += '\n';
  if (!journal::parse_checkpoint(text)) throw std::runtime_error(path + ": this is not a receipt");
  return text;
}

// A slip in what the user gave is no fault of the archive's.
std::string read_key(const std::string& given) {
  std::string key(rules::trim(given));
  if (std::count(key.begin(), key.end(), '+') >= 2) return key;
  throw std::runtime_error("--key takes the key itself, NAME+ID+KEY, as /verifier-key gives it");
}

JsonText fault_json(const club::Fault& fault) {
  return JsonText::object({{"branch", api::text_or_null(fault.branch)},
                           {"event", fault.event != 0 ? JsonText(fault.event) : JsonText()},
                           {"text", fault.text}});
}

JsonText verification_json(const club::ArchiveHead& archive, const club::Verification& verified) {
  return JsonText::object({{"ok", verified.sound()},
                           {"game", archive.game},
                           {"key", archive.verifier_key},
                           {"branches", archive.branches.size()},
                           {"events", verified.events},
                           {"withheld", verified.withheld},
                           {"actions_rerun", verified.actions_rerun},
                           {"dice_checked", verified.dice_checked},
                           {"receipts_held", verified.receipts_held},
                           {"faults", api::array_of(verified.faults, fault_json)},
                           {"unchecked", verified.unchecked}});
}

// One line, whatever the archive holds, so that it cannot write a verdict of its own.
void print_finding(std::string_view kind, std::string_view text) {
  print_line(fmt::format("{}: {}", kind, rules::join(rules::split(text, "\r\n"), " ")));
}

void print_verification(const club::ArchiveHead& archive, const club::Verification& verified) {
  for (const club::Fault& fault : verified.faults) print_finding("Bad", to_string(fault));
  if (verified.sound()) {
    print_finding("Sound",
                  fmt::format("game {}, {}", archive.game, verified.history.system().label));
    print_table({{"Branches", std::to_string(archive.branches.size())},
                 {"Events", std::to_string(verified.events)},
                 {"Actions run again", std::to_string(verified.actions_rerun)},
                 {"Server dice checked", std::to_string(verified.dice_checked)},
                 {"Receipts that hold", std::to_string(verified.receipts_held)}});
    print_finding("The archive's key", archive.verifier_key);
  }
  for (const std::string& text : verified.unchecked) print_finding("Not checked", text);
}

int verify_archive(const ArchiveOptions& options) {
  club::Evidence evidence;
  if (!options.key.empty()) evidence.verifier_key = read_key(options.key);
  for (const std::string& path : options.receipts) evidence.receipts.push_back(read_receipt(path));
  const club::ArchivePtr archive = club::open_archive_file(read_game_file(options.archive));
  const club::Verification verified = with_counted_progress(
      "Verifying", [&](const auto& progress) { return club::verify(archive, evidence, progress); });
  if (options.json) {
    write_file("-", verification_json(archive->head(), verified).text() + '\n');
  } else {
    print_verification(archive->head(), verified);
  }
  if (verified.sound()) return 0;
  throw replay::Error(replay::Error::Kind::damaged, to_string(verified.faults.front()));
}

void list_games(club::Club& club) {
  std::vector<std::vector<std::string>> rows{{"Game", "Started", "System", "Title"}};
  club.metadata().games("", [&](const club::GameSummary& summary) {
    rows.push_back({summary.id, api::format_time(summary.created), summary.opening.system,
                    summary.opening.title});
    return true;
  });
  print_table(rows);
}

void write_archive_of(club::Club& club, const std::string& game, const std::string& path) {
  const club::GameExport archive(club, game, replay::Reader::umpire());
  with_counted_progress("Exporting", [&](const auto& progress) {
    write_file(path, [&](const WritePiece& write) { archive.write(write, progress); });
  });
}

int export_game(const ArchiveOptions& options) {
  if (!options.game.empty() && options.archive.empty()) {
    throw std::runtime_error("name the archive to write, or give -");
  }
  const std::string directory = data_directory(options.data);
  // Opening a journal would make one, and a slip of the keyboard should leave nothing.
  if (::access((directory + "/format").c_str(), F_OK) != 0 && errno == ENOENT) {
    throw std::runtime_error("there is no data directory " + directory);
  }
  const auto journal = journal::Journal::open(directory);
  club::Club club(*journal);
  if (options.game.empty()) {
    list_games(club);
  } else {
    write_archive_of(club, options.game, options.archive);
  }
  return 0;
}

void import_notation(const ArchiveOptions& options, const std::string& text) {
  const std::string directory = data_directory(options.data);
  // A bad file must not leave a new data directory behind.
  if (!std::filesystem::exists(directory)) {
    with_bad_lines(options.archive, text, rules::built_in_system, [&] {
      const club::EventSpool spool{replay::History()};
      replay::play_through(replay::open_battle_file(text), {.handover = spool.handover()});
    });
  }
  const auto journal = journal::Journal::open(directory);
  club::Club club(*journal);
  with_bad_lines(options.archive, text, club.resolver(), [&] {
    const club::Imported imported = club.open_file(replay::open_battle_file(text, club.resolver()),
                                                   {club::Membership::owner()});
    print_line("Imported game " + imported.receipt.branch.game);
    print_line(imported.text);
  });
}

int import_game(const ArchiveOptions& options) {
  club::ArchiveBytes file = read_game_file(options.archive);
  if (!club::looks_like_an_archive(file.bytes) && !options.archive.ends_with(".adjutant")) {
    const std::string text = api::decode_file(std::exchange(file, {}).bytes);
    import_notation(options, text);
    return 0;
  }
  const std::string directory = data_directory(options.data);
  const std::string game = with_counted_progress("Importing", [&](const auto& progress) {
    return club::import_archive(directory, file, progress);
  });
  print_line("Imported game " + game);
  return 0;
}

}  // namespace

Command verify_command() {
  const auto options = std::make_shared<ArchiveOptions>();
  return {"verify",
          "Check an archive: its hashes, signatures, server dice and rules",
          {archive_argument(options->archive),
           {"--key", "The verifier key that must have signed it", &options->key},
           {"--receipt", "A file with a receipt that it must agree with", &options->receipts},
           json_argument(options->json, "the findings")},
          [options] {
            return with_file_in_errors(options->archive, [&] { return verify_archive(*options); });
          }};
}

Command export_command() {
  const auto options = std::make_shared<ArchiveOptions>();
  return {"export",
          "Write a game, with all its branches, as an archive",
          {{"GAME", "The game's id; leave it out to list the games", &options->game},
           {"ARCHIVE", "The file to write, or - for standard output", &options->archive},
           data_argument(options->data, kStopped)},
          [options] { return export_game(*options); }};
}

Command import_command() {
  const auto options = std::make_shared<ArchiveOptions>();
  return {"import",
          "Add the game in an archive or a .battle file to a data directory",
          {{"FILE", "An archive or a battle in notation, or - for standard input",
            &options->archive, true},
           data_argument(options->data, kStopped)},
          [options] {
            return with_file_in_errors(options->archive, [&] { return import_game(*options); });
          }};
}

}  // namespace adjutant::cli
