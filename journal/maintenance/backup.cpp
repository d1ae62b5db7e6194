// A backup needs no help from the server. RocksDB never changes a table, only appends to a log,
// and deletes neither without first appending to its manifest. So the files that are opened while
// the manifest stands still are a whole database, as a crash would have left it.
#include <fmt/core.h>

#include <filesystem>

#include "journal/maintenance.h"
#include "journal/maintenance/file_copy.h"
#include "journal/maintenance/inspect.h"
#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {
namespace {

constexpr int kMaxAttempts = 1000;

// The small files that say which tables and logs make up the database, by path.
using Manifests = std::map<std::string, std::string>;

// Nothing if one was replaced while we read.
std::optional<Manifests> read_manifests(const Directory& directory) {
  Manifests manifests;
  for (const std::string& name : directory.list(kDatabaseFolder)) {
    if (name != "CURRENT" && !name.starts_with("MANIFEST-")) continue;
    const std::string path = in_database(name);
    try {
      manifests[path] = directory.read(path);
    } catch (const Error&) {
      if (directory.has(path)) throw;
      return std::nullopt;
    }
  }
  return manifests;
}

bool try_to_copy_database(const Directory& from, const Directory& to) {
  const auto manifests = read_manifests(from);
  std::vector<FileCopy> files;
  for (const std::string& name : from.list(kDatabaseFolder)) {
    if (is_table(name) || is_log(name)) files.emplace_back(from, in_database(name));
  }
  if (!manifests || read_manifests(from) != manifests) return false;

  for (FileCopy& file : files) file.write_into(to);
  for (const auto& [path, contents] : *manifests) to.replace(path, contents);
  return true;
}

void copy_database(const Directory& from, const Directory& to) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    if (try_to_copy_database(from, to)) return;
  }
  throw Error(Error::Kind::in_use, fmt::format("{} is changing too fast to copy", from.path()));
}

// The key and the checkpoints, and whatever the layers above keep beside them.
void copy_loose_files(const Directory& from, const Directory& to) {
  for (const std::string& name : from.list()) {
    std::error_code gone;
    if (name == kFormatFile || name == kProbeFile || name.ends_with(kDraftSuffix)) continue;
    if (std::filesystem::is_regular_file(from.path(name), gone)) {
      FileCopy(from, name).write_into(to);
    }
  }
}

// Leaves the copy with no log to replay, and with checkpoints that cover all of it.
void seal(const Directory& copy) {
  Store store(copy, Store::Access::read_write);
  store.flush();
  write_checkpoints(copy, checkpoints_of(store));
}

Totals copy_and_check(const Directory& from, const Directory& to) {
  // With a database folder and no format file, an interrupted copy is never taken for a journal.
  to.make_folder(kDatabaseFolder);
  // Checkpoints go first, so that they cannot be ahead of the copied database.
  copy_loose_files(from, to);
  copy_database(from, to);
  const CheckReport report = inspect(to);
  if (!report.problems.empty()) {
    throw Error(Error::Kind::damaged, fmt::format("{} is damaged, so nothing was copied: {}",
                                                  from.path(), report.problems.front()));
  }
  seal(to);
  to.write_format();
  return report.sound;
}

}  // namespace

Totals back_up(const std::string& directory, const std::string& destination) {
  const Directory from(directory);
  from.require_known_format();
  from.require_no_unfinished_repair();
  Directory to(destination);
  to.make();
  to.lock();
  if (!to.list().empty()) {
    throw Error(Error::Kind::exists,
                fmt::format("{} is not empty; name a new directory", destination));
  }
  try {
    return copy_and_check(from, to);
  } catch (const Error&) {
    for (const std::string& name : to.list()) to.discard(name);
    throw;
  }
}

Totals restore(const std::string& backup, const std::string& directory) {
  return back_up(backup, directory);
}

}  // namespace adjutant::journal
