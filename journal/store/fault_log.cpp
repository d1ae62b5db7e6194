#include "journal/store/fault_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string_view>

#include "journal/store/directory.h"

namespace adjutant::journal {
namespace {

constexpr std::chrono::minutes kCompactionPause{10};

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '/' || letter == '-' || letter == '_' ||
           letter == '.';
  };
  if (std::all_of(text.begin(), text.end(), plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

// RocksDB names a table only in the text of its status. Empty if it names none.
std::string table_named_in(std::string_view finding) {
  const std::size_t end = finding.rfind(".sst");
  if (end == std::string_view::npos) return "";
  const std::size_t start = finding.find_last_not_of("0123456789", end - 1) + 1;
  if (start == end) return "";
  return in_database(fmt::format("{}.sst", finding.substr(start, end - start)));
}

std::string damaged_part(const std::string& finding) {
  if (const std::string table = table_named_in(finding); !table.empty()) return "The file " + table;
  const bool photo = finding.find(fmt::format("{}/", kAttachmentsFolder)) != std::string::npos;
  return photo ? "A photo" : "The database";
}

}  // namespace

std::string repair_command_for(const std::string& directory) {
  return "adjutant repair --data " +
         shell_word(std::filesystem::absolute(directory).lexically_normal());
}

void FaultLog::note_damage(const std::string& finding) {
  const std::lock_guard lock(mutex_);
  if (damage_.empty()) damage_ = damaged_part(finding) + " in the data directory is damaged.";
}

void FaultLog::fail_as_damaged(const std::string& finding) {
  note_damage(finding);
  // RocksDB's checksums and offsets would mean nothing to a scribe. `check` gives them.
  const std::string table = table_named_in(finding);
  const std::string what =
      table.empty() ? finding
                    : fmt::format("{}: the file {} is damaged",
                                  finding.substr(0, finding.rfind(": Corruption")), table);
  throw Error(Error::Kind::damaged,
              fmt::format("{}. With the server stopped, run: {}", what, command_));
}

std::string FaultLog::damage() const {
  const std::lock_guard lock(mutex_);
  return damage_;
}

void FaultLog::note_failed_compaction(bool met_damage) {
  const std::lock_guard lock(mutex_);
  const auto next = met_damage ? Clock::time_point::max() : Clock::now() + kCompactionPause;
  next_compaction_ = std::max(next_compaction_.value_or(next), next);
}

bool FaultLog::may_compact() const {
  const std::lock_guard lock(mutex_);
  return !next_compaction_ || Clock::now() >= *next_compaction_;
}

}  // namespace adjutant::journal
