// Runs the jobs of an analysis side by side, each on a thread.
#pragma once

#include "replay/analysis/executor.h"

namespace adjutant::club {

// Makes this thread, and any that it starts, give way to the scribes when the machine is busy.
void lower_thread_priority();

class ThreadedExecutor final : public replay::Executor {
 public:
  // Background jobs give way to the scribes when the machine is busy.
  enum class Priority { normal, background };

  // A width of 0 is one for each core.
  explicit ThreadedExecutor(Priority priority = Priority::normal, int width = 0)
      : priority_(priority), width_(width) {}

  [[nodiscard]] int width() const override;
  void run(const std::vector<Job>& jobs) const override;

 private:
  Priority priority_;
  int width_;
};

}  // namespace adjutant::club
