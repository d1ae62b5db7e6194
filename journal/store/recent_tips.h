// The tips of the branches appended to lately, so that they need not be read back. A tip is taken
// out for the length of a write, so one that is here is what the database holds.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "journal/store/store.h"

namespace adjutant::journal {

class RecentTips {
 public:
  // These two are for the branch's one writer. `take` throws `not_found`.
  Tip take(const Store& store, const BranchKey& key);
  void keep(Tip tip);

  [[nodiscard]] std::optional<Position> head(const BranchKey& key) const;

 private:
  static constexpr std::size_t kSlots = 1024;
  static std::size_t place_of(const BranchKey& key);

  mutable std::mutex mutex_;
  std::array<std::optional<Tip>, kSlots> slots_;
};

}  // namespace adjutant::journal
