#include "club/write_queue.h"

#include <semaphore.h>

namespace adjutant::club {

// A condition variable would wake its thread only for it to wait for the mutex, and
// std::binary_semaphore spins and yields before it sleeps.
struct WriteQueue::Waiter {
  explicit Waiter(Write& its) : write(&its) { sem_init(&woken, /*pshared=*/0, /*value=*/0); }
  Waiter(const Waiter&) = delete;
  ~Waiter() { sem_destroy(&woken); }

  void wait() {
    while (sem_wait(&woken) != 0) {
      // A signal interrupted it.
    }
  }
  // The waiter may be gone as soon as this is called.
  void wake() { sem_post(&woken); }

  Write* write;
  bool done = false;
  sem_t woken{};
};

void WriteQueue::join(Write& write, const Lead& lead) {
  Waiter mine(write);
  std::unique_lock lock(mutex_);
  waiters_.push_back(&mine);
  if (waiters_.front() != &mine) {
    lock.unlock();
    mine.wait();
    if (mine.done) return;
    lock.lock();
  }
  std::vector<Waiter*> group = waiters_;
  lock.unlock();

  std::vector<Write*> waiting;
  waiting.reserve(group.size());
  for (const Waiter* waiter : group) waiting.push_back(waiter->write);
  group.resize(lead(waiting));

  lock.lock();
  waiters_.erase(waiters_.begin(), waiters_.begin() + std::ssize(group));
  Waiter* const next = waiters_.empty() ? nullptr : waiters_.front();
  lock.unlock();
  if (next != nullptr) next->wake();
  for (auto waiter = group.begin() + 1; waiter != group.end(); ++waiter) {
    (*waiter)->done = true;
    (*waiter)->wake();
  }
}

}  // namespace adjutant::club
