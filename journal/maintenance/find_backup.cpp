#include "journal/maintenance/find_backup.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <vector>

#include "journal/backups/backup_file.h"
#include "journal/backups/backup_folder.h"
#include "journal/maintenance/inspect.h"

namespace adjutant::journal {
namespace {

std::unique_ptr<Directory> open_backup(const Directory& damaged, const std::string& path) {
  std::error_code absent;
  const bool packed = !std::filesystem::is_directory(path, absent);
  auto backup = std::make_unique<Directory>(packed ? damaged.path(kUnpackedFolder) : path);
  if (packed) {
    damaged.discard(kUnpackedFolder);
    backup->make();
    unpack_backup(path, *backup);
  }
  backup->lock();
  const CheckReport found = inspect_with_format(*backup);
  if (!found.problems.empty()) {
    throw Error(Error::Kind::damaged,
                fmt::format("the backup {} is damaged: {}", path, found.problems.front()));
  }
  const std::optional<Signer> key = surviving_key(damaged);
  if (key && key->verifier_key() != backup->read_key().verifier_key()) {
    throw Error(Error::Kind::not_found,
                fmt::format("{} is another club's backup: its signing key differs", path));
  }
  return backup;
}

// Newest first.
std::vector<std::string> rolling_backups(const Directory& damaged, const Directory& folder) {
  const std::optional<Signer> key = surviving_key(damaged);
  std::vector<std::string> paths;
  std::set<std::string> clubs;
  for (const KeptBackup& backup : backups_in(folder, key ? club_id_of(*key) : "")) {
    paths.push_back(folder.path(backup.name));
    clubs.insert(backup.club);
  }
  if (clubs.size() <= 1) return paths;
  throw Error(Error::Kind::not_found,
              fmt::format("{} holds the backups of several clubs, and the signing key that would "
                          "tell them apart is lost; name one file with --from",
                          folder.path()));
}

}  // namespace

std::optional<Signer> surviving_key(const Directory& damaged) {
  return Signer::from_private_key(damaged.has(kKeyFile) ? damaged.read(kKeyFile) : "");
}

std::unique_ptr<Directory> find_backup(const Directory& damaged, const std::string& named,
                                       RepairReport& report) {
  const Directory folder(named.empty() ? backup_folder_of(damaged) : named);
  std::error_code absent;
  if (!named.empty() &&
      (!std::filesystem::is_directory(named, absent) || folder.has(kDatabaseFolder))) {
    report.backup = named;
    return open_backup(damaged, named);
  }
  for (const std::string& path : rolling_backups(damaged, folder)) {
    try {
      auto backup = open_backup(damaged, path);
      report.backup = path;
      return backup;
    } catch (const Error& error) {
      // A sound directory need not have room to unpack one.
      const bool wanted = !named.empty() || !report.problems.empty();
      if (wanted && error.kind() != Error::Kind::damaged) throw;
      report.warnings.emplace_back(error.what());
    }
  }
  if (!named.empty()) {
    throw Error(Error::Kind::not_found,
                fmt::format("{} holds no sound backup of this club", named));
  }
  if (damaged.has(kBackupsPathFile) && !folder.has("")) {
    report.warnings.push_back(fmt::format("the backups in {} were not there", folder.path()));
  }
  return nullptr;
}

}  // namespace adjutant::journal
