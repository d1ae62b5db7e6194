#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "cli/files.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kDefaultDelaySeconds = 1;
constexpr std::chrono::milliseconds kRedrawInterval{200};

std::chrono::seconds delay() {
  return std::chrono::seconds(
      rules::whole_number(environment("ADJUTANT_PROGRESS_DELAY")).value_or(kDefaultDelaySeconds));
}

// A job in the background would write over whatever is being typed.
bool in_background() {
  const pid_t foreground = ::tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != ::getpgrp();
}

}  // namespace

// It uses no escape codes, so any terminal will do.
class ProgressLine::Display {
 public:
  Display(std::string label, Counter counter)
      : label_(std::move(label)), counter_(std::move(counter)), thread_([this] { run(); }) {}

  ~Display() {
    {
      const std::lock_guard lock(mutex_);
      finished_ = true;
    }
    ended_.notify_one();
    thread_.join();
  }

 private:
  void run() {
    if (const auto wait = delay(); wait.count() > 0 && ends_within(wait)) return;
    do {
      draw(text());
    } while (!ends_within(kRedrawInterval));
    draw(text());
    draw("");
  }

  bool ends_within(Clock::duration time) {
    std::unique_lock lock(mutex_);
    return ended_.wait_for(lock, time, [this] { return finished_; });
  }

  [[nodiscard]] std::string text() const {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_).count();
    const Count count = counter_ ? counter_() : Count{};
    if (count.total == 0) return fmt::format("{}: {} s", label_, seconds);
    const std::size_t percent = 100 * std::min(count.done, count.total) / count.total;
    return fmt::format("{}: {}%, {} s", label_, percent, seconds);
  }

  // Leaves the cursor at the start of the line.
  void draw(std::string line) {
    if (in_background()) return;
    width_ = std::max(width_, line.size());
    line.resize(width_, ' ');
    static_cast<void>(std::fputs((line + '\r').c_str(), stderr));
  }

  std::string label_;
  Counter counter_;
  Clock::time_point started_ = Clock::now();
  std::size_t width_ = 0;

  std::mutex mutex_;
  std::condition_variable ended_;
  bool finished_ = false;
  std::thread thread_;
};

ProgressLine::ProgressLine(std::string label, Counter counter) {
  if (::isatty(STDERR_FILENO) == 0) return;
  display_ = std::make_unique<Display>(std::move(label), std::move(counter));
}

ProgressLine::~ProgressLine() = default;

}  // namespace adjutant::cli
