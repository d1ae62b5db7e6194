// The backups that a running journal keeps, and repairs that draw on them.
#include <zip.h>

#include <atomic>
#include <thread>

#include "journal/attachments.h"
#include "journal/maintenance.h"
#include "journal/maintenance_fixture.h"
#include "journal/proofs.h"

namespace adjutant::journal {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Rolling : public MaintenanceTest {
 public:
  Rolling() {
    start();
    play(*journal);
    for (const unsigned number : {9001, 9002}) journal->attachments().add(kMain.game, roll(number));
    journal->record({{.author = "Ann", .payload = roll(8001)}}, {{"person/ann", "member"}});
    start();  // which leaves all that in one table
  }

  void start() {
    journal.reset();
    journal = open_tuned(data, {.sync = false});
  }
  void watch(const BackupPolicy& policy) const {
    journal->storage().watch(policy, [](bool, const std::string&) {});
  }
  // Gives its path.
  [[nodiscard]] std::string make() const {
    const std::string name = journal->storage().back_up({}).name;
    return journal->storage().report().policy.folder + "/" + name;
  }
  [[nodiscard]] Refusal making() const {
    return refusal([&] { static_cast<void>(make()); });
  }
  // Newest first.
  [[nodiscard]] std::vector<std::string> kept() const {
    const StorageReport report = journal->storage().report();
    std::vector<std::string> paths;
    for (const BackupInfo& one : report.backups)
      paths.push_back(report.policy.folder + "/" + one.name);
    return paths;
  }
  [[nodiscard]] std::string photo(unsigned number) const {
    return data + "/" + Attachments::folder_of(kMain.game) + "/" + hash(number);
  }
  static std::string hash(unsigned number) { return Attachments::hash_of(roll(number)); }

  RepairReport repaired(const std::string& backup = "") {
    journal.reset();
    RepairReport report = repair(data, backup);
    EXPECT_THAT(check(data).problems, IsEmpty());
    start();
    return report;
  }

  std::unique_ptr<Journal> journal;
};

TEST_F(Rolling, ABackupIsOnePrivateFileThatRestoresEverything) {
  const std::string file = make();
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const BackupReader reader = journal->storage().read_backup(fs::path(file).filename());
  fs::remove(file);  // a download outlasts its backup
  std::string bytes;
  for (std::string piece = reader.next(); !piece.empty(); piece = reader.next()) bytes += piece;
  EXPECT_EQ(bytes.size(), reader.bytes);

  EXPECT_EQ(restore(scratch.write("download.zip", bytes), scratch / "restored"),
            (Totals{.games = 2, .branches = 3, .events = 301, .club_events = 1}));
  const auto restored = Journal::open(scratch / "restored");
  EXPECT_EQ(restored->attachments().read(kMain.game, hash(9001)), roll(9001));
  EXPECT_EQ(restored->proofs().checkpoint(kFork, 201), journal->proofs().checkpoint(kFork, 201));
  EXPECT_EQ(refusal([&] { (void)journal->storage().read_backup("../signing.key"); }).kind,
            Kind::not_found);
}

TEST_F(Rolling, AFileThatIsCutAlteredOrNoBackupRestoresNothing) {
  const std::string whole = contents(make());
  std::string altered = whole;
  altered.at(whole.find(roll(9001))) ^= 1;

  zip_t* zip = zip_open((scratch / "climbing.zip").c_str(), ZIP_CREATE, nullptr);
  for (const char* name : {"../outside", "format"}) {
    zip_file_add(zip, name, zip_source_buffer(zip, "x", 1, 0), 0);
  }
  ASSERT_EQ(zip_close(zip), 0);

  for (const std::string& bytes : {whole.substr(0, whole.size() / 2), altered, std::string("notes"),
                                   contents(scratch / "climbing.zip")}) {
    EXPECT_EQ(refusal([&] { restore(scratch.write("bad.zip", bytes), scratch / "new"); }).kind,
              Kind::damaged);
    EXPECT_TRUE(fs::is_empty(scratch / "new"));
  }
  EXPECT_FALSE(fs::exists(scratch / "outside"));
}

TEST_F(Rolling, TheyAreBoundedInNumberAndSizeAndLeaveRoom) {
  watch({.keep = 2});
  const std::vector<std::string> made{make(), make(), make()};
  EXPECT_THAT(kept(), ElementsAre(made[2], made[1]));

  const std::uint64_t size = fs::file_size(made[2]);
  start();
  watch({.max_bytes = size + size / 2});
  const std::string last = make();
  EXPECT_THAT(kept(), ElementsAre(last));

  for (const BackupPolicy& tight :
       {BackupPolicy{.max_bytes = size / 2}, BackupPolicy{.spare_bytes = std::uint64_t{1} << 60}}) {
    start();
    watch(tight);
    EXPECT_THAT(making().message, HasSubstr("MiB"));
    EXPECT_THAT(journal->storage().report().backup_failure, HasSubstr("MiB"));
    EXPECT_THAT(kept(), ElementsAre(last));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(data + "/backups"), {}), 1);
}

