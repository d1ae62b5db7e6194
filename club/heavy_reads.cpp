#include "club/heavy_reads.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "club/games/busy.h"
#include "club/threaded_executor.h"
#include "replay/history/interruption.h"

namespace adjutant::club {
namespace {

constexpr int kFewestRunning = 4;
constexpr int kMostWaiting = 64;
constexpr std::chrono::milliseconds kAskIfAbandonedEvery{100};

}  // namespace

HeavyReads::Limits HeavyReads::usual_limits() {
  return {std::max(kFewestRunning, static_cast<int>(std::thread::hardware_concurrency())),
          kMostWaiting};
}

std::shared_ptr<HeavyReads::Ticket> HeavyReads::admit() {
  const std::lock_guard lock(mutex_);
  if (admitted_ >= limits_.running + limits_.waiting) throw Busy();
  std::unique_ptr<Ticket> ticket(new Ticket(*this));
  ++admitted_;
  return ticket;
}

HeavyReads::Load HeavyReads::load() {
  const std::lock_guard lock(mutex_);
  return {admitted_, running_, static_cast<int>(waiting_.size())};
}

void HeavyReads::fill_places() {
  for (; running_ < limits_.running && !waiting_.empty(); waiting_.pop_front()) {
    ++running_;
    waiting_.front()->placed_ = true;
    waiting_.front()->woken_.notify_one();
  }
}

HeavyReads::Ticket::~Ticket() {
  const std::lock_guard lock(pool_.mutex_);
  --pool_.admitted_;
}

void HeavyReads::Ticket::take_place() {
  std::unique_lock lock(pool_.mutex_);
  pool_.waiting_.push_back(this);
  pool_.fill_places();
  woken_.wait(lock, [this] { return placed_ || stop_; });
  if (stop_) throw replay::Interrupted{};
}

void HeavyReads::Ticket::leave_place() {
  const std::lock_guard lock(pool_.mutex_);
  std::erase(pool_.waiting_, this);
  if (std::exchange(placed_, false)) --pool_.running_;
  pool_.fill_places();
}

// A thread cannot raise its priority again, so each read has a thread of its own.
void HeavyReads::Ticket::run(const std::function<bool()>& abandoned,
                             const std::function<void()>& work) {
  std::future<void> done = std::async(std::launch::async, [&] {
    lower_thread_priority();
    const replay::Interruptible scope(stop_);
    take_place();
    work();
  });
  while (done.wait_for(kAskIfAbandonedEvery) != std::future_status::ready) {
    if (!abandoned()) continue;
    const std::lock_guard lock(pool_.mutex_);
    stop_ = true;
    woken_.notify_one();
  }
  leave_place();
  done.get();
}

void HeavyReads::Ticket::while_idle(const std::function<void()>& wait) {
  leave_place();
  wait();
  take_place();
}

}  // namespace adjutant::club
