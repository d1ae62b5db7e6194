#include "journal/backups/watched_storage.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <filesystem>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "journal/backups/rolling_backups.h"
#include "journal/maintenance/cancel.h"

namespace adjutant::journal {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kWatchInterval{1};
// The least wait after a start or a failure, unless the period is shorter.
constexpr std::chrono::seconds kSettlingTime = std::chrono::minutes(5);
constexpr std::chrono::milliseconds kTurnPause{50};
constexpr int kBackupNiceness = 10;

class WatchedStorage final : public Storage {
 public:
  WatchedStorage(const Directory& data, Database& database, Erasures& erasures)
      : data_(data), database_(database), erasures_(erasures) {}

  ~WatchedStorage() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    stop_requested_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  Health health() override { return database_.health(); }

  [[nodiscard]] StorageReport report() const override {
    const RollingBackups rolling = backups();
    StorageReport report{.directory = std::filesystem::absolute(data_.path()).lexically_normal(),
                         .bytes = bytes_to_back_up(data_),
                         .free_bytes = data_.free_bytes(),
                         .policy = rolling.policy()};
    try {
      for (const KeptBackup& backup : rolling.list()) report.backups.push_back(backup);
    } catch (const Error& error) {
      report.backup_failure = error.what();
    }
    const std::lock_guard lock(mutex_);
    if (!failure_.empty()) report.backup_failure = failure_;
    return report;
  }

  void watch(const BackupPolicy& policy, Listener listener) override {
    const std::lock_guard lock(mutex_);
    policy_ = policy;
    listener_ = std::move(listener);
    thread_ = std::thread([this] { run(); });
  }

  BackupInfo back_up(const Cancelled& cancelled) override {
    std::unique_lock making(making_, std::defer_lock);
    while (!making.try_lock()) {
      stop_if(cancelled);
      std::this_thread::sleep_for(kTurnPause);
    }
    // On Linux each thread has its own priority, and cannot raise it again.
    const auto make_at_low_priority = [&] {
      ::setpriority(PRIO_PROCESS, ::gettid(), kBackupNiceness);
      return backups().make(cancelled);
    };
    try {
      BackupInfo made = std::async(std::launch::async, make_at_low_priority).get();
      note_failure("");
      return made;
    } catch (const Error& error) {
      if (!cancelled || !cancelled()) note_failure(error.what());
      throw;
    }
  }

  [[nodiscard]] BackupReader read_backup(const std::string& name) const override {
    return backups().read(name);
  }

 private:
  [[nodiscard]] RollingBackups backups() const {
    const std::lock_guard lock(mutex_);
    return {data_, database_, erasures_, policy_};
  }

  void note_failure(const std::string& failure) {
    const std::lock_guard lock(mutex_);
    failure_ = failure;
  }

  void run() {
    const auto settling = std::min(policy_.period, kSettlingTime);
    next_backup_ = Clock::now() + settling;
    while (pause()) {
      announce_health();
      if (policy_.period.count() == 0 || Clock::now() < next_attempt_) continue;
      try {
        back_up_if_due();
      } catch (const std::exception& error) {
        if (stopping_) return;
        next_attempt_ = Clock::now() + settling;
        note_failure(error.what());
        listener_(false, std::string("No backup was made: ") + error.what());
      }
    }
  }

  // Returns false once it is time to stop.
  bool pause() {
    std::unique_lock lock(mutex_);
    return !stop_requested_.wait_for(lock, kWatchInterval, [this] { return stopping_.load(); });
  }

  void announce_health() {
    const Health latest = health();
    if (latest.damage != announced_.damage) {
      listener_(false, latest.damage + " With the server stopped, run: " + latest.command);
    }
    if (latest.refusal.empty() != announced_.refusal.empty()) {
      listener_(latest.refusal.empty(),
                latest.refusal.empty() ? "Saving has resumed." : latest.refusal);
    }
    announced_ = latest;
  }

  void back_up_if_due() {
    if (!announced_.damage.empty()) return;  // it would fail its check
    const Cancelled cancelled = [this] { return stopping_.load(); };
    const std::uint64_t erased = erasures_.count();
    const bool timely = Clock::now() >= next_backup_;
    if (!timely && erased == erasures_followed_) return;

    const RollingBackups rolling = backups();
    if (rolling.hold_erased(erased) || (timely && !rolling.up_to_date(cancelled))) {
      listener_(true, "Made the backup " + back_up(cancelled).name);
    }
    erasures_followed_ = erased;
    if (timely) next_backup_ = Clock::now() + policy_.period;
  }

  const Directory& data_;
  Database& database_;
  Erasures& erasures_;
  std::mutex making_;

  mutable std::mutex
      mutex_;  // guards the next three, of which only `failure_` changes once watched
  BackupPolicy policy_;
  Listener listener_;
  std::string failure_;
  std::atomic<bool> stopping_ = false;
  std::condition_variable stop_requested_;

  // The thread's own.
  Health announced_;
  std::uint64_t erasures_followed_ = 0;
  Clock::time_point next_backup_;
  Clock::time_point next_attempt_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Storage> watched_storage(const Directory& data, Database& database,
                                         Erasures& erasures) {
  return std::make_unique<WatchedStorage>(data, database, erasures);
}

}  // namespace adjutant::journal
