// Lets writers who arrive together share a sync. They wait in order, and the first does the writing
// for as many of them as it can.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace adjutant::club {

struct Write;  // what a writer wants, and what came of it

class WriteQueue {
 public:
  // Is given the writes that are waiting, the leader's first, and says how many it has dealt with:
  // at least one. It must not throw.
  using Lead = std::function<std::size_t(const std::vector<Write*>&)>;

  // Returns once some thread, perhaps this one, has dealt with the write.
  void join(Write& write, const Lead& lead);

 private:
  struct Waiter;

  std::mutex mutex_;
  std::vector<Waiter*> waiters_;
};

}  // namespace adjutant::club
