// A data directory: its lock, its format version, its signing key and durable small files.
// All that is made in it is private to its owner.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "journal/checkpoint.h"

namespace rocksdb {
class Env;
class FileSystem;
class Status;
}  // namespace rocksdb

namespace adjutant::journal {

inline constexpr int kFormatVersion = 1;

inline constexpr std::string_view kFormatFile = "format";
inline constexpr std::string_view kKeyFile = "signing.key";
inline constexpr std::string_view kCheckpointFile = "checkpoints";
inline constexpr std::string_view kDatabaseFolder = "db";
inline constexpr std::string_view kAttachmentsFolder = "attachments";
// The rolling backups, unless the second of these holds the path of another folder.
inline constexpr std::string_view kBackupsFolder = "backups";
inline constexpr std::string_view kBackupsPathFile = "backups.path";
// There only while a repair is putting its result in place.
inline constexpr std::string_view kRepairedFolder = "repaired";
// Files that last a moment: a trial of the disk, and the next contents of another file.
inline constexpr std::string_view kProbeFile = "probe";
inline constexpr std::string_view kDraftSuffix = ".new";

// For the names of RocksDB's files.
std::string in_database(std::string_view name);
inline bool is_table(std::string_view name) { return name.ends_with(".sst"); }
inline bool is_log(std::string_view name) { return name.ends_with(".log"); }

// Throws `damaged` or `storage`, saying what could not be done, unless the status is good.
void require(const rocksdb::Status& status, std::string_view doing);

class Directory {
 public:
  // Touches nothing. Tests pass a file system that fails.
  explicit Directory(std::string path, std::shared_ptr<rocksdb::FileSystem> files = nullptr);
  Directory(const Directory&) = delete;
  Directory& operator=(const Directory&) = delete;
  ~Directory();

  // Makes the directory, and its parents, if need be.
  void make() const;
  // Keeps every other process out for as long as this object lives, or throws `in_use`.
  void lock();

  // Throws unless this is a data directory of a format that we can read.
  void require_known_format() const;
  void require_no_unfinished_repair() const;
  void write_format() const;
  [[nodiscard]] Signer read_key() const;
  void write_new_key() const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const;
  [[nodiscard]] rocksdb::Env& env() const { return *env_; }

  [[nodiscard]] bool has(std::string_view name) const;
  // The names in a folder, sorted. None if it is not there.
  [[nodiscard]] std::vector<std::string> list(std::string_view folder = "") const;
  [[nodiscard]] std::string read(std::string_view name) const;
  // The paths of the files under a folder, at any depth. One may go while they are listed.
  [[nodiscard]] std::vector<std::string> files_under(std::string_view folder) const;
  // Of the disk that the directory is on.
  [[nodiscard]] std::uint64_t free_bytes() const;
  // Atomic, and synced.
  void replace(std::string_view name, std::string_view contents) const;
  void make_folder(std::string_view name) const;
  void rename(std::string_view from, std::string_view to) const;
  // A file, durably.
  void erase(std::string_view name) const;
  // A file, or a folder with all that is in it. Does its best, and never throws.
  void discard(std::string_view name) const;
  // Makes the names in a folder durable.
  void sync(std::string_view folder = "") const;

 private:
  std::string path_;
  std::unique_ptr<rocksdb::Env> env_;
  int lock_ = -1;
};

}  // namespace adjutant::journal
