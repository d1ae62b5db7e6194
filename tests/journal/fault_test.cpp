// The journal on a disk that fails. ADJUTANT_FAULT_SEEDS sets how many seeds are run, and
// ADJUTANT_FAULT_FIRST_SEED where they start.
#include <atomic>
#include <iostream>
#include <thread>

#include "journal/faulty_disk.h"
#include "journal/fixture.h"
#include "journal/maintenance.h"
#include "journal/store/tuning.h"

namespace adjutant::journal {
namespace {

using namespace std::chrono_literals;
using Fault = FaultyDisk::Fault;

constexpr unsigned kQuickSeeds = 8;
constexpr int kRounds = 3;
constexpr int kWritesPerSpell = 30;
constexpr unsigned kOperationsPerRound = 220;  // roughly, so that a fault can fall anywhere
constexpr std::size_t kLongestPayload = 3000;

unsigned setting(const char* name, unsigned otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : std::stoul(value);
}

void demand(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

// Writes one game at random, and remembers what it was told is stored.
class Scribe {
 public:
  Scribe(std::string game, unsigned seed) : game_(std::move(game)), random_(seed) {}

  void write_until_refused(Journal& journal) {
    for (int i = 0; i < kWritesPerSpell; ++i) {
      const Write write = next_write();
      refused_as_ = refusal([&] { send(journal, write); }).kind;
      if (refused_as_) {
        in_doubt_ = write;
        return;
      }
      remember(write);
    }
  }

  // A refused write may be there or not, but only whole. Every other must be there.
  void verify(const Journal& journal) {
    demand(refused_as_.value_or(Kind::storage) == Kind::storage, "a fault got the wrong error");
    if (in_doubt_ && journal.recall(scope(), in_doubt_->id, "")) remember(*in_doubt_);
    in_doubt_.reset();

    demand(journal.shelved(game_) == last_id_, "the shelf is out of step with the events");
    std::map<std::string, Payloads> stored;
    if (last_id_ || refusal([&] { (void)journal.branches(game_); }).kind != Kind::not_found) {
      for (const BranchInfo& info : journal.branches(game_)) {
        stored[info.name] = payloads_of(journal, {game_, info.name});
      }
    }
    demand(stored == branches_, "the events differ from those acknowledged");
  }

 private:
  struct Write {
    std::string id;
    std::string branch;
    std::string parent;  // for a fork
    Payloads payloads;
  };

  [[nodiscard]] std::string scope() const { return branches_.empty() ? "" : game_; }

  Write next_write() {
    Write write{.id = game_ + std::to_string(++writes_), .branch = "main"};
    if (!branches_.empty()) {
      const auto pick = static_cast<int>(random_() % branches_.size());
      write.branch = std::next(branches_.begin(), pick)->first;
      if (random_() % 10 == 0) write.parent = std::exchange(write.branch, write.id);
    }
    write.payloads.resize(1 + random_() % 3);
    for (std::string& payload : write.payloads) {
      payload = std::to_string(random_()) + std::string(random_() % kLongestPayload, '.');
    }
    return write;
  }

  void send(Journal& journal, const Write& write) const {
    Batch batch = batch_of(write.payloads);
    batch.idempotency = {.key = write.id};
    batch.shelf = {{game_, write.id}};
    if (branches_.empty()) {
      journal.create({game_, write.branch}, batch);
    } else if (write.parent.empty()) {
      journal.append({game_, write.branch}, batch);
    } else {
      journal.fork({game_, write.parent}, branches_.at(write.parent).size(), write.branch, batch);
    }
  }

  void remember(const Write& write) {
    Payloads& events = branches_[write.branch];
    if (!write.parent.empty()) events = branches_.at(write.parent);
    events.insert(events.end(), write.payloads.begin(), write.payloads.end());
    last_id_ = write.id;
  }

  std::string game_;
  std::mt19937 random_;
  int writes_ = 0;
  std::map<std::string, Payloads> branches_;
  std::optional<std::string> last_id_;
  std::optional<Write> in_doubt_;
  std::optional<Kind> refused_as_;
};

// One seed: rounds of writing into a fault, each ended by a power cut.
class Trial {
 public:
  Trial(unsigned seed, bool sync)
      : random_(seed),
        disk_(std::make_shared<FaultyDisk>(data_, seed)),
        // Small buffers and short intervals put flushes and compactions in the faults' way.
        tuning_{.files = disk_,
                .sync = sync,
                .write_buffer_bytes = 64 << 10,
                .checkpoint_interval = 3ms,
                .checkpoint_slack_bytes = 512},
        scribes_{{"cowpens", 2 * seed}, {"camden", 2 * seed + 1}} {}

  // Throws if a promise is broken. Returns whether it took a repair to keep them.
  bool run() {
    const bool ends_in_zeros = random_() % 4 == 0;
    for (int round = 1; round <= kRounds; ++round) {
      play_round();
      disk_->reboot(ends_in_zeros && round == kRounds);
    }
    const bool needs_repair = !check(data_).problems.empty();
    demand(ends_in_zeros || !needs_repair, "the check found damage");
    if (needs_repair) repair(data_);
    verify(*Journal::open(data_));
    return needs_repair;
  }

 private:
  void play_round() {
    const auto fault = static_cast<Fault>(random_() % 3);
    const bool heals = fault != Fault::power_cut && random_() % 2 == 0;
    disk_->arm(fault, random_() % kOperationsPerRound);

    std::unique_ptr<Journal> journal;
    const Refusal opening = refusal([&] { journal = open_tuned(data_, tuning_); });
    demand(opening.kind.value_or(Kind::storage) == Kind::storage, opening.message);
    if (!journal) return;
    verify(*journal);
    write(*journal);
    if (heals) carry_on_healed(*journal);
    disk_->arm(Fault::power_cut, random_() % 4);  // perhaps as the journal closes
  }

  void carry_on_healed(Journal& journal) {
    disk_->heal();
    // A flush that was under way may yet report the old fault, to the next write.
    const auto probe = [&] { journal.shelve({{"probe", ""}}); };
    if (refusal(probe).kind) probe();
    verify(journal);
    write(journal);
  }

  void write(Journal& journal) {
    std::vector<std::jthread> threads;
    for (Scribe& scribe : scribes_) {
      threads.emplace_back([&] { scribe.write_until_refused(journal); });
    }
  }

  void verify(const Journal& journal) {
    for (Scribe& scribe : scribes_) scribe.verify(journal);
  }

  Scratch scratch_;
  std::string data_ = scratch_ / "data";
  std::mt19937 random_;
  std::shared_ptr<FaultyDisk> disk_;
  Tuning tuning_;
  std::vector<Scribe> scribes_;
};

TEST(Faults, NoAcknowledgedEventIsLostAndNoneIsHalfApplied) {
  const unsigned first = setting("ADJUTANT_FAULT_FIRST_SEED", 1);
  const unsigned count = setting("ADJUTANT_FAULT_SEEDS", kQuickSeeds);
  int repairs = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    EXPECT_NO_THROW(repairs += Trial(seed, /*sync=*/true).run() ? 1 : 0) << "seed " << seed;
  }
  std::cout << count << " seeds from " << first << "; " << repairs << " needed a repair\n";
}

TEST(Faults, TheSameTrialsFailWithSyncingOff) {
  unsigned failures = 0;
  for (unsigned seed = 1; seed <= kQuickSeeds; ++seed) {
    try {
      Trial(seed, /*sync=*/false).run();
    } catch (const std::runtime_error&) {
      ++failures;
    }
  }
  std::cout << failures << " of " << kQuickSeeds << " seeds failed\n";
  EXPECT_GT(failures, kQuickSeeds / 2);
}

class OnAFaultyDisk : public testing::Test {
 public:
  Scratch scratch;
  std::shared_ptr<FaultyDisk> disk = std::make_shared<FaultyDisk>(scratch / "data", 1);
  std::unique_ptr<Journal> journal = open_tuned(scratch / "data", {.files = disk});
};

TEST_F(OnAFaultyDisk, AnEventIsNotSeenUntilItIsSynced) {
  journal->create(kMain, batch_of({"a"}));
  std::optional<Payloads> seen;
  disk->before_log_sync = [&] { seen = payloads_of(*journal, kMain); };
  journal->append(kMain, batch_of({"b"}));
  disk->before_log_sync = nullptr;
  EXPECT_EQ(seen, Payloads{"a"});
}

TEST_F(OnAFaultyDisk, AFailingDiskRefusesWritesServesReadsAndNeedsNoRestart) {
  journal->create(kMain, batch_of({"a"}));
  for (const Fault fault : {Fault::disk_full, Fault::failed_sync}) {
    const Payloads before = payloads_of(*journal, kMain);
    disk->arm(fault, 0);
    for (int tries = 0; tries < 2; ++tries) {
      EXPECT_EQ(refusal([&] { journal->append(kMain, batch_of({"b"})); }).kind, Kind::storage);
      EXPECT_EQ(payloads_of(*journal, kMain), before);
    }
    disk->heal();
    journal->append(kMain, batch_of({"c"}));
    EXPECT_EQ(payloads_of(*journal, kMain).back(), "c");
  }
}

TEST_F(OnAFaultyDisk, AFailedWriteThatReachedTheDiskIsRecalled) {
  journal->create(kMain, batch_of({"a"}));
  Batch batch = batch_of({"b"});
  batch.idempotency = {.key = "key", .request = "request", .reply = "reply"};
  // The bytes stay in the page cache, where reopening finds them.
  disk->arm(Fault::failed_sync, 0);
  EXPECT_EQ(refusal([&] { journal->append(kMain, batch); }).kind, Kind::storage);
  disk->heal();
  EXPECT_EQ(journal->recall(kMain.game, "key", "request"), "reply");
  EXPECT_EQ(journal->head(kMain), 2);
}

TEST_F(OnAFaultyDisk, RecoveryBringsAFailedWriteToLight) {
  journal->create(kMain, batch_of({"a"}));
  disk->arm(Fault::failed_sync, 0);
  EXPECT_EQ(refusal([&] { journal->append(kMain, batch_of({"b"})); }).kind, Kind::storage);
  disk->heal();
  EXPECT_EQ(journal->head(kMain), 1);
  journal->recover();
  EXPECT_EQ(journal->head(kMain), 2);
}

TEST_F(OnAFaultyDisk, WritersOnDifferentBranchesShareASync) {
  constexpr int kWriters = 8;
  constexpr int kWritesEach = 5;
  journal->create(kMain, {});
  for (int i = 0; i < kWriters; ++i) journal->fork(kMain, 0, std::to_string(i), {});
  std::atomic<int> syncs = 0;
  disk->before_log_sync = [&] {
    ++syncs;
    std::this_thread::sleep_for(20ms);  // a slow disk
  };
  std::vector<std::jthread> writers(kWriters);
  for (int i = 0; i < kWriters; ++i) {
    writers[i] = std::jthread([&, key = BranchKey{kMain.game, std::to_string(i)}] {
      for (int n = 0; n < kWritesEach; ++n) journal->append(key, batch_of({"a"}));
    });
  }
  writers.clear();
  disk->before_log_sync = nullptr;
  EXPECT_LT(syncs, kWriters * kWritesEach);
}

}  // namespace
}  // namespace adjutant::journal
