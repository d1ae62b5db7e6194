#include "journal/backups/rolling_backups.h"

#include <fmt/core.h>
#include <rocksdb/env.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "journal/maintenance.h"

namespace adjutant::journal {
namespace {

constexpr std::size_t kDownloadPieceBytes = std::size_t{64} << 10;

std::string absolute_path(const std::string& path) {
  return std::filesystem::absolute(path).lexically_normal();
}

std::uint64_t whole_mebibytes(std::uint64_t bytes) { return (bytes + (1 << 20) - 1) >> 20; }

}  // namespace

std::uint64_t bytes_to_back_up(const Directory& data) {
  std::uint64_t total = 0;
  for (const auto& names :
       {data.list(), data.files_under(kDatabaseFolder), data.files_under(kAttachmentsFolder)}) {
    for (const std::string& name : names) {
      std::error_code no_file;
      const std::uint64_t bytes = std::filesystem::file_size(data.path(name), no_file);
      if (!no_file) total += bytes;
    }
  }
  return total;
}

RollingBackups::RollingBackups(const Directory& data, Database& database, Erasures& erasures,
                               BackupPolicy policy)
    : data_(data),
      database_(database),
      erasures_(erasures),
      policy_(std::move(policy)),
      folder_(absolute_path(policy_.folder.empty() ? data.path(kBackupsFolder) : policy_.folder)),
      club_(club_id_of(data.read_key())) {}

BackupPolicy RollingBackups::policy() const {
  BackupPolicy stated = policy_;
  stated.folder = folder_.path();
  return stated;
}

std::vector<KeptBackup> RollingBackups::list() const { return backups_in(folder_, club_); }

BackupStamp RollingBackups::stamp_now() const {
  const std::uint64_t erased = erasures_.count();
  return {database_.for_reading()->sequence(), erased};
}

bool RollingBackups::up_to_date(const Cancelled& cancelled) const {
  const std::vector<KeptBackup> kept = list();
  if (kept.empty()) return stamp_now().sequence == 0;
  const std::string newest = folder_.path(kept.front().name);
  return stamp_of_backup(newest) == stamp_now() && backup_is_whole(newest, cancelled);
}

bool RollingBackups::hold_erased(std::uint64_t erasures) const {
  const std::vector<KeptBackup> kept = list();
  return std::any_of(kept.begin(), kept.end(), [&](const KeptBackup& backup) {
    return stamp_of_backup(folder_.path(backup.name)).erasures < erasures;
  });
}

BackupInfo RollingBackups::make(const Cancelled& cancelled) const {
  const std::uint64_t bytes = bytes_to_back_up(data_);
  if (bytes > policy_.max_bytes) {
    throw Error(Error::Kind::over_limit,
                fmt::format("the club's data takes {} MiB, and --backup-size allows {} MiB",
                            whole_mebibytes(bytes), policy_.max_bytes >> 20));
  }
  folder_.make();
  const std::string workshop_name = "unfinished-" + club_;
  Directory workshop(folder_.path(workshop_name));
  workshop.make();
  workshop.lock();  // a server on a restored copy may have the same folder
  try {
    // What a crash left.
    for (const std::string& name : workshop.list()) workshop.discard(name);
    make_room(bytes, cancelled);
    const std::vector<KeptBackup> kept = list();
    const std::string name = backup_name(club_, kept.empty() ? 1 : kept.front().number + 1);
    copy_and_pack(workshop, workshop.path(name), cancelled);
    folder_.rename(workshop_name + "/" + name, name);
  } catch (const Error&) {
    folder_.discard(workshop_name);
    throw;
  }
  folder_.discard(workshop_name);
  drop_replaced();
  try {
    remember_backup_folder(data_, policy_.folder.empty() ? "" : folder_.path());
  } catch (const Error&) {
    // The data's own disk takes no writes. The backup is good, and the next will try again.
  }
  return list().at(0);
}

// The copy and its archive are on the disk together. Older backups give way to them, but only if
// that makes enough room, and the newest is whole.
void RollingBackups::make_room(std::uint64_t bytes, const Cancelled& cancelled) const {
  const std::uint64_t needed = 2 * bytes + policy_.spare_bytes;
  const std::uint64_t free = folder_.free_bytes();
  if (free >= needed) return;
  const std::vector<KeptBackup> kept = list();
  std::uint64_t room = free;
  std::size_t staying = kept.size();
  while (room < needed && staying > 1) room += kept[--staying].bytes;
  if (room < needed || !backup_is_whole(folder_.path(kept.front().name), cancelled)) {
    throw Error(Error::Kind::storage,
                fmt::format("a backup needs {} MiB free in {}, which has {} MiB",
                            whole_mebibytes(needed), folder_.path(), free >> 20));
  }
  for (std::size_t i = staying; i < kept.size(); ++i) folder_.erase(kept[i].name);
}

void RollingBackups::copy_and_pack(const Directory& workshop, const std::string& file,
                                   const Cancelled& cancelled) const {
  const BackupStamp stamp = stamp_now();
  const Directory copy(workshop.path("copy"));
  try {
    back_up(data_.path(), copy.path(), cancelled);
    require_no_photo_lost(copy, cancelled);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::damaged) throw;
    database_.faults().fail_as_damaged(error.what());
  }
  pack_backup(copy, stamp, file, cancelled);
  if (!backup_is_whole(file, cancelled)) {
    throw Error(Error::Kind::storage,
                fmt::format("{} did not keep what was written to it", folder_.path()));
  }
}

