// A file system that fails on cue, behind RocksDB's own seam. Reads and writes go to real files,
// which play the page cache. Beside them it tracks what a disk would really hold.
#pragma once

#include <rocksdb/file_system.h>

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace adjutant::journal {

class FaultyDisk : public rocksdb::FileSystemWrapper {
 public:
  enum class Fault {
    power_cut,    // nothing more is written
    disk_full,    // a write stops part of the way, and no file can grow
    failed_sync,  // the bytes that were waiting are dropped, as Linux drops them
  };

  // `root` is the directory to be tracked, and is empty so far.
  FaultyDisk(std::string root, unsigned seed);

  // The fault begins after this many more operations, and lasts until it is healed.
  void arm(Fault fault, unsigned operations);
  void heal();
  // With no file open: rewrites the directory as a power cut would leave it. Each file keeps what
  // was synced and some of the rest; with `zero_tails` it may end in zeros where the rest would be.
  void reboot(bool zero_tails);

  // Called before each sync of a write-ahead log.
  std::function<void()> before_log_sync;

  using Status = rocksdb::IOStatus;
  using Options = rocksdb::IOOptions;
  using Debug = rocksdb::IODebugContext;
  using Writable = std::unique_ptr<rocksdb::FSWritableFile>;

  [[nodiscard]] const char* Name() const override { return "FaultyDisk"; }
  Status NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                         Writable* file, Debug* debug) override;
  Status ReopenWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                            Writable* file, Debug* debug) override;
  Status NewDirectory(const std::string& path, const Options& options,
                      std::unique_ptr<rocksdb::FSDirectory>* folder, Debug* debug) override;
  Status RenameFile(const std::string& from, const std::string& to, const Options& options,
                    Debug* debug) override;
  Status DeleteFile(const std::string& path, const Options& options, Debug* debug) override;

 private:
  class File;
  class Folder;

  struct Contents {
    std::string synced;
    std::size_t dropped = 0;  // by a failed sync: a hole, if anything after it is ever synced
    std::string waiting;
  };
  using Names = std::map<std::string, std::shared_ptr<Contents>>;
  using NameChange = std::function<void(Names&)>;

  // Counts an operation, and gives the fault in force.
  std::optional<Fault> step();
  [[nodiscard]] std::shared_ptr<Contents> contents_of(const std::string& path) const;
  void change_names(const std::string& path, const NameChange& change);
  std::size_t up_to(std::size_t most) { return random_() % (most + 1); }

  std::string root_;
  std::mutex mutex_;
  std::mt19937 random_;
  std::optional<Fault> fault_;
  unsigned countdown_ = 0;
  Names names_;
  Names synced_names_;
  std::map<std::string, std::vector<NameChange>> waiting_names_;  // by folder
};

}  // namespace adjutant::journal
