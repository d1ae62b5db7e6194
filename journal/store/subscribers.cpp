#include "journal/store/subscribers.h"

#include <algorithm>

#include "journal/store/layout.h"

namespace adjutant::journal {
namespace {

// A longer wait could overflow the clock.
constexpr std::chrono::milliseconds kLongestWait = std::chrono::years(1);

}  // namespace

Position Subscribers::wait(const BranchKey& key, Position after, std::chrono::milliseconds timeout,
                           const std::function<Position()>& read_head) {
  // Listen first and read second, so that no write can fall between the two.
  const PerKey<Signal>::Use signal(signals_, branch_key(key));
  if (const Position head = read_head(); head > after) return head;
  {
    std::unique_lock lock(signal->mutex);
    signal->changed.wait_for(lock, std::min(timeout, kLongestWait),
                             [&] { return signal->head > after || stopped_; });
  }
  return read_head();
}

void Subscribers::announce(const BranchKey& key, Position head) {
  const PerKey<Signal>::Use signal(signals_, branch_key(key));
  {
    const std::lock_guard lock(signal->mutex);
    signal->head = std::max(signal->head, head);
  }
  signal->changed.notify_all();
}

void Subscribers::stop() {
  stopped_ = true;
  signals_.visit_all([](Signal& signal) {
    const std::lock_guard lock(signal.mutex);
    signal.changed.notify_all();
  });
}

}  // namespace adjutant::journal