// A check cannot miss a file that is not there, but the last backup can.
void RollingBackups::require_no_photo_lost(const Directory& copy,
                                           const Cancelled& cancelled) const {
  const std::vector<KeptBackup> kept = list();
  if (kept.empty()) return;
  const std::string last = folder_.path(kept.front().name);
  const BackupStamp then = stamp_of_backup(last);
  const BackupStamp latest = stamp_now();
  if (then.erasures != latest.erasures || then.sequence > latest.sequence) return;
  for (const std::string& name : names_in_backup(last)) {
    if (!name.starts_with(kAttachmentsFolder) || copy.has(name) || data_.has(name)) continue;
    if (!backup_is_whole(last, cancelled)) return;
    throw Error(Error::Kind::damaged, fmt::format("the photo {} is missing", name));
  }
}

void RollingBackups::drop_replaced() const {
  const std::vector<KeptBackup> kept = list();
  const std::uint64_t erased = stamp_of_backup(folder_.path(kept.at(0).name)).erasures;
  std::uint64_t total = kept.front().bytes;
  for (std::size_t i = 1; i < kept.size(); ++i) {
    total += kept[i].bytes;
    if (i >= policy_.keep || total > policy_.max_bytes ||
        stamp_of_backup(folder_.path(kept[i].name)).erasures < erased) {
      folder_.erase(kept[i].name);
    }
  }
}

BackupReader RollingBackups::read(const std::string& name) const {
  const std::vector<KeptBackup> kept = list();
  const auto found = std::find_if(kept.begin(), kept.end(),
                                  [&](const KeptBackup& backup) { return backup.name == name; });
  if (found == kept.end()) {
    throw Error(Error::Kind::not_found,
                "there is no such backup; a later one may have replaced it");
  }
  std::unique_ptr<rocksdb::SequentialFile> opened;
  require(rocksdb::Env::Default()->NewSequentialFile(folder_.path(name), &opened, {}),
          "read a backup");
  return {found->bytes, [file = std::shared_ptr(std::move(opened))] {
            std::string buffer(kDownloadPieceBytes, '\0');
            rocksdb::Slice piece;
            require(file->Read(buffer.size(), &piece, buffer.data()), "read a backup");
            return piece.ToString();
          }};
}

}  // namespace adjutant::journal
