// A backup needs no help from the server. RocksDB never changes a table, only appends to a log,
// and deletes neither without first appending to its manifest. So the files that are opened while
// the manifest stands still are a whole database, as a crash would have left it.
#include <fmt/core.h>

#include <filesystem>

#include "journal/backups/backup_file.h"
#include "journal/maintenance.h"
#include "journal/maintenance/cancel.h"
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

bool try_to_copy_database(const Directory& from, const Directory& to, const Cancelled& cancelled) {
  const auto manifests = read_manifests(from);
  std::vector<FileCopy> files;
  for (const std::string& name : from.list(kDatabaseFolder)) {
    if (is_table(name) || is_log(name)) files.emplace_back(from, in_database(name));
  }
  if (!manifests || read_manifests(from) != manifests) return false;

  for (FileCopy& file : files) {
    stop_if(cancelled);
    file.write_into(to);
  }
  for (const auto& [path, contents] : *manifests) to.replace(path, contents);
  return true;
}

void copy_database(const Directory& from, const Directory& to, const Cancelled& cancelled) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    if (try_to_copy_database(from, to, cancelled)) return;
  }
  throw Error(Error::Kind::in_use, fmt::format("{} is changing too fast to copy", from.path()));
}

// The key and the checkpoints, and whatever the layers above keep beside them.
void copy_loose_files(const Directory& from, const Directory& to) {
  for (const std::string& name : from.list()) {
    std::error_code gone;
    if (name == kFormatFile || name == kProbeFile || name.ends_with(kDraftSuffix)) continue;
    // Rolling backups may have been put here, and each would hold all the others.
    if (name.starts_with("adjutant-") && name.ends_with(".zip")) continue;
    if (std::filesystem::is_regular_file(from.path(name), gone)) {
      FileCopy(from, name).write_into(to);
    }
  }
}

void copy_attachments(const Directory& from, const Directory& to, const Cancelled& cancelled) {
  for (const std::string& game : from.list(kAttachmentsFolder)) {
    const std::string folder = fmt::format("{}/{}", kAttachmentsFolder, game);
    stop_if(cancelled);
    to.make_folder(folder);
    for (const std::string& name : from.list(folder)) {
      if (!name.ends_with(kDraftSuffix)) FileCopy(from, folder + "/" + name).write_into(to);
    }
    to.sync(folder);
  }
}

// Leaves the copy with no log to replay, and with checkpoints that cover all of it.
void seal(const Directory& copy) {
  Store store(copy, Store::Access::read_write, for_one_pass());
  store.flush();
  write_checkpoints(copy, checkpoints_of(store));
}

Totals check_copy(const std::string& source, const Directory& copy, const Cancelled& cancelled) {
  const CheckReport report = inspect(copy, cancelled);
  if (!report.problems.empty()) {
    throw Error(Error::Kind::damaged, fmt::format("{} is damaged, so nothing was copied: {}",
                                                  source, report.problems.front()));
  }
  seal(copy);
  copy.write_format();
  return report.sound;
}

// Leaves the destination empty if `fill` throws.
Totals fill_new_directory(const std::string& destination,
                          const std::function<Totals(const Directory&)>& fill) {
  Directory to(destination);
  to.make();
  to.lock();
  if (!to.list().empty()) {
    throw Error(Error::Kind::exists,
                fmt::format("{} is not empty; name a new directory", destination));
  }
  try {
    return fill(to);
  } catch (const Error&) {
    for (const std::string& name : to.list()) to.discard(name);
    throw;
  }
}

}  // namespace

Totals back_up(const std::string& directory, const std::string& destination,
               const Cancelled& cancelled) {
  const Directory from(directory);
  from.require_known_format();
  from.require_no_unfinished_repair();
  return fill_new_directory(destination, [&](const Directory& to) {
    // With a database folder and no format file, an interrupted copy is never taken for a journal.
    to.make_folder(kDatabaseFolder);
    // Checkpoints go first, so that they cannot be ahead of the copied database.
    copy_loose_files(from, to);
    copy_database(from, to, cancelled);
    // These go last, since each is stored before the event that names it.
    copy_attachments(from, to, cancelled);
    return check_copy(directory, to, cancelled);
  });
}

Totals restore(const std::string& backup, const std::string& directory) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(backup, absent)) return back_up(backup, directory);
  return fill_new_directory(directory, [&](const Directory& to) {
    unpack_backup(backup, to);
    to.require_known_format();
    return check_copy(backup, to, {});
  });
}

}  // namespace adjutant::journal
