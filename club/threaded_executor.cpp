#include "club/threaded_executor.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <thread>

namespace adjutant::club {

// On Linux each thread has a priority of its own. If it cannot be lowered, the work is still done.
void lower_thread_priority() {
  // About a tenth of a busy core. The very lowest would never finish on a busy machine.
  constexpr int kLowPriority = 10;
  const int lowered = std::max(kLowPriority, getpriority(PRIO_PROCESS, gettid()));
  static_cast<void>(setpriority(PRIO_PROCESS, gettid(), lowered));
}

int ThreadedExecutor::width() const {
  return width_ > 0 ? width_ : static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void ThreadedExecutor::run(const std::vector<Job>& jobs) const {
  std::vector<std::exception_ptr> failures(jobs.size());
  const auto attempt = [&](std::size_t job) {
    try {
      jobs[job]();
    } catch (...) {
      failures[job] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t job = 0; job + 1 < jobs.size(); ++job) threads.emplace_back(attempt, job);
    if (!jobs.empty()) attempt(jobs.size() - 1);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace adjutant::club
