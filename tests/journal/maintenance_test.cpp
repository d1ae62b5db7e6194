// Damage is found, placed and repaired, and backups restore.
#include "journal/maintenance.h"

#include <gmock/gmock.h>
#include <rocksdb/db.h>

#include <atomic>
#include <random>
#include <thread>

#include "journal/checkpoint.h"
#include "journal/maintenance_fixture.h"
#include "journal/proofs.h"
#include "journal/store/checkpoint_file.h"

namespace adjutant::journal {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(MaintenanceTest, ASoundDirectoryIsCountedAndLeftAlone) {
  play_and_crash();
  const CheckReport report = check(data);
  EXPECT_THAT(report.problems, IsEmpty());
  EXPECT_EQ(report.sound, (Totals{.games = 2, .branches = 3, .events = 301}));
  EXPECT_EQ(repair(data).set_aside, "");
}

TEST_F(MaintenanceTest, ADirectoryInUseOrWithNoJournalIsRefused) {
  EXPECT_EQ(refusal([&] { check(data); }).kind, Kind::not_found);
  EXPECT_EQ(refusal([&] { repair(scratch / ""); }).kind, Kind::not_found);
  EXPECT_EQ(refusal([&] { back_up(data, scratch / "backup"); }).kind, Kind::not_found);
  const auto journal = Journal::open(data);
  EXPECT_EQ(refusal([&] { repair(data); }).kind, Kind::in_use);
}

TEST_F(MaintenanceTest, CheckpointsAreSavedWhileRunningAndStaySmall) {
  const auto journal =
      open_tuned(data, {.sync = false, .checkpoint_interval = 1ms, .checkpoint_slack_bytes = 0});
  journal->create(kMain, {});
  const Directory directory(data);
  for (Position head = 1; head <= 30; ++head) {
    journal->append(kMain, batch_of({"a"}));
    while (read_checkpoints(directory).branches[branch_key(kMain)].head < head) {
      std::this_thread::sleep_for(1ms);
    }
  }
  EXPECT_LT(fs::file_size(data + "/checkpoints"), 1000);  // each save adds over 100 bytes
}

TEST_F(MaintenanceTest, ACutLogIsLocatedNeverServedAndRepaired) {
  play_and_crash();
  const std::string log = newest(".log");
  fs::resize_file(log, contents(log).find(roll(1052)));

  for (int tries = 0; tries < 2; ++tries) {
    EXPECT_EQ(opening().kind, Kind::damaged);
    EXPECT_THAT(opening().message, AllOf(HasSubstr(R"("camden" breaks off after event 50 of 100)"),
                                         HasSubstr("adjutant repair")));
  }
  const RepairReport report = repair(data);
  EXPECT_THAT(report.losses, ElementsAre(is_loss(kOther, 100, 50)));
  EXPECT_TRUE(fs::exists(report.set_aside + "/db/CURRENT"));

  const auto journal = Journal::open(data);
  EXPECT_EQ(payloads_of(*journal, kOther), rolls(1001, 1050));
  EXPECT_EQ(journal->head(kFork), 201);
  EXPECT_EQ(journal->shelved("game/camden"), "");
}

TEST_F(MaintenanceTest, AFlippedBitInTheLogIsLocatedAndOtherGamesAreSaved) {
  play_and_crash();
  flip_bit_in_roll(".log", 12);
  EXPECT_EQ(opening().kind, Kind::damaged);
  EXPECT_THAT(opening().message, HasSubstr(R"("cowpens" breaks off after event 10 of 200)"));

  EXPECT_THAT(repair(data).losses, ElementsAre(is_loss(kMain, 200, 10), is_loss(kFork, 201, 0)));
  const auto journal = Journal::open(data);
  EXPECT_EQ(payloads_of(*journal, kMain), rolls(1, 10));
  EXPECT_EQ(payloads_of(*journal, kOther), rolls(1001, 1100));
  EXPECT_NE(journal->recall(kMain.game, "10", ""), std::nullopt);
  EXPECT_EQ(journal->recall(kMain.game, "200", ""), std::nullopt);
}

TEST_F(MaintenanceTest, FlippedBitsInATableAreLocatedAndTheRestOfItIsSaved) {
  play_and_shut_down();
  const Hash root = Journal::open(data)->proofs().root(kMain, 100);
  flip_bit_in_roll(".sst", 1050);
  flip_bit_in_roll(".sst", 150);
  EXPECT_EQ(refusal([&] { payloads_of(*Journal::open(data), kOther); }).kind, Kind::damaged);
  EXPECT_THAT(check(data).problems, Contains(AllOf(HasSubstr("cannot read event 4"),
                                                   HasSubstr("camden"), HasSubstr(".sst"))));

  EXPECT_EQ(repair(data).losses.size(), 3);
  const auto journal = Journal::open(data);
  // A block holds under ten of these rolls, and only whole batches of two are kept.
  EXPECT_THAT(journal->head(kOther), testing::AnyOf(40, 42, 44, 46, 48));
  EXPECT_THAT(journal->head(kMain), testing::AnyOf(140, 142, 144, 146, 148));
  EXPECT_EQ(journal->proofs().root(kMain, 100), root);
}

TEST_F(MaintenanceTest, ABadNewTableDoesNotHideTheOlderOnes) {
  play_and_shut_down();
  Journal::open(data)->create({"guilford", "main"}, batch_of({roll(7)}));
  flip_bit(newest(".sst"), 1);
  const RepairReport report = repair(data);
  EXPECT_THAT(report.losses, ElementsAre(is_loss({"guilford", "main"}, 1, 0)));
  EXPECT_EQ(report.saved.events, 301);
  EXPECT_THAT(report.games, testing::UnorderedElementsAre("camden", "cowpens"));
}

TEST_F(MaintenanceTest, ARepairKeepsTheLatestOfEachShelfItemAcrossManyTables) {
  {
    const auto journal = open_tuned(data, {.sync = false, .write_buffer_bytes = 64 << 10});
    journal->shelve({{"invitation", "open"}, {"title", "draft"}});
    play(*journal);
    write_rolls(*journal, kOther, 1101, 1600);
  }
  Journal::open(data)->shelve({{"invitation", std::nullopt}, {"title", "final"}});
  fs::remove(data + "/db/CURRENT");

  EXPECT_THAT(repair(data).losses, IsEmpty());
  const auto journal = Journal::open(data);
  EXPECT_EQ(journal->shelved("invitation"), std::nullopt);
  EXPECT_EQ(journal->shelved("title"), "final");
}

// Wherever the damage falls, either all is served or the check fails; and a repair accounts for
// every event.
TEST_F(MaintenanceTest, DamageAnywhereIsHarmlessOrFoundAndAccountedFor) {
  play_and_crash();
  fs::rename(data, scratch / "crashed");
  play_and_shut_down();
  fs::rename(data, scratch / "closed");
  Payloads forked = rolls(1, 200);
  forked.emplace_back("ruling");
  const std::vector<std::pair<BranchKey, Payloads>> played{
      {kMain, rolls(1, 200)}, {kFork, forked}, {kOther, rolls(1001, 1100)}};

  const char* seeds = std::getenv("ADJUTANT_DAMAGE_SEEDS");
  for (int seed = 0; seed < (seeds == nullptr ? 6 : std::stoi(seeds)); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    const std::string kind = Payloads{".log", ".sst", "MANIFEST"}[seed % 3];
    fs::remove_all(data);
    fs::copy(scratch / (kind == ".log" ? "crashed" : "closed"), data, fs::copy_options::recursive);
    const std::size_t offset = random() % fs::file_size(newest(kind));
    seed % 2 == 0 ? flip_bit(newest(kind), offset) : fs::resize_file(newest(kind), offset);

    const std::vector<Loss> losses = repair(data).losses;
    EXPECT_THAT(check(data).problems, IsEmpty());
    const auto journal = Journal::open(data);
    for (auto [key, expected] : played) {
      for (const Loss& loss : losses) {
        if (loss.key == key) expected.resize(loss.saved);
      }
      if (!expected.empty()) {
        EXPECT_EQ(payloads_of(*journal, key), expected);
      }
    }
  }
}

TEST_F(MaintenanceTest, AnEventRewrittenThroughTheDatabaseIsNamed) {
  play_and_shut_down();
  {
    const Directory directory(data);
    rocksdb::DB* opened = nullptr;
    ASSERT_TRUE(rocksdb::DB::Open(database_options(directory, {}), data + "/db", &opened).ok());
    const std::unique_ptr<rocksdb::DB> db(opened);
    std::string event;
    ASSERT_TRUE(db->Get({}, event_key(kOther, 33), &event).ok());
    ASSERT_TRUE(db->Put({}, event_key(kOther, 33), event + "6").ok());
    ASSERT_TRUE(db->CompactRange({}, nullptr, nullptr).ok());  // leaves no trace of the original
  }
  EXPECT_THAT(check(data).problems, ElementsAre(HasSubstr("event 33 of")));
  EXPECT_THAT(repair(data).losses, ElementsAre(is_loss(kOther, 100, 32)));
}

TEST_F(MaintenanceTest, AMissingFileIsNeverTakenForAFirstStart) {
  play_and_shut_down();
  for (const char* name : {"format", "signing.key", "checkpoints", "db/CURRENT"}) {
    fs::remove(data + "/" + name);
    EXPECT_EQ(opening().kind, Kind::damaged) << name;
    EXPECT_EQ(repair(data).saved.events, 301) << name;
  }
  fs::remove_all(data + "/db");
  EXPECT_EQ(opening().kind, Kind::damaged);
  EXPECT_EQ(repair(data).losses.size(), 3);
}

TEST_F(MaintenanceTest, AnInterruptedRepairIsFinishedByTheNext) {
  play_and_shut_down();
  fs::create_directory(data + "/repaired");
  fs::rename(data + "/db", data + "/repaired/db");
  EXPECT_THAT(opening().message, HasSubstr("interrupted"));
  EXPECT_EQ(repair(data).saved.events, 301);
  EXPECT_EQ(opening().kind, std::nullopt);
}

TEST_F(MaintenanceTest, BackUpRestoreAppendBackUpAndRestoreAgain) {
  const auto original = open_tuned(data, {.sync = false});
  play(*original);
  write_file(data + "/owner.token", "secret");
  EXPECT_EQ(back_up(data, scratch / "backup-1").events, 301);
  restore(scratch / "backup-1", scratch / "second");

  const auto second = Journal::open(scratch / "second");
  write_rolls(*second, kMain, 201, 210);
  back_up(scratch / "second", scratch / "backup-2");
  EXPECT_EQ(restore(scratch / "backup-2", scratch / "third").events, 311);

  const auto third = Journal::open(scratch / "third");
  EXPECT_EQ(payloads_of(*third, kMain), rolls(1, 210));
  EXPECT_EQ(third->proofs().checkpoint(kFork, 201), original->proofs().checkpoint(kFork, 201));
  EXPECT_EQ(third->shelved("game/camden"), "");
  EXPECT_NE(third->recall(kMain.game, "210", ""), std::nullopt);
  EXPECT_EQ(contents(scratch / "third/owner.token"), "secret");
}

TEST_F(MaintenanceTest, ABackupUnderLoadHoldsAllThatWasAcknowledgedBeforeIt) {
  // The small buffer has tables made and deleted while the copies are taken.
  const auto journal =
      open_tuned(data, {.write_buffer_bytes = 64 << 10, .checkpoint_interval = 1ms});
  journal->create(kMain, {});
  const Batch bulky{.entries = {{}, {}}, .shelf = {{"bulk", std::string(8000, '.')}}};
  std::atomic<int> allowance = 0;
  const std::jthread scribe([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (allowance-- > 0) journal->append(kMain, bulky);
      std::this_thread::sleep_for(100us);
    }
  });
  for (int i = 0; i < 5; ++i) {
    const Position before = journal->head(kMain);
    allowance = 100;
    const Position acknowledged = journal->wait(kMain, before + 20, 1h);
    const Totals copied = back_up(data, scratch / std::to_string(i));
    EXPECT_GE(copied.events, acknowledged);
    EXPECT_EQ(copied.events % 2, 0);
  }
}

TEST_F(MaintenanceTest, ARestoreNeverOverwritesAndRefusesADamagedBackup) {
  play_and_shut_down();
  back_up(data, scratch / "backup");
  EXPECT_EQ(refusal([&] { restore(scratch / "backup", data); }).kind, Kind::exists);
  flip_bit_in_roll(".sst", 5);
  EXPECT_EQ(refusal([&] { restore(data, scratch / "restored"); }).kind, Kind::damaged);
  EXPECT_TRUE(fs::is_empty(scratch / "restored"));
}

}  // namespace
}  // namespace adjutant::journal
