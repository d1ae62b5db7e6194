// The journal on a disk that fails. ADJUTANT_FAULT_SEEDS sets how many seeds are run, and
// ADJUTANT_FAULT_FIRST_SEED where they start.
#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <iostream>
#include <thread>

#include "journal/faulty_disk.h"
#include "journal/fixture.h"
#include "journal/maintenance.h"
#include "journal/scribe.h"
#include "journal/store/tuning.h"

namespace adjutant::journal {
namespace {

using namespace std::chrono_literals;
using Fault = FaultyDisk::Fault;

constexpr unsigned kQuickSeeds = 8;
constexpr int kRounds = 3;
constexpr unsigned kOperationsPerRound = 300;  // roughly, so that a fault can fall anywhere

unsigned setting(const char* name, unsigned otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : std::stoul(value);
}

// One seed: rounds of writing into a fault, each ended by a power cut; then a bad table, which
// is mended from a backup.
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
    mend_from_a_backup();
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
    if (random_() % kRounds == 0) back_up_in_the_fault(*journal);
    if (heals) carry_on_healed(*journal);
    disk_->arm(Fault::power_cut, random_() % 4);  // perhaps as the journal closes
  }

  // Another disk takes the backup, so the fault must not stop it.
  void back_up_in_the_fault(Journal& journal) {
    const Scratch stick;
    journal.storage().watch({.folder = stick / "backups"}, [](bool, const std::string&) {});
    restore(stick / ("backups/" + journal.storage().back_up({}).name), stick / "restored");
    const auto restored = Journal::open(stick / "restored");
    // Copies, since a write that is in doubt may come out otherwise in the original.
    for (Scribe scribe : scribes_) scribe.verify(*restored);
  }

  void mend_from_a_backup() {
    std::vector<std::string> tables;
    {
      const auto journal = open_tuned(data_, {.sync = false});
      verify(*journal);
      for (const auto& file : std::filesystem::directory_iterator(data_ + "/db")) {
        if (file.path().extension() == ".sst") tables.push_back(file.path());
      }
      journal->storage().back_up({});
      write(*journal);
    }
    // A table that has since been merged may hold what no backup has.
    std::erase_if(tables, [](const std::string& table) { return !std::filesystem::exists(table); });
    if (!tables.empty()) {
      const std::string& table = tables[random_() % tables.size()];
      std::string bytes = contents(table);
      bytes.at(random_() % bytes.size()) ^= 0x10;
      write_file(table, bytes);
    }
    const RepairReport report = repair(data_);
    for (const Loss& loss : report.losses) {
      demand(false, "a repair lost events of " + loss.key.game + "/" + loss.key.branch + ": " +
                        testing::PrintToString(report.warnings));
    }
    verify(*Journal::open(data_));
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

  void verify(Journal& journal) {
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

TEST_F(OnAFaultyDisk, ItStartsOnAFullDiskSaysSoAndResumesByItself) {
  journal->create(kMain, batch_of({"a"}));
  disk->arm(Fault::disk_full, 0);
  journal.reset();  // with the event still in the write-ahead log
  journal = open_tuned(scratch / "data", {.files = disk});
  EXPECT_EQ(payloads_of(*journal, kMain), Payloads{"a"});

  const Refusal refused = refusal([&] { journal->append(kMain, batch_of({"b"})); });
  EXPECT_EQ(refused.kind, Kind::storage);
  EXPECT_THAT(refused.message, testing::HasSubstr("the disk is full"));
  EXPECT_EQ(journal->storage().health(), (Health{.refusal = refused.message}));

  disk->heal();
  while (journal->storage().health() != Health{}) std::this_thread::sleep_for(10ms);
  journal->append(kMain, batch_of({"c"}));
  EXPECT_EQ(payloads_of(*journal, kMain), (Payloads{"a", "c"}));
}

TEST_F(OnAFaultyDisk, AStartThatCannotSyncAcknowledgesNoRetry) {
  journal->create(kMain, batch_of({"a"}));
  Batch batch = batch_of({"b"});
  batch.idempotency = {.key = "key"};
  disk->arm(Fault::failed_sync, 0);
  EXPECT_EQ(refusal([&] { journal->append(kMain, batch); }).kind, Kind::storage);
  journal.reset();
  journal = open_tuned(scratch / "data", {.files = disk});
  EXPECT_EQ(refusal([&] { (void)journal->recall(kMain.game, "key", ""); }).kind, Kind::storage);
}

TEST_F(OnAFaultyDisk, AGameStoredAgainAfterAPurgeWasCutShortIsRepairedAsItself) {
  journal->create(kMain, batch_of({"old", "older"}));
  journal.reset();
  journal = open_tuned(scratch / "data", {.files = disk});
  disk->before_log_sync = [&] { disk->arm(Fault::disk_full, 0); };
  EXPECT_EQ(refusal([&] { journal->erase_game(kMain.game, {}, {}); }).kind, Kind::storage);
  disk->before_log_sync = nullptr;
  disk->heal();
  static_cast<void>(refusal([&] { journal->shelve({}); }));  // which may report the old fault
  journal->create(kMain, batch_of({"new"}));
  journal.reset();

  std::filesystem::remove(scratch / "data/db/CURRENT");
  repair(scratch / "data");
  EXPECT_EQ(payloads_of(*Journal::open(scratch / "data"), kMain), Payloads{"new"});
}

TEST(Faults, APowerCutBringsBackNoTableOfAPurgedGame) {
  for (unsigned seed = 1; seed <= kQuickSeeds; ++seed) {
    const Scratch scratch;
    const auto disk = std::make_shared<FaultyDisk>(scratch / "data", seed);
    open_tuned(scratch / "data", {.files = disk})->create(kMain, batch_of({"old", "older"}));
    auto journal = open_tuned(scratch / "data", {.files = disk});
    journal->append(kMain, batch_of({"oldest"}));
    journal->erase_game(kMain.game, {}, {});
    disk->arm(Fault::power_cut, 0);
    journal.reset();
    disk->reboot(false);
    for (const auto& file : std::filesystem::directory_iterator(scratch / "data/db")) {
      EXPECT_EQ(contents(file.path()).find("older"), std::string::npos) << file.path();
    }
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
