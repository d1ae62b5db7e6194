#include "journal/store/database.h"

#include <rocksdb/env.h>

#include <thread>

#include "journal/store/whole_history.h"

namespace adjutant::journal {
namespace {

constexpr std::chrono::milliseconds kReaderPause{5};
constexpr int kMaxReaderPauses = 400;

}  // namespace

Database::Database(const Directory& directory, Tuning tuning)
    : directory_(directory), tuning_(std::move(tuning)), store_(open()) {}

Database::~Database() {
  if (!store_ || failed_) return;
  try {
    store_->flush();
  } catch (const Error&) {
    // Flushing only makes the next start quicker: the log has everything.
  }
}

std::shared_ptr<const Store> Database::for_reading() const {
  const std::lock_guard lock(mutex_);
  if (!store_) store_ = open();
  return store_;
}

std::shared_ptr<Store> Database::for_writing() {
  std::unique_lock lock(mutex_);
  for (int pauses = 0; failed_ && store_.use_count() > 1; ++pauses) {
    if (pauses == kMaxReaderPauses) {
      throw Error(Error::Kind::storage, "the journal is recovering from a failed write; try again");
    }
    lock.unlock();
    std::this_thread::sleep_for(kReaderPause);
    lock.lock();
  }
  if (failed_) {
    require_working_disk();
    store_.reset();
    failed_ = false;
  }
  if (!store_) store_ = open();
  return store_;
}

void Database::write(Store& store, const Changes& changes) {
  try {
    store.write(changes);
  } catch (const Error&) {
    const std::lock_guard lock(mutex_);
    failed_ = true;
    throw;
  }
}

bool Database::failed() const {
  const std::lock_guard lock(mutex_);
  return failed_;
}

std::shared_ptr<Store> Database::open() const {
  require_whole_history(directory_);
  return std::make_shared<Store>(directory_, Store::Access::read_write, tuning_);
}

// Reopening writes the log out as a table. Until there is room for that, the failed store stays
// open for readers.
void Database::require_working_disk() const {
  const std::string filler(2 * tuning_.write_buffer_bytes, '\0');
  const std::string probe = directory_.path(kProbeFile);
  const rocksdb::Status status =
      rocksdb::WriteStringToFile(&directory_.env(), filler, probe, /*should_sync=*/true);
  directory_.env().DeleteFile(probe).PermitUncheckedError();
  require(status, "write to the journal");
}

}  // namespace adjutant::journal
