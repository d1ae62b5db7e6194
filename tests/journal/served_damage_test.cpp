// Damage that a running journal meets.
#include <rocksdb/db.h>
#include <rocksdb/version.h>

#include <algorithm>
#include <thread>

#include "journal/maintenance.h"
#include "journal/maintenance_fixture.h"
#include "journal/store/store.h"

namespace adjutant::journal {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using ServedDamage = MaintenanceTest;

TEST_F(ServedDamage, ACompactionThatMeetsItStopsNoWriteAndIsReported) {
  play_and_shut_down();
  flip_bit_in_roll(".sst", 150);
  const std::string table = "db/" + fs::path(newest(".sst")).filename().string();
  const BranchKey tonight{"tonight", "main"};
  unsigned last = 2000;
  for (int start = 0; start < 2; ++start) {
    // The small buffer soon makes enough tables for a compaction.
    const auto journal = open_tuned(data, {.sync = false, .write_buffer_bytes = 64 << 10});
    if (start == 0) journal->create(tonight, {});
    const auto write_more = [&](unsigned count) {
      write_rolls(*journal, tonight, last + 1, last + count);
      last += count;
    };
    if (start == 0) write_more(800);
    while (journal->storage().health().damage.empty()) std::this_thread::yield();
    write_more(400);

    const Health health = journal->storage().health();
    EXPECT_EQ(health.refusal, "");
    EXPECT_THAT(health.damage, HasSubstr(table));
    EXPECT_EQ(health.command, "adjutant repair --data " + data);
    EXPECT_THAT(refusal([&] { payloads_of(*journal, kMain); }).message,
                AllOf(HasSubstr("cowpens"), HasSubstr(table), HasSubstr(health.command)));
  }
  repair(data);
  const auto journal = Journal::open(data);
  EXPECT_EQ(journal->storage().health(), Health{});
  EXPECT_EQ(payloads_of(*journal, tonight), rolls(2001, last));
}

TEST_F(ServedDamage, TheCommandThatItGivesSurvivesAShell) {
  data = scratch / "Ann's club";
  play_and_shut_down();
  flip_bit_in_roll(".sst", 150);
  EXPECT_THAT(refusal([&] { payloads_of(*Journal::open(data), kMain); }).message,
              testing::EndsWith("--data '" + scratch / R"(Ann'\''s club')"));
}

// RocksDB 7.8.3 passes from one table of a level to the next without looking at the status.
TEST_F(ServedDamage, AScanNeverEndsEarlyAtATableWhoseFirstBlockIsDamaged) {
  constexpr unsigned kGames = 600;
  for (unsigned half = 0; half < 2; ++half) {
    const auto journal = open_tuned(data, {.sync = false});
    for (unsigned n = half; n < kGames; n += 2) {
      journal->shelve({{"game/" + std::to_string(1000 + n), roll(n)}});
    }
  }
  const Directory directory(data);
  rocksdb::Options options = database_options(directory, {});
  options.target_file_size_base = 64 << 10;
  const auto open_bare = [&] {
    rocksdb::DB* opened = nullptr;
    require(rocksdb::DB::Open(options, data + "/db", &opened), "open it");
    return std::unique_ptr<rocksdb::DB>(opened);
  };
  std::vector<rocksdb::LiveFileMetaData> tables;
  {
    const auto db = open_bare();
    ASSERT_TRUE(db->CompactRange({}, nullptr, nullptr).ok());
    db->GetLiveFilesMetaData(&tables);
  }
  ASSERT_GE(tables.size(), 3);
  std::sort(tables.begin(), tables.end(),
            [](const auto& a, const auto& b) { return a.smallestkey < b.smallestkey; });
  flip_bit(data + "/db" + tables[1].name, 100);

  if (ROCKSDB_MAJOR == 7 && ROCKSDB_MINOR == 8) {
    const auto db = open_bare();
    const std::unique_ptr<rocksdb::Iterator> unguarded(db->NewIterator({}));
    unsigned seen = 0;
    for (unguarded->Seek(shelf_key("game/")); unguarded->Valid(); unguarded->Next()) ++seen;
    EXPECT_TRUE(unguarded->status().ok());
    EXPECT_LT(seen, kGames);
  }
  const Refusal listing =
      refusal([&] { Journal::open(data)->browse("game/", "", [](auto, auto) { return true; }); });
  EXPECT_EQ(listing.kind, Kind::damaged);
  EXPECT_THAT(listing.message, HasSubstr(tables[1].name));
}

}  // namespace
}  // namespace adjutant::journal
