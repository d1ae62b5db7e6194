// A folder of rolling backups, each named adjutant-CLUB-NUMBER-DATE.zip. CLUB is the id of the
// signing key, so that clubs can share a folder. They are ordered by NUMBER, since a clock may be
// wrong.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journal/store/directory.h"
#include "journal/values/storage.h"

namespace adjutant::journal {

struct KeptBackup : BackupInfo {
  std::string club;
  std::uint64_t number = 0;
};

std::string club_id_of(const Signer& signer);
std::string backup_name(const std::string& club, std::uint64_t number);
// Newest first. With no `club`, those of every club.
std::vector<KeptBackup> backups_in(const Directory& folder, const std::string& club);

// The path of the folder in which a server last kept the directory's backups.
std::string backup_folder_of(const Directory& data);
void remember_backup_folder(const Directory& data, const std::string& folder);

}  // namespace adjutant::journal
