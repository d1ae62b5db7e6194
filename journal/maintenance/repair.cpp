// A repair builds a new database beside the damaged one, and only then changes their places.
#include <fmt/core.h>

#include "journal/maintenance.h"
#include "journal/maintenance/inspect.h"
#include "journal/maintenance/rebuild.h"
#include "journal/maintenance/salvage.h"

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

void build_replacement(const Directory& damaged, RepairReport& report) {
  KeptCheckpoints kept;
  if (damaged.has(kCheckpointFile)) {
    kept = read_checkpoints(damaged);
  } else {
    report.warnings.emplace_back("with no checkpoints, only receipts can show a cut history");
  }
  const Directory workshop(damaged.path(kSalvageFolder));
  const Directory replacement(damaged.path(kRebuildFolder));
  const auto salvaged = salvage(damaged, workshop, report.warnings);

  Store fresh(replacement, Store::Access::read_write, {.sync = false});
  report.losses = rebuild(*salvaged, kept, fresh);
  fresh.flush();
  write_checkpoints(replacement, checkpoints_of(fresh));
  warn_of_rewrites(fresh, kept, report);
  report.warnings.emplace_back(
      "what is kept beside the events may have been lost: members, revocations, dice seeds, "
      "charts and forces");

  try {
    (void)damaged.read_key();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::damaged) throw;
    replacement.write_new_key();
    report.warnings.emplace_back("the signing key is new; older receipts need the old public key");
  }
}

// Safe to run again after a crash. Returns the path of the folder that the damaged files went to.
std::string put_replacement_in_place(const Directory& directory) {
  int number = 1;
  while (directory.has(fmt::format("damaged-{}", number))) ++number;
  const std::string aside = fmt::format("damaged-{}", number);
  directory.make_folder(aside);

  for (const std::string& name : directory.list(kRepairedFolder)) {
    if (directory.has(name)) directory.rename(name, fmt::format("{}/{}", aside, name));
    directory.rename(fmt::format("{}/{}", kRepairedFolder, name), name);
  }
  directory.write_format();
  directory.discard(kRepairedFolder);
  directory.sync();
  return directory.path(aside);
}

}  // namespace

RepairReport repair(const std::string& directory) {
  Directory locked(directory);
  locked.lock();
  const CheckReport found = inspect_with_format(locked);
  RepairReport report{.problems = found.problems, .saved = found.sound};
  if (report.problems.empty()) return report;

  if (locked.has(kRepairedFolder)) {
    report.warnings.emplace_back("an earlier repair was finished; its losses are not listed");
  } else {
    locked.discard(kSalvageFolder);
    locked.discard(kRebuildFolder);
    build_replacement(locked, report);
    locked.discard(kSalvageFolder);
    locked.rename(kRebuildFolder, kRepairedFolder);
  }
  report.set_aside = put_replacement_in_place(locked);
  const CheckReport left = inspect(locked);
  report.saved = left.sound;
  report.games = left.games;
  return report;
}

}  // namespace adjutant::journal
