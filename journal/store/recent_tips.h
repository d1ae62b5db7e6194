// The Merkle frontiers of the branches written lately, so that an append need not read one back.
// What is kept is used only if it has the stored branch's root, so it cannot go stale.
#pragma once

#include <array>
#include <mutex>

#include "journal/store/store.h"

namespace adjutant::journal {

class RecentTips {
 public:
  // Throws `not_found`.
  Tip load(const Store& store, const BranchKey& key);
  void keep(Tip tip);

 private:
  Tip& slot_for(const BranchKey& key);

  std::mutex mutex_;
  std::array<Tip, 1024> slots_;
};

}  // namespace adjutant::journal
