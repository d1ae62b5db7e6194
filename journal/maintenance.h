// Looking after a data directory: check, repair, back up and restore. Each takes paths, not an
// open journal, and throws `Error` when it cannot do its job.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "journal/journal.h"
#include "journal/values/storage.h"

namespace adjutant::journal {

struct Totals {
  std::uint64_t games = 0;
  std::uint64_t branches = 0;
  std::uint64_t events = 0;       // one that forks share counts once
  std::uint64_t club_events = 0;  // of kClubLog, which the other three leave out
  bool operator==(const Totals&) const = default;
};

struct CheckReport {
  Totals sound;
  std::vector<std::string> games;     // those whose first branch is sound
  std::vector<std::string> problems;  // each names the file, or the branch and its first bad event
  std::vector<std::string> bad_photos;  // their paths; each is one of the problems too
};

// Reads every stored byte and works out every hash again. It changes nothing. The directory must
// not be in use.
CheckReport check(const std::string& directory);

// What a directory holds of its club's own, for the length of one call.
struct ClubRecords {
  std::function<void(const std::function<void(const Record&)>& visit)> scan_log;
  std::function<std::optional<std::string>(const std::string& key)> shelved;
};
// For a directory that `check` has found sound, and that has a club's log. It too changes nothing.
void read_club_records(const std::string& directory,
                       const std::function<void(const ClubRecords&)>& read);

struct Loss {
  BranchKey key;
  Position had = 0;    // as far as anything that is left can tell
  Position saved = 0;  // 0 if the branch is gone
};

// The events of a branch that only the backup had.
struct Recovered {
  BranchKey key;
  Position events = 0;
};

struct RepairReport {
  std::vector<std::string> problems;  // none means that the directory was sound, and is untouched
  Totals saved;
  std::vector<std::string> games;  // those that a repair has saved
  std::vector<Loss> losses;
  std::vector<std::string> warnings;  // what else may have been lost
  std::string set_aside;              // the folder that now holds the damaged files
  std::string backup;                 // the one that it drew on, if any
  std::vector<Recovered> recovered;
  std::size_t photos_recovered = 0;
};

// Keeps each branch up to its last whole batch before a gap. The directory must not be in use.
// The shelf keeps whatever could be read of it, which may be out of step with the events.
//
// Gaps and bad photos are first filled from a backup: a file, a directory, or the newest sound one
// in a folder of rolling backups. With none named, that folder is the directory's own. Nothing is
// taken that disagrees with a hash which the directory still has, or that was erased on purpose.
RepairReport repair(const std::string& directory, const std::string& backup = "");

// Copies the directory as it stood at one moment during the call, whether or not a server is using
// it, and checks the copy. The destination must be new or empty, and becomes a data directory.
Totals back_up(const std::string& directory, const std::string& destination,
               const Cancelled& cancelled = {});
// The same in the other direction, from a directory or a rolling backup's file, which is only read.
Totals restore(const std::string& backup, const std::string& directory);

}  // namespace adjutant::journal
