// Turns many small steps of work into an occasional report of progress.
#pragma once

#include <algorithm>
#include <utility>

#include "replay/history/progress.h"

namespace adjutant::club {

class ProgressReporter {
 public:
  ProgressReporter(replay::Progress progress, std::size_t total)
      : progress_(std::move(progress)), total_(total) {}

  void advance(std::size_t steps = 1) {
    done_ = std::min(done_ + steps, total_);
    if (done_ - reported_ >= kStepsPerReport) report();
  }

  void finish() {
    done_ = total_;
    report();
  }

 private:
  static constexpr std::size_t kStepsPerReport = 1'024;

  void report() {
    reported_ = done_;
    if (progress_) progress_(done_, total_);
  }

  replay::Progress progress_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::size_t reported_ = 0;
};

}  // namespace adjutant::club
