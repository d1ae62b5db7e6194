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

constexpr int kUsualDelaySeconds = 1;
constexpr std::chrono::milliseconds kRepaint{200};

std::chrono::seconds delay() {
  return std::chrono::seconds(
      rules::whole_number(environment("ADJUTANT_PROGRESS_DELAY")).value_or(kUsualDelaySeconds));
}

// A job in the background would write over whatever is being typed.
bool in_background() {
  const pid_t foreground = ::tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != ::getpgrp();
}

}  // namespace

// It uses no escape codes, so any terminal will do.
class ProgressLine::Painter {
 public:
  Painter(std::string doing, Counter counter)
      : doing_(std::move(doing)), counter_(std::move(counter)), thread_([this] { run(); }) {}

  ~Painter() {
    {
      const std::lock_guard lock(mutex_);
      over_ = true;
    }
    ended_.notify_one();
    thread_.join();
  }

 private:
  void run() {
    if (const auto wait = delay(); wait.count() > 0 && ends_within(wait)) return;
    do {
      paint(text());
    } while (!ends_within(kRepaint));
    paint(text());
    paint("");
  }

  bool ends_within(Clock::duration time) {
    std::unique_lock lock(mutex_);
    return ended_.wait_for(lock, time, [this] { return over_; });
  }

  [[nodiscard]] std::string text() const {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_).count();
    const Count count = counter_ ? counter_() : Count{};
    if (count.total == 0) return fmt::format("{}: {} s", doing_, seconds);
    const std::size_t percent = 100 * std::min(count.done, count.total) / count.total;
    return fmt::format("{}: {}%, {} s", doing_, percent, seconds);
  }

  // Leaves the cursor at the start of the line.
  void paint(std::string line) {
    if (in_background()) return;
    width_ = std::max(width_, line.size());
    line.resize(width_, ' ');
    static_cast<void>(std::fputs((line + '\r').c_str(), stderr));
  }

  std::string doing_;
  Counter counter_;
  Clock::time_point started_ = Clock::now();
  std::size_t width_ = 0;

  std::mutex mutex_;
  std::condition_variable ended_;
  bool over_ = false;
  std::thread thread_;
};

ProgressLine::ProgressLine(std::string doing, Counter counter) {
  if (::isatty(STDERR_FILENO) == 0) return;
  painter_ = std::make_unique<Painter>(std::move(doing), std::move(counter));
}

ProgressLine::~ProgressLine() = default;

}  // namespace adjutant::cli
