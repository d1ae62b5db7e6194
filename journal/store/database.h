// The database of a running journal. It is opened only if its history is whole. On a disk that
// takes no writes it is opened for reading, and after a failed write it is opened afresh, so that a
// disk that was full needs no restart.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>

#include "journal/store/fault_log.h"
#include "journal/store/store.h"
#include "journal/values/storage.h"

namespace adjutant::journal {

class Database {
 public:
  Database(const Directory& directory, Tuning tuning);
  ~Database();

  // Hold the result for one operation only.
  [[nodiscard]] std::shared_ptr<const Store> for_reading() const;
  // Do a write's reading through this too: reopening can bring to light a write that failed.
  [[nodiscard]] std::shared_ptr<Store> for_writing();
  void write(Store& store, const Changes& changes);
  // Whether it must be reopened before it takes another write.
  [[nodiscard]] bool failed() const;

  [[nodiscard]] Health health();
  [[nodiscard]] FaultLog& faults() { return faults_; }

 private:
  // These five need `mutex_`.
  void open() const;
  void reopen() const;
  void recover(std::unique_lock<std::mutex>& lock);
  void require_disk_to_take(std::size_t bytes) const;
  void note_refusal(const Error& cause) const;

  const Directory& directory_;
  const Tuning tuning_;
  mutable FaultLog faults_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<Store> store_;  // none after a reopening that failed
  mutable std::string refusal_;           // empty while it takes writes
  std::chrono::steady_clock::time_point next_trial_;
};

}  // namespace adjutant::journal
