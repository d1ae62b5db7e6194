// Looking after a data directory: check, repair, back up and restore. Each takes paths, not an
// open journal, and throws `Error` when it cannot do its job.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journal/journal.h"

namespace adjutant::journal {

struct Totals {
  std::uint64_t games = 0;
  std::uint64_t branches = 0;
  std::uint64_t events = 0;  // one that forks share counts once
  bool operator==(const Totals&) const = default;
};

struct CheckReport {
  Totals sound;
  std::vector<std::string> games;     // those whose first branch is sound
  std::vector<std::string> problems;  // each names the file, or the branch and its first bad event
};

// Reads every stored byte and works out every hash again. It changes nothing. The directory must
// not be in use.
CheckReport check(const std::string& directory);

struct Loss {
  BranchKey key;
  Position had = 0;    // as far as anything that is left can tell
  Position saved = 0;  // 0 if the branch is gone
};

struct RepairReport {
  std::vector<std::string> problems;  // none means that the directory was sound, and is untouched
  Totals saved;
  std::vector<std::string> games;  // those that a repair has saved
  std::vector<Loss> losses;
  std::vector<std::string> warnings;  // what else may have been lost
  std::string set_aside;              // the folder that now holds the damaged files
};

// Keeps each branch up to its last whole batch before a gap. The directory must not be in use.
// The shelf keeps whatever could be read of it, which may be out of step with the events.
RepairReport repair(const std::string& directory);

// Copies the directory as it stood at one moment during the call, whether or not a server is using
// it, and checks the copy. The destination must be new or empty, and becomes a data directory.
Totals back_up(const std::string& directory, const std::string& destination);
// The same in the other direction. The backup is only read.
Totals restore(const std::string& backup, const std::string& directory);

}  // namespace adjutant::journal
