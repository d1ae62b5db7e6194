// Runs the jobs of an analysis side by side, each on a thread with the caller's priority.
#pragma once

#include "replay/analysis/executor.h"

namespace adjutant::club {

// Makes this thread, and any that it starts, give way to the scribes when the machine is busy.
void lower_thread_priority();

class ThreadedExecutor final : public replay::Executor {
 public:
  // A width of 0 is one for each core.
  explicit ThreadedExecutor(int width = 0) : width_(width) {}

  [[nodiscard]] int width() const override;
  void run(const std::vector<Job>& jobs) const override;

 private:
  int width_;
};

}  // namespace adjutant::club
