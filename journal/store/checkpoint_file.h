// The latest size and root of each branch, kept in a plain file outside the database. A database
// whose log was cut looks whole by itself; beside this file it does not.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "journal/store/store.h"

namespace adjutant::journal {

struct KeptCheckpoints {
  std::uint64_t sequence = 0;              // the database had come at least this far
  std::map<std::string, Branch> branches;  // by `branch_key`
};

// Adds the branch, unless it is there already with a further head.
void keep_later(KeptCheckpoints& checkpoints, const Branch& branch);

// Lines that a crash tore are passed over. These two throw `damaged` if the file is missing.
KeptCheckpoints read_checkpoints(const Directory& directory);
// Reads only the end of the file, however many games there are.
std::uint64_t read_checkpoint_sequence(const Directory& directory);

void write_checkpoints(const Directory& directory, const KeptCheckpoints& checkpoints);
KeptCheckpoints checkpoints_of(const Store& store);

// Adds to the file from a thread of its own, at each interval and when it is destroyed.
class CheckpointKeeper {
 public:
  CheckpointKeeper(const Directory& directory, const Tuning& tuning);
  ~CheckpointKeeper();

  // Call it only once the write is synced, so that the file is never ahead of the database.
  void note(std::uint64_t sequence, const std::vector<Branch>& branches);
  // Takes the game's branches out of the file, before it returns.
  void forget(const std::string& game);

 private:
  void run();
  void save_pending();
  void compact_if_due();

  const Directory& directory_;
  const Tuning tuning_;
  std::mutex saving_;  // guards the file and the next two; taken before `mutex_`
  std::uint64_t saved_sequence_ = 0;
  std::uint64_t compacted_bytes_;

  std::mutex mutex_;
  std::condition_variable stop_requested_;
  bool stopping_ = false;
  KeptCheckpoints pending_;
  std::thread thread_;
};

}  // namespace adjutant::journal
