#include "journal/store/database.h"

#include <fmt/core.h>
#include <rocksdb/env.h>

#include <thread>
#include <utility>

#include "journal/store/whole_history.h"

namespace adjutant::journal {
namespace {

constexpr std::chrono::milliseconds kReaderPause{5};
constexpr int kMaxReaderPauses = 400;
// Between the trials of the disk that `health` makes: after a cheap one, and after a costly one.
constexpr std::chrono::seconds kTrialPause{1};
constexpr std::chrono::seconds kLongTrialPause{10};

// Reopening writes the log out as a table.
std::size_t room_to_reopen(const Tuning& tuning) { return 2 * tuning.write_buffer_bytes; }

}  // namespace

Database::Database(const Directory& directory, Tuning tuning)
    : directory_(directory), tuning_(std::move(tuning)), faults_(directory.path()) {
  open();
}

Database::~Database() {
  if (!store_ || !refusal_.empty()) return;
  try {
    store_->flush();
  } catch (const Error&) {
    // Flushing only makes the next start quicker: the log has everything.
  }
}

std::shared_ptr<const Store> Database::for_reading() const {
  const std::lock_guard lock(mutex_);
  if (!store_) reopen();
  return store_;
}

std::shared_ptr<Store> Database::for_writing() {
  std::unique_lock lock(mutex_);
  if (!refusal_.empty()) {
    recover(lock);
  } else if (store_->compacts() != faults_.may_compact() && store_.use_count() == 1) {
    reopen();
  }
  if (!refusal_.empty()) throw Error(Error::Kind::storage, refusal_);
  return store_;
}

void Database::write(Store& store, const Changes& changes) {
  try {
    store.write(changes);
  } catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    note_refusal(error);
    throw Error(error.kind(), refusal_);
  }
}

bool Database::failed() const {
  const std::lock_guard lock(mutex_);
  return !refusal_.empty();
}

Health Database::health() {
  std::unique_lock lock(mutex_);
  if (const auto now = std::chrono::steady_clock::now(); now >= next_trial_) {
    next_trial_ = now + kTrialPause;
    lock.unlock();
    try {
      static_cast<void>(for_writing());
    } catch (const Error&) {
      // It has been noted.
    }
    lock.lock();
  }
  const std::string damage = faults_.damage();
  // With no store, the refusal is the reason that it would not open, which may name games.
  return {.refusal = store_ ? refusal_ : "The database cannot be opened.",
          .damage = damage,
          .command = damage.empty() ? "" : faults_.command()};
}

void Database::open() const {
  require_whole_history(directory_);
  try {
    store_ = std::make_shared<Store>(directory_, Store::Access::read_write, tuning_, &faults_);
    refusal_.clear();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::storage || !Store::exists_in(directory_)) throw;
    store_ = std::make_shared<Store>(directory_, Store::Access::read_only, tuning_, &faults_);
    note_refusal(error);
  }
}

void Database::reopen() const {
  store_.reset();
  try {
    open();
  } catch (const Error& error) {
    note_refusal(error);
    if (error.kind() == Error::Kind::damaged) faults_.fail_as_damaged(error.what());
    throw;
  }
}

// Until the disk has room, the failed store stays open for readers.
void Database::recover(std::unique_lock<std::mutex>& lock) {
  require_disk_to_take(1);  // most refusals end here, with no wait and no large write
  for (int pauses = 0; !refusal_.empty() && store_.use_count() > 1; ++pauses) {
    if (pauses == kMaxReaderPauses) {
      throw Error(Error::Kind::storage, "the journal is recovering from a failed write; try again");
    }
    lock.unlock();
    std::this_thread::sleep_for(kReaderPause);
    lock.lock();
  }
  if (refusal_.empty()) return;
  next_trial_ = std::chrono::steady_clock::now() + kLongTrialPause;
  require_disk_to_take(room_to_reopen(tuning_));
  reopen();
}

void Database::require_disk_to_take(std::size_t bytes) const {
  const std::string probe = directory_.path(kProbeFile);
  rocksdb::Status status = rocksdb::WriteStringToFile(&directory_.env(), std::string(bytes, '\0'),
                                                      probe, /*should_sync=*/true);
  directory_.env().DeleteFile(probe).PermitUncheckedError();
  try {
    if (status.ok() && directory_.free_bytes() < room_to_reopen(tuning_)) {
      status = rocksdb::Status::NoSpace();
    }
    require(status, "write to the journal");
  } catch (const Error& error) {
    note_refusal(error);
    throw Error(Error::Kind::storage, refusal_);
  }
}

void Database::note_refusal(const Error& cause) const {
  refusal_ = cause.what();
  if (cause.kind() != Error::Kind::storage) return;
  // The last part is the system's own words. The rest is RocksDB's, and names its files.
  const std::string reason = refusal_.substr(refusal_.rfind(':') + 1);
  refusal_ = fmt::format(
      "Nothing can be saved just now:{}. Games can still be read and exported. Saving resumes by "
      "itself once the disk takes writes and has {} MiB free.",
      reason, room_to_reopen(tuning_) >> 20);
}

}  // namespace adjutant::journal
