// A backup as one file: a zip archive of a data directory, not compressed, since its tables and
// photos already are. Unpacked by any means, it is a data directory again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journal/store/directory.h"
#include "journal/values/storage.h"

namespace adjutant::journal {

// How far the journal had come when the copy began. It is kept in the archive's comment.
struct BackupStamp {
  std::uint64_t sequence = 0;
  std::uint64_t erasures = 0;
  bool operator==(const BackupStamp&) const = default;
};

// The file is private, and synced.
void pack_backup(const Directory& copy, const BackupStamp& stamp, const std::string& file,
                 const Cancelled& cancelled);
// Into an empty directory, with `format` last. Throws `damaged` for a file that is no whole backup.
void unpack_backup(const std::string& file, const Directory& to);

// Whether every file in it can be read, and matches its checksum.
bool backup_is_whole(const std::string& file, const Cancelled& cancelled);
// These two give nothing for a file that cannot be read.
BackupStamp stamp_of_backup(const std::string& file);
std::vector<std::string> names_in_backup(const std::string& file);

}  // namespace adjutant::journal
