// The lines that are in use, kept in memory and brought up to date from the journal when asked for.
// They read their actions back from the journal, so it must outlive them.
//
// It is only a cache: any of it can be dropped, and is then folded again from the events.
#pragma once

#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "replay/line.h"

namespace adjutant::replay {

using LinePtr = std::shared_ptr<const Line>;

class LineCache {
 public:
  enum class Use { read, written };

  explicit LineCache(const journal::Journal& journal) : journal_(journal) {}

  // The branch at `head` or later, folded from the events that the reader may see.
  LinePtr reaching(const journal::BranchKey& key, const Reader& reader, Position head);
  // One of those at an earlier position.
  [[nodiscard]] LinePtr as_of(const Line& later, const journal::BranchKey& key,
                              const Reader& reader, Position position) const;
  // Saves reading what the caller has already: the whole line of the branch's first events, all of
  // which are stored. A new fork is offered its parent's.
  void offer(const journal::BranchKey& key, LinePtr line, Use use);

  // A rough count of the bytes held, as last weighed.
  [[nodiscard]] std::size_t weight();

 private:
  using Clock = std::chrono::steady_clock;

  struct Slot {
    std::string name;
    std::mutex loading;
    std::shared_ptr<const Log> log;
    LinePtr read;  // as far as it has been read from the log
    LinePtr line;  // that, and any changes that have been offered since
    // These three are guarded by the cache's mutex.
    LinePtr weighed;
    std::size_t weight = 0;
    Clock::time_point in_play_until;
  };
  using Slots = std::list<std::shared_ptr<Slot>>;

  std::shared_ptr<Slot> slot(const journal::BranchKey& key, const Reader& reader);
  void weigh(Slot& slot, Use use);
  void reweigh(Slot& slot);
  static void read_on(Slot& slot, Position upto);
  [[nodiscard]] std::shared_ptr<const Log> log_for(const journal::BranchKey& key,
                                                   const Reader& reader) const;

  const journal::Journal& journal_;
  std::mutex mutex_;
  Slots slots_;  // the one used longest ago is first
  std::map<std::string, Slots::iterator> by_name_;
  std::size_t weight_ = 0;
  Clock::time_point all_weighed_;
};

}  // namespace adjutant::replay
