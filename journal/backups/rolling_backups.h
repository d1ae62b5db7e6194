// Makes a running journal's backups, and keeps their number and size within a policy.
//
// A backup takes its name only once it has been checked, and none is dropped until a later one has
// been, so the folder always holds the last good one. It copies files as `adjutant backup` does,
// and takes no lock that a writer needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journal/backups/backup_file.h"
#include "journal/backups/backup_folder.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {

// What a backup of the directory would hold.
std::uint64_t bytes_to_back_up(const Directory& data);

class RollingBackups {
 public:
  RollingBackups(const Directory& data, Database& database, Erasures& erasures,
                 BackupPolicy policy);

  // Its folder is an absolute path.
  [[nodiscard]] BackupPolicy policy() const;
  [[nodiscard]] std::vector<KeptBackup> list() const;
  // Whether the newest is whole, and nothing has been written since it was made.
  [[nodiscard]] bool up_to_date(const Cancelled& cancelled) const;
  // Whether any was made before the last of that many erasures.
  [[nodiscard]] bool hold_erased(std::uint64_t erasures) const;

  // One thread at a time.
  BackupInfo make(const Cancelled& cancelled) const;
  [[nodiscard]] BackupReader read(const std::string& name) const;

 private:
  [[nodiscard]] BackupStamp stamp_now() const;
  void make_room(std::uint64_t bytes, const Cancelled& cancelled) const;
  void copy_and_pack(const Directory& workshop, const std::string& file,
                     const Cancelled& cancelled) const;
  void require_no_photo_lost(const Directory& copy, const Cancelled& cancelled) const;
  void drop_replaced() const;

  const Directory& data_;
  Database& database_;
  Erasures& erasures_;
  const BackupPolicy policy_;
  const Directory folder_;
  const std::string club_;
};

}  // namespace adjutant::journal
