// Choosing the backup that a repair draws on.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "journal/maintenance.h"
#include "journal/store/directory.h"

namespace adjutant::journal {

// Where a backup's file is unpacked, in the damaged directory. The caller discards it.
inline constexpr std::string_view kUnpackedFolder = "unpacking";

// None if it is lost.
std::optional<Signer> surviving_key(const Directory& damaged);

// A backup of the same club that has passed a check, which `report.backup` then names. Throws if
// `named` gives none. With nothing named, it tries the rolling backups, and may find none.
std::unique_ptr<Directory> find_backup(const Directory& damaged, const std::string& named,
                                       RepairReport& report);

}  // namespace adjutant::journal
