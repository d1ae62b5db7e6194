// Those who wait for a branch to grow. A write wakes the waiters of its own branch only.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "journal/journal.h"
#include "journal/store/per_key.h"

namespace adjutant::journal {

class Subscribers {
 public:
  Position wait(const BranchKey& key, Position after, std::chrono::milliseconds timeout,
                const std::function<Position()>& read_head);
  void announce(const BranchKey& key, Position head);
  // Ends every wait, now and from now on.
  void stop();

 private:
  struct Signal {
    std::mutex mutex;
    std::condition_variable changed;
    Position head = 0;
  };

  PerKey<Signal> signals_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace adjutant::journal
