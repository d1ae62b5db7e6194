// How analysis does several jobs at once without starting threads of its own. This one does them
// in turn, which is all that a browser can do; club/threaded_executor.h does them side by side.
#pragma once

#include <functional>
#include <vector>

namespace adjutant::replay {

class Executor {
 public:
  using Job = std::function<void()>;

  virtual ~Executor() = default;

  // How many jobs are worth making out of work that can be divided at will.
  [[nodiscard]] virtual int width() const { return 1; }

  // Returns once no job is running. If any threw, it throws the exception of the first in the list,
  // and later jobs may not have been run. A job must not wait for another.
  virtual void run(const std::vector<Job>& jobs) const {
    for (const Job& job : jobs) job();
  }
};

}  // namespace adjutant::replay