TEST_F(Rolling, TheLastGoodOneNeverGivesWayToDamage) {
  const std::string table = newest(".sst");
  const std::string good = make();
  const std::vector<std::function<void()>> accidents{
      [&] { flip_bit(photo(9001), 5); }, [&] { fs::remove(photo(9002)); },
      [&] { flip_bit(table, contents(table).find(roll(150).substr(0, 12))); }};
  for (const auto& accident : accidents) {
    watch({.keep = 1});
    accident();
    EXPECT_EQ(making().kind, Kind::damaged);
    EXPECT_THAT(kept(), ElementsAre(good));
    EXPECT_NE(journal->storage().health().damage, "");

    EXPECT_EQ(repaired().backup, good);
    EXPECT_EQ(contents(photo(9001)) + contents(photo(9002)), roll(9001) + roll(9002));
    EXPECT_EQ(payloads_of(*journal, kMain), rolls(1, 200));
  }
}

TEST_F(Rolling, AWriterIsAnsweredAtEveryStepOfOneAndItCanBeStoppedAtAny) {
  int steps = 0;
  journal->storage().back_up([&] {
    std::jthread([&] { journal->append(kOther, batch_of({"a"})); }).join();
    return ++steps < 0;
  });
  const std::vector<std::string> before = kept();
  for (const int stop : {1, steps / 2, steps - 1}) {
    int step = 0;
    EXPECT_EQ(refusal([&] { journal->storage().back_up([&] { return ++step >= stop; }); }).kind,
              Kind::storage);
    EXPECT_EQ(kept(), before);
    EXPECT_EQ(std::distance(fs::directory_iterator(data + "/backups"), {}), 1);
  }
}

TEST_F(Rolling, WhatIsPurgedOrErasedLeavesThemUnasked) {
  std::atomic<int> made = 0;
  static_cast<void>(make());
  journal->storage().watch({.period = std::chrono::hours(1)},
                           [&](bool, const std::string&) { ++made; });
  journal->attachments().erase(kMain.game, hash(9001));
  while (made < 1) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ASSERT_EQ(kept().size(), 1);
  EXPECT_THAT(contents(kept()[0]), Not(HasSubstr(roll(9001))));
  EXPECT_THAT(contents(kept()[0]), HasSubstr(roll(1050).substr(0, 12)));

  journal->erase_game(kOther.game, {}, {});
  while (made < 2) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ASSERT_EQ(kept().size(), 1);
  EXPECT_THAT(contents(kept()[0]), Not(HasSubstr(roll(1050).substr(0, 12))));
  journal.reset();
}

