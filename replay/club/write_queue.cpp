#include "replay/club/write_queue.h"

namespace adjutant::replay {

struct WriteQueue::Place {
  Write* write = nullptr;
  bool done = false;
  std::condition_variable called;
};

void WriteQueue::join(Write& write, const Lead& lead) {
  Place mine{&write};
  std::unique_lock lock(mutex_);
  places_.push_back(&mine);
  mine.called.wait(lock, [&] { return mine.done || places_.front() == &mine; });
  if (mine.done) return;

  std::vector<Write*> waiting;
  waiting.reserve(places_.size());
  for (const Place* place : places_) waiting.push_back(place->write);
  lock.unlock();
  const auto dealt_with = static_cast<std::ptrdiff_t>(lead(waiting));
  lock.lock();

  const auto rest = places_.begin() + dealt_with;
  if (rest != places_.end()) (*rest)->called.notify_one();
  for (auto place = places_.begin(); place != rest; ++place) {
    (*place)->done = true;
    (*place)->called.notify_one();
  }
  places_.erase(places_.begin(), rest);
}

}  // namespace adjutant::replay
