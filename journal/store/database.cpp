#include "journal/store/database.h"

#include <fmt/core.h>
#include <rocksdb/env.h>

#include <thread>

namespace adjutant::journal {
namespace {

constexpr std::size_t kCutsNamed = 5;
constexpr std::string_view kProbeFile = "probe";
constexpr std::chrono::milliseconds kReaderPause{5};
constexpr int kMaxReaderPauses = 400;

std::string summary(const std::vector<std::string>& cuts) {
  std::string text = cuts.front();
  for (std::size_t i = 1; i < std::min(cuts.size(), kCutsNamed); ++i) text += "; " + cuts[i];
  if (cuts.size() > kCutsNamed) text += fmt::format("; and {} more", cuts.size() - kCutsNamed);
  return text;
}

}  // namespace

std::vector<std::string> find_cuts(const Store& store, const KeptCheckpoints& kept) {
  std::vector<std::string> cuts;
  if (store.sequence() < kept.sequence) cuts.emplace_back("the latest writes are missing");
  for (const auto& [key, was] : kept.branches) {
    const auto branch = store.find_branch(was.key);
    if (!branch) {
      cuts.push_back(fmt::format("{} is gone, and had {} events", describe(was.key), was.head));
    } else if (branch->head < was.head) {
      cuts.push_back(fmt::format("{} ends at event {}, and had {}", describe(was.key), branch->head,
                                 was.head));
    }
  }
  return cuts;
}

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

std::shared_ptr<Store> Database::open() const {
  require_whole_history();
  return std::make_shared<Store>(directory_, Store::Access::read_write, tuning_);
}

// This only reads. Opening to write would delete a damaged log, and with it what a repair can save.
void Database::require_whole_history() const {
  const std::uint64_t reached = read_checkpoint_sequence(directory_);
  if (!Store::exists_in(directory_)) {
    if (reached == 0) return;
    throw Error(Error::Kind::damaged,
                fmt::format("the database in {} is missing", directory_.path(kDatabaseFolder)));
  }
  const Store store(directory_, Store::Access::read_only, tuning_);
  if (store.sequence() >= reached) return;
  throw Error(Error::Kind::damaged,
              fmt::format("the history in {} has been cut short: {}", directory_.path(),
                          summary(find_cuts(store, read_checkpoints(directory_)))));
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