TEST_F(Rolling, ARepairFillsGapsFromOneAndKeepsWhatWasWrittenSince) {
  const std::string table = newest(".sst");
  watch({.folder = scratch / "stick"});
  const std::string older = make();
  const std::string damaged = make();
  flip_bit(damaged, contents(damaged).find(roll(9001)));
  write_rolls(*journal, kMain, 201, 220);
  journal->record({{.author = "Ann", .payload = roll(8002)}}, {{"person/ann", std::nullopt}});
  const std::string receipt = journal->proofs().checkpoint(kMain, 220);
  journal.reset();
  fs::remove(table);
  fs::remove(data + "/signing.key");

  const RepairReport report = repaired();
  EXPECT_EQ(report.backup, older);
  EXPECT_THAT(report.losses, IsEmpty());
  EXPECT_THAT(report.recovered, Contains(testing::FieldsAre(kMain, 200)));
  EXPECT_THAT(report.warnings, Not(Contains(HasSubstr("own hashes"))));
  EXPECT_EQ(payloads_of(*journal, kMain), rolls(1, 220));
  EXPECT_EQ(journal->proofs().checkpoint(kMain, 220), receipt);
  EXPECT_EQ(journal->head(kFork), 201);
  EXPECT_EQ(payloads_of(*journal, kClubLog), rolls(8001, 8002));
  EXPECT_EQ(journal->shelved("person/ann"), std::nullopt);
  EXPECT_EQ(journal->shelved("game/camden"), "");
  EXPECT_NE(journal->recall(kMain.game, "10", ""), std::nullopt);
}

TEST_F(Rolling, ARepairSaysWhatItCouldNotCheckAndWhatIsStillLost) {
  static_cast<void>(make());
  write_rolls(*journal, kMain, 201, 220);
  journal.reset();
  fs::remove_all(data + "/db");
  const RepairReport report = repaired();
  EXPECT_THAT(report.losses, ElementsAre(is_loss(kMain, 220, 200)));
  EXPECT_THAT(report.warnings,
              Contains(testing::AllOf(HasSubstr("cowpens"), HasSubstr("own hashes"))));
  EXPECT_EQ(payloads_of(*journal, kOther), rolls(1001, 1100));
}

TEST_F(Rolling, ARepairTakesNothingFromAnotherHistoryOrAnotherClub) {
  back_up(data, scratch / "twin");
  write_rolls(*Journal::open(scratch / "twin"), kMain, 501, 510);
  write_rolls(*journal, kMain, 201, 210);
  play(*Journal::open(scratch / "stranger"));
  journal.reset();
  fs::remove(newest(".sst"));

  EXPECT_THAT(refusal([&] { repair(data, scratch / "stranger"); }).message,
              HasSubstr("another club's"));
  EXPECT_FALSE(fs::exists(data + "/damaged-1"));
  const RepairReport report = repaired(scratch / "twin");
  EXPECT_THAT(report.warnings, Contains(HasSubstr("another history")));
  EXPECT_THAT(report.losses, ElementsAre(is_loss(kMain, 210, 200)));
}

TEST_F(Rolling, ARepairBringsBackNothingThatWasErased) {
  const std::string download = scratch.write("download.zip", contents(make()));
  const std::string old_table = contents(newest(".sst"));
  journal->attachments().erase(kMain.game, hash(9001));
  journal->erase_game(kOther.game, {}, {});
  journal.reset();
  // As if a crash had cut the purge's compaction short.
  write_file(data + "/db/000001.sst", old_table);
  fs::remove(data + "/checkpoints");
  fs::remove(photo(9002));

  const RepairReport report = repaired(download);
  EXPECT_THAT(report.games, ElementsAre("cowpens"));
  EXPECT_THAT(report.losses, IsEmpty());
  EXPECT_FALSE(fs::exists(photo(9001)));
  EXPECT_TRUE(fs::exists(photo(9002)));

  // A game that is stored again under the name is no longer the purged one.
  journal->create(kOther, batch_of(rolls(1001, 1002)));
  journal.reset();
  fs::remove(data + "/checkpoints");
  repaired(download);
  EXPECT_EQ(payloads_of(*journal, kOther), rolls(1001, 1002));
}

TEST_F(Rolling, WithNoBackupADamagedPhotoIsSetAside) {
  flip_bit(photo(9001), 5);
  const RepairReport report = repaired();
  EXPECT_THAT(report.warnings, ElementsAre(HasSubstr(hash(9001) + " is lost")));
  EXPECT_TRUE(fs::exists(report.set_aside + "/" + hash(9001)));
  EXPECT_FALSE(fs::exists(report.set_aside + "/db"));
}

}  // namespace
}  // namespace adjutant::journal
