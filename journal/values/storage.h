// The state of a running journal's data directory, and its rolling backups.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "journal/values/values.h"

namespace adjutant::journal {

// Each text is a sentence for people, or empty. None names a game, so anyone may be told them.
struct Health {
  std::string refusal;  // why writes are refused
  std::string damage;   // the first that has been found since the start
  std::string command;  // that mends the damage
  bool operator==(const Health&) const = default;
};

struct BackupPolicy {
  std::string folder;              // empty for `backups`, in the data directory
  std::chrono::seconds period{0};  // zero to make them only when asked
  std::size_t keep = 4;
  std::uint64_t max_bytes = std::uint64_t{4} << 30;      // of those that are kept, together
  std::uint64_t spare_bytes = std::uint64_t{128} << 20;  // that making one must leave free
};

struct BackupInfo {
  std::string name;
  Time time;
  std::uint64_t bytes = 0;
};

struct StorageReport {
  std::string directory;
  std::uint64_t bytes = 0;
  std::uint64_t free_bytes = 0;
  BackupPolicy policy;
  std::vector<BackupInfo> backups;  // newest first
  std::string backup_failure;       // of the last attempt, if it failed
};

// It can be read to its end even if the backup is replaced meanwhile.
struct BackupReader {
  std::uint64_t bytes = 0;
  std::function<std::string()> next;  // empty at the end
};

// Asked now and then during long work, which is given up once it says true.
using Cancelled = std::function<bool()>;

// Every function may be called from any thread.
class Storage {
 public:
  // Hears of each backup that is made or fails unasked, and of each change of health.
  using Listener = std::function<void(bool good, const std::string& news)>;

  virtual ~Storage() = default;

  // While writes are refused, this also tries the disk again, at most once a second.
  virtual Health health() = 0;
  [[nodiscard]] virtual StorageReport report() const = 0;

  // Starts the thread that makes backups and watches the health. Call it at most once.
  virtual void watch(const BackupPolicy& policy, Listener listener) = 0;
  // Makes one now, and drops those that it replaces. No writer waits for it.
  virtual BackupInfo back_up(const Cancelled& cancelled) = 0;
  // Throws not_found.
  [[nodiscard]] virtual BackupReader read_backup(const std::string& name) const = 0;
};

}  // namespace adjutant::journal
