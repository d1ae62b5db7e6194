// A repair builds a new database beside the damaged one, and only then changes their places.
#include <fmt/core.h>

#include <algorithm>

#include "journal/attachments.h"
#include "journal/maintenance.h"
#include "journal/maintenance/fill_gaps.h"
#include "journal/maintenance/find_backup.h"
#include "journal/maintenance/inspect.h"
#include "journal/maintenance/rebuild.h"
#include "journal/maintenance/salvage.h"
#include "journal/store/erasures.h"

namespace adjutant::journal {
namespace {

constexpr std::string_view kSalvageFolder = "salvaging";
constexpr std::string_view kRebuildFolder = "rebuilding";

// The roots in the checkpoints can show what no checksum can: history that was written again.
void warn_of_rewrites(const Store& fresh, const KeptCheckpoints& kept, RepairReport& report) {
  for (const auto& [key, was] : kept.branches) {
    const auto branch = fresh.find_branch(was.key);
    if (!branch || branch->head < was.head) continue;
    const Lineage lineage = fresh.lineage(was.key);
    if (merkle::Frontier(fresh.nodes(lineage), was.head).root() == was.root) continue;
    report.warnings.push_back(fmt::format(
        "{} was kept, but differs from its checkpoint at event {}", describe(was.key), was.head));
  }
}

void build_replacement(const Directory& damaged, const Directory* backup, RepairReport& report) {
  KeptCheckpoints kept;
  if (damaged.has(kCheckpointFile)) {
    kept = read_checkpoints(damaged);
  } else {
    report.warnings.emplace_back("with no checkpoints, only receipts can show a cut history");
  }
  const Directory workshop(damaged.path(kSalvageFolder));
  const Directory replacement(damaged.path(kRebuildFolder));
  const auto salvaged = salvage(damaged, workshop, report.warnings);
  if (backup != nullptr) {
    fill_gaps(Store(*backup, Store::Access::read_only), kept, *salvaged, report);
  }

  Store fresh(replacement, Store::Access::read_write, {.sync = false});
  report.losses = rebuild(*salvaged, kept, fresh);
  fresh.flush();
  write_checkpoints(replacement, checkpoints_of(fresh));
  warn_of_rewrites(fresh, kept, report);
  report.warnings.emplace_back(
      "what no log records may have been lost: dice seeds, the titles of what-ifs, and the "
      "members, revocations, charts and forces of release 0.1.0");

  if (surviving_key(damaged)) return;
  if (backup != nullptr) return replacement.replace(kKeyFile, backup->read(kKeyFile));
  replacement.write_new_key();
  report.warnings.emplace_back("the signing key is new; older receipts need the old public key");
}

std::string make_folder_for_damaged(const Directory& directory) {
  int number = 1;
  while (directory.has(fmt::format("damaged-{}", number))) ++number;
  std::string aside = fmt::format("damaged-{}", number);
  directory.make_folder(aside);
  return aside;
}

// Safe to run again after a crash.
void put_replacement_in_place(const Directory& directory, const std::string& aside) {
  for (const std::string& name : directory.list(kRepairedFolder)) {
    if (directory.has(name)) directory.rename(name, fmt::format("{}/{}", aside, name));
    directory.rename(fmt::format("{}/{}", kRepairedFolder, name), name);
  }
  directory.write_format();
  directory.discard(kRepairedFolder);
  directory.sync();
}

// Takes each photo that the directory lacks, and that nobody erased. The backup's check has held
// them to their names, which are the hashes that the games' logs give.
void recover_photos(const Directory& directory, const Directory& backup,
                    const std::vector<std::string>& games, const std::vector<std::string>& bad,
                    RepairReport& report) {
  if (games.empty()) return;
  const Store store(directory, Store::Access::read_only);
  for (const std::string& game : games) {
    const std::string folder = Attachments::folder_of(game);
    for (const std::string& hash : backup.list(folder)) {
      const std::string file = folder + "/" + hash;
      if (!Attachments::is_hash(hash) || directory.has(file)) continue;
      if (std::find(bad.begin(), bad.end(), file) == bad.end()) {
        if (erasure_of(store, game, hash).times > 0) continue;
        report.problems.push_back(fmt::format("the photo {} is missing", file));
      }
      directory.make_folder(folder);
      directory.replace(file, backup.read(file));
      ++report.photos_recovered;
    }
  }
}

void prepare_replacement(const Directory& directory, const Directory* backup,
                         RepairReport& report) {
  if (directory.has(kRepairedFolder)) {
    report.warnings.emplace_back("an earlier repair was finished; its losses are not listed");
    return;
  }
  directory.discard(kSalvageFolder);
  directory.discard(kRebuildFolder);
  build_replacement(directory, backup, report);
  directory.discard(kSalvageFolder);
  directory.rename(kRebuildFolder, kRepairedFolder);
}

RepairReport mend(const Directory& directory, const CheckReport& found, const std::string& named) {
  RepairReport report{.problems = found.problems, .saved = found.sound};
  const auto backup = find_backup(directory, named, report);
  std::vector<std::string> games = found.games;

  const bool database_damaged = found.problems.size() > found.bad_photos.size();
  if (database_damaged) prepare_replacement(directory, backup.get(), report);
  if (!found.problems.empty()) {
    const std::string aside = make_folder_for_damaged(directory);
    report.set_aside = directory.path(aside);
    if (database_damaged) put_replacement_in_place(directory, aside);
    for (const std::string& file : found.bad_photos) {
      directory.rename(file, aside + file.substr(file.rfind('/')));
    }
    const CheckReport left = inspect(directory);
    report.saved = left.sound;
    report.games = games = left.games;
  }
  if (backup) recover_photos(directory, *backup, games, found.bad_photos, report);
  for (const std::string& file : found.bad_photos) {
    if (!directory.has(file)) report.warnings.push_back(fmt::format("the photo {} is lost", file));
  }
  return report;
}

}  // namespace

RepairReport repair(const std::string& directory, const std::string& backup) {
  Directory locked(directory);
  locked.lock();
  const CheckReport found = inspect_with_format(locked);
  try {
    RepairReport report = mend(locked, found, backup);
    locked.discard(kUnpackedFolder);
    return report;
  } catch (const Error&) {
    // Above all on a full disk, a repair that fails must give back the room that it took.
    for (const auto name : {kUnpackedFolder, kSalvageFolder, kRebuildFolder}) locked.discard(name);
    throw;
  }
}

}  // namespace adjutant::journal
