#include "journal/maintenance/inspect.h"

#include <fmt/core.h>

#include "journal/attachments.h"
#include "journal/leaf.h"
#include "journal/maintenance/cancel.h"
#include "journal/store/whole_history.h"

namespace adjutant::journal {
namespace {

constexpr Position kEventsBetweenStops = 4096;

[[noreturn]] void fail(const std::string& problem) { throw Error(Error::Kind::damaged, problem); }

// Runs one part of the check, so that the damage it finds does not hide the rest.
void attempt(CheckReport& report, const std::function<void()>& part) {
  try {
    part();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::damaged) throw;
    report.problems.emplace_back(error.what());
  }
}

void check_event(const Envelope& envelope, const BranchKey& key, const merkle::Nodes& stored,
                 merkle::Frontier& tree) {
  const Position position = envelope.record.position;
  bool sound = leaf_bytes(leaf_of(envelope.record)) == envelope.leaf;
  int level = 0;
  for (const Hash& node : tree.add(merkle::leaf_hash(envelope.leaf))) {
    sound = sound && node == stored(position, level++);
  }
  if (!sound) fail(fmt::format("event {} of {} does not match its hash", position, describe(key)));
}

void check_branch(const Store& store, const Branch& branch, const KeptCheckpoints& kept,
                  const Cancelled& cancelled) {
  stop_if(cancelled);
  const Lineage lineage = store.lineage(branch.key);
  const merkle::Nodes stored = store.nodes(lineage);
  merkle::Frontier tree(stored, branch.shared);
  store.scan(lineage, branch.shared, branch.head, [&](const Envelope& envelope) {
    if (envelope.record.position % kEventsBetweenStops == 0) stop_if(cancelled);
    check_event(envelope, branch.key, stored, tree);
    return true;
  });
  if (tree.root() != branch.root) fail(describe(branch.key) + " does not match its root");
  if (branch.ordinal >= store.branch_count(branch.key.game)) {
    fail(describe(branch.key) + " is not counted among its game's branches");
  }

  const auto checkpoint = kept.branches.find(branch_key(branch.key));
  if (checkpoint == kept.branches.end()) return;
  const Branch& was = checkpoint->second;
  if (was.head <= branch.head && merkle::Frontier(stored, was.head).root() != was.root) {
    fail(fmt::format("{} differs from its checkpoint at event {}", describe(branch.key), was.head));
  }
}

void check_store(const Store& store, const KeptCheckpoints& kept, const Cancelled& cancelled,
                 CheckReport& report) {
  attempt(report, [&] { store.verify_checksums(); });
  attempt(report, [&] {
    for (const std::string& cut : find_cuts(store, kept)) report.problems.push_back(cut);
  });
  store.visit_branches([&](const Branch& branch) {
    attempt(report, [&] {
      check_branch(store, branch, kept, cancelled);
      if (branch.key == kClubLog) {
        report.sound.club_events = branch.head;
        return;
      }
      if (branch.parent.empty()) report.games.push_back(branch.key.game);
      report.sound.games = report.games.size();
      report.sound.branches += 1;
      report.sound.events += branch.head - branch.shared;
    });
  });
}

void check_photos(const Directory& directory, const Cancelled& cancelled, CheckReport& report) {
  for (const std::string& file : directory.files_under(kAttachmentsFolder)) {
    stop_if(cancelled);
    const std::string hash = file.substr(file.rfind('/') + 1);
    if (!Attachments::is_hash(hash) || Attachments::hash_of(directory.read(file)) == hash) continue;
    report.problems.push_back(fmt::format("the photo {} does not match its hash", file));
    report.bad_photos.push_back(file);
  }
}

}  // namespace

CheckReport inspect(const Directory& directory, const Cancelled& cancelled) {
  CheckReport report;
  KeptCheckpoints kept;
  attempt(report, [&] { directory.require_no_unfinished_repair(); });
  attempt(report, [&] { (void)directory.read_key(); });
  attempt(report, [&] {
    kept = read_checkpoints(directory);
    require_whole_history(directory);
  });
  check_photos(directory, cancelled, report);
  if (!Store::exists_in(directory)) return report;
  attempt(report, [&] {
    check_store(Store(directory, Store::Access::read_up_to_damage, for_one_pass()), kept, cancelled,
                report);
  });
  return report;
}

CheckReport inspect_with_format(const Directory& directory) {
  CheckReport format;
  attempt(format, [&] { directory.require_known_format(); });
  CheckReport report = inspect(directory);
  report.problems.insert(report.problems.begin(), format.problems.begin(), format.problems.end());
  return report;
}

CheckReport check(const std::string& directory) {
  Directory locked(directory);
  locked.lock();
  return inspect_with_format(locked);
}

void read_club_records(const std::string& directory,
                       const std::function<void(const ClubRecords&)>& read) {
  Directory locked(directory);
  locked.lock();
  const Store store(locked, Store::Access::read_only);
  const auto scan_log = [&](const std::function<void(const Record&)>& visit) {
    store.scan(store.lineage(kClubLog), 0, kMaxEventsPerBranch, [&](const Envelope& envelope) {
      visit(envelope.record);
      return true;
    });
  };
  const auto shelved = [&](const std::string& key) {
    const std::optional<std::string> stored = store.get(shelf_key(key));
    return stored ? std::optional<std::string>(decode_shelved(*stored).value) : std::nullopt;
  };
  read({scan_log, shelved});
}

}  // namespace adjutant::journal
