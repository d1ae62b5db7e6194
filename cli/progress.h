// Shows that long work is getting on, in one line of standard error that is wiped when it ends.
//
// Nothing is written unless standard error is a terminal and the work outlasts a delay: one second,
// or ADJUTANT_PROGRESS_DELAY. The work itself must print nothing.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "replay/history/progress.h"

namespace adjutant::cli {

// "Simulating: 42%, 3 s", for as long as this lives.
class ProgressLine {
 public:
  struct Count {
    std::size_t done = 0;
    std::size_t total = 0;  // 0 while it is not known
  };
  // Asked from another thread.
  using Counter = std::function<Count()>;

  // With no counter, it shows only the time taken.
  explicit ProgressLine(std::string label, Counter counter = nullptr);
  ~ProgressLine();

 private:
  class Display;
  std::unique_ptr<Display> display_;
};

template <class Work>
auto with_progress(std::string label, const Work& work) {
  const ProgressLine shown(std::move(label));
  return work();
}

// For work that takes a replay::Progress.
template <class Work>
auto with_counted_progress(std::string label, const Work& work) {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;
  const ProgressLine shown(std::move(label), [&] { return ProgressLine::Count{done, total}; });
  return work(replay::Progress([&](std::size_t now_done, std::size_t now_total) {
    done = now_done;
    total = now_total;
  }));
}

}  // namespace adjutant::cli
