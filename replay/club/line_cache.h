// The lines that are in use, kept in memory and brought up to date from the journal when asked for.
// It is only a cache: any of it can be dropped, and is then folded again from the events.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "replay/line.h"

namespace adjutant::replay {

using LinePtr = std::shared_ptr<const Line>;

class LineCache {
 public:
  explicit LineCache(const journal::Journal& journal) : journal_(journal) {}

  // The branch at its head, folded from the events that the reader may see.
  LinePtr latest(const journal::BranchKey& key, const Reader& reader);
  // The same at an earlier position, which is read afresh.
  [[nodiscard]] LinePtr as_of(const journal::BranchKey& key, const Reader& reader,
                              Position position) const;
  // Starts a new fork off from its parent's whole line, so that it need not read their shared past.
  void adopt(const journal::BranchKey& fork, LinePtr parent);

 private:
  struct Slot {
    std::mutex loading;
    LinePtr line;
    // These two are guarded by the cache's mutex.
    std::uint64_t used = 0;
    std::uint64_t weight = 0;
  };

  std::shared_ptr<Slot> slot(const journal::BranchKey& key, const Reader& reader);
  void weigh(Slot& slot, const Line& line);
  void read_on(Line& line, const journal::BranchKey& key, const Reader& reader,
               Position upto) const;

  const journal::Journal& journal_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Slot>> slots_;
  std::uint64_t clock_ = 0;
  std::uint64_t weight_ = 0;
};

}  // namespace adjutant::replay
