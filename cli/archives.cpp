// adjutant verify, export and import: whole games as archives.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <nlohmann/json.hpp>

#include "api/json/values.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "journal/checkpoint.h"
#include "replay/audit/transfer.h"
#include "replay/audit/verify.h"
#include "replay/error.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using api::Json;

// A game that has grown too large to import can still be verified.
constexpr std::size_t kMaxVerifiedBytes = std::size_t{1} << 30;

constexpr const char* kStopped = "A stopped server's data directory";

struct Asked {
  std::string archive;
  std::string game;
  std::string data;
  std::string key;
  std::vector<std::string> receipts;
  bool json = false;
};

// Runs the work, naming the archive in whatever is wrong with it.
int naming(const std::string& file, const std::function<int()>& work) {
  try {
    return work();
  } catch (const replay::Error& error) {
    throw std::runtime_error(fmt::format("{}: {}", file, error.what()));
  }
}

// A signed note, however it was saved, or a reply of the API that holds one.
std::string read_receipt(const std::string& path) {
  std::string text = rules::decode_file(read_file(path));
  const Json reply = Json::parse(text, nullptr, false);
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

Json fault_json(const replay::Fault& fault) {
  return {{"branch", api::text_or_null(fault.branch)},
          {"event", fault.event != 0 ? Json(fault.event) : Json()},
          {"text", fault.text}};
}

Json verification_json(const replay::Archive& archive, const replay::Verification& verified) {
  return {{"ok", verified.sound()},
          {"game", archive.game},
          {"key", archive.verifier_key},
          {"branches", archive.branches.size()},
          {"events", verified.events},
          {"withheld", verified.withheld},
          {"actions_rerun", verified.actions_rerun},
          {"dice_checked", verified.dice_checked},
          {"receipts_held", verified.receipts_held},
          {"faults", api::list_json(verified.faults, fault_json)},
          {"unchecked", verified.unchecked}};
}

// One line, whatever the archive holds, so that it cannot write a verdict of its own.
void print_finding(std::string_view kind, std::string_view text) {
  print_line(fmt::format("{}: {}", kind, rules::join(rules::split(text, "\r\n"), " ")));
}

void print_verification(const replay::Archive& archive, const replay::Verification& verified) {
  for (const replay::Fault& fault : verified.faults) print_finding("Bad", spell(fault));
  if (verified.sound()) {
    print_finding("Sound", fmt::format("game {}, {}", archive.game, verified.line.system().label));
    print_table({{"Branches", std::to_string(archive.branches.size())},
                 {"Events", std::to_string(verified.events)},
                 {"Actions run again", std::to_string(verified.actions_rerun)},
                 {"Server dice checked", std::to_string(verified.dice_checked)},
                 {"Receipts that hold", std::to_string(verified.receipts_held)}});
    print_finding("The archive's key", archive.verifier_key);
  }
  for (const std::string& text : verified.unchecked) print_finding("Not checked", text);
}

int verify_archive(const Asked& asked) {
  replay::Evidence evidence;
  if (!asked.key.empty()) evidence.verifier_key = read_key(asked.key);
  for (const std::string& path : asked.receipts) evidence.receipts.push_back(read_receipt(path));
  const replay::Archive archive = replay::read_archive(read_file(asked.archive, kMaxVerifiedBytes));
  const replay::Verification verified = with_counted_progress(
      "Verifying",
      [&](const auto& progress) { return replay::verify(archive, evidence, progress); });
  if (asked.json) {
    write_file("-", api::http::dump_json(verification_json(archive, verified)) + '\n');
  } else {
    print_verification(archive, verified);
  }
  if (verified.sound()) return 0;
  throw replay::Error(replay::Error::Kind::damaged, spell(verified.faults.front()));
}

void list_games(replay::Club& club) {
  std::vector<std::vector<std::string>> rows{{"Game", "Started", "System", "Title"}};
  club.shelves().games("", [&](const replay::GameCard& card) {
    rows.push_back(
        {card.id, api::spell_time(card.created), card.opening.system, card.opening.title});
    return true;
  });
  print_table(rows);
}

std::string archive_bytes(replay::Club& club, const std::string& game) {
  return with_counted_progress("Exporting", [&](const auto& progress) {
    return write_archive(archive_of(club, game, replay::Reader::umpire(), progress));
  });
}

int export_game(const Asked& asked) {
  if (!asked.game.empty() && asked.archive.empty()) {
    throw std::runtime_error("name the archive to write, or give -");
  }
  const std::string directory = data_directory(asked.data);
  // Opening a journal would make one, and a slip of the keyboard should leave nothing.
  if (::access((directory + "/format").c_str(), F_OK) != 0 && errno == ENOENT) {
    throw std::runtime_error("there is no data directory " + directory);
  }
  const auto journal = journal::Journal::open(directory);
  replay::Club club(*journal);
  if (asked.game.empty()) {
    list_games(club);
  } else {
    write_file(asked.archive, archive_bytes(club, asked.game));
  }
  return 0;
}

int import_game(const Asked& asked) {
  const std::string bytes = read_file(asked.archive);
  const std::string directory = data_directory(asked.data);
  const std::string game = with_counted_progress("Importing", [&](const auto& progress) {
    return replay::import_archive(directory, bytes, progress);
  });
  print_line("Imported game " + game);
  return 0;
}

}  // namespace

Command verify_command() {
  const auto asked = std::make_shared<Asked>();
  return {"verify",
          "Check an archive: its hashes, signatures, server dice and rules",
          {archive_argument(asked->archive),
           {"--key", "The verifier key that must have signed it", &asked->key},
           {"--receipt", "A file with a receipt that it must agree with", &asked->receipts},
           json_argument(asked->json, "the findings")},
          [asked] { return naming(asked->archive, [&] { return verify_archive(*asked); }); }};
}

Command export_command() {
  const auto asked = std::make_shared<Asked>();
  return {"export",
          "Write a game, with all its branches, as an archive",
          {{"GAME", "The game's id; leave it out to list the games", &asked->game},
           {"ARCHIVE", "The file to write, or - for standard output", &asked->archive},
           data_argument(asked->data, kStopped)},
          [asked] { return export_game(*asked); }};
}

Command import_command() {
  const auto asked = std::make_shared<Asked>();
  return {"import",
          "Verify an archive, and add its game to a data directory",
          {archive_argument(asked->archive), data_argument(asked->data, kStopped)},
          [asked] { return naming(asked->archive, [&] { return import_game(*asked); }); }};
}

}  // namespace adjutant::cli
