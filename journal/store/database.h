// The database of a running journal. It is opened only if its history is whole, and after a failed
// write it is opened afresh, so that a disk that was full needs no restart.
#pragma once

#include <memory>
#include <mutex>

#include "journal/store/store.h"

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
  // Whether a write has failed since it was last opened.
  [[nodiscard]] bool failed() const;

 private:
  [[nodiscard]] std::shared_ptr<Store> open() const;
  void require_working_disk() const;

  const Directory& directory_;
  const Tuning tuning_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<Store> store_;  // none after a reopening that failed
  bool failed_ = false;
};

}  // namespace adjutant::journal
