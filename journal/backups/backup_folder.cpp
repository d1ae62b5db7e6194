#include "journal/backups/backup_folder.h"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <string_view>

namespace adjutant::journal {
namespace {

constexpr std::string_view kNamePrefix = "adjutant-";
constexpr std::size_t kClubIdLength = 8;

// Zero for a name that is no backup's.
std::uint64_t number_in(std::string_view name) {
  const std::size_t start = kNamePrefix.size() + kClubIdLength + 1;
  if (!name.starts_with(kNamePrefix) || !name.ends_with(".zip") || name.size() <= start) return 0;
  std::uint64_t number = 0;
  const char* end = std::from_chars(name.data() + start, name.data() + name.size(), number).ptr;
  // A copy that somebody has renamed is theirs to keep.
  const std::string_view rest = name.substr(end - name.data());
  return rest.size() == std::string_view("-2026-03-14.zip").size() ? number : 0;
}

}  // namespace

std::string club_id_of(const Signer& signer) {
  const std::string key = signer.verifier_key();
  return key.substr(key.find('+') + 1, kClubIdLength);
}

std::string backup_name(const std::string& club, std::uint64_t number) {
  return fmt::format("{}{}-{:06}-{:%Y-%m-%d}.zip", kNamePrefix, club, number,
                     fmt::localtime(std::time(nullptr)));
}

std::vector<KeptBackup> backups_in(const Directory& folder, const std::string& club) {
  std::vector<KeptBackup> backups;
  for (const std::string& name : folder.list()) {
    const std::uint64_t number = number_in(name);
    struct stat file {};
    if (number == 0 || name.compare(kNamePrefix.size(), club.size(), club) != 0 ||
        ::stat(folder.path(name).c_str(), &file) != 0) {
      continue;
    }
    const Time made{std::chrono::seconds(file.st_mtime)};
    backups.push_back({{name, made, static_cast<std::uint64_t>(file.st_size)},
                       name.substr(kNamePrefix.size(), kClubIdLength),
                       number});
  }
  std::sort(backups.begin(), backups.end(),
            [](const KeptBackup& a, const KeptBackup& b) { return a.number > b.number; });
  return backups;
}

std::string backup_folder_of(const Directory& data) {
  const std::string elsewhere = data.has(kBackupsPathFile) ? data.read(kBackupsPathFile) : "";
  return elsewhere.empty() ? data.path(kBackupsFolder) : elsewhere;
}

void remember_backup_folder(const Directory& data, const std::string& folder) {
  if (folder.empty() && data.has(kBackupsPathFile)) data.erase(kBackupsPathFile);
  if (!folder.empty() && folder != backup_folder_of(data)) data.replace(kBackupsPathFile, folder);
}

}  // namespace adjutant::journal
