// Writes that are too large to be gathered in memory, and go to the database as table files.
#include <filesystem>

#include "journal/faulty_disk.h"
#include "journal/fixture.h"
#include "journal/maintenance.h"
#include "journal/store/tuning.h"

namespace adjutant::journal {
namespace {

constexpr Position kLongWriteEvents = 50;

// 100 KB each, so that a long write is 5 MB.
std::string long_payload(Position index) {
  return std::to_string(index) + std::string(100'000, '.');
}

Batch long_batch(const std::function<void(Position)>& before_each = [](Position) {}) {
  Batch batch = batch_of({"last"});
  batch.idempotency = {.key = "long", .reply = "done"};
  batch.shelf = {{"title", "Long"}};
  batch.club_entries = {{"all", "owner", "a chart cell"}};
  batch.earlier = {kLongWriteEvents, [before_each](const EventStream::Visit& visit) {
                     for (Position i = 0; i < kLongWriteEvents; ++i) {
                       before_each(i);
                       visit({.audience = "all", .author = "scribe", .payload = long_payload(i)});
                     }
                   }};
  return batch;
}

// Fails the test unless all of the long batch follows the first event, or none of it.
bool has_long_batch(const Journal& journal) {
  const bool there = journal.head(kMain) > 1;
  Payloads expected{"first"};
  for (Position i = 0; there && i < kLongWriteEvents; ++i) expected.push_back(long_payload(i));
  if (there) expected.emplace_back("last");
  EXPECT_TRUE(payloads_of(journal, kMain) == expected);
  EXPECT_EQ(journal.shelved("title").has_value(), there);
  EXPECT_EQ(journal.recall(kMain.game, "long", "").has_value(), there);
  EXPECT_EQ(refusal([&] { (void)journal.head(kClubLog); }).kind != Kind::not_found, there);
  return there;
}

class LongWrite : public testing::Test {
 protected:
  [[nodiscard]] bool leaves_files() const {
    return std::filesystem::exists(data + "/importing") &&
           !std::filesystem::is_empty(data + "/importing");
  }

  Scratch scratch;
  std::string data = scratch / "data";
};

TEST_F(LongWrite, IsStoredWholeAndCanBeCheckedCopiedAndAddedTo) {
  auto journal = Journal::open(data);
  journal->create(kMain, batch_of({"first"}));
  bool used_files = false;
  journal->append(kMain, long_batch([&](Position) { used_files = leaves_files(); }));
  EXPECT_TRUE(used_files);
  EXPECT_FALSE(leaves_files());
  EXPECT_TRUE(has_long_batch(*journal));

  journal.reset();
  EXPECT_EQ(check(data).problems, Payloads{});
  EXPECT_EQ(back_up(data, scratch / "backup").events, kLongWriteEvents + 2);
  EXPECT_EQ(Journal::open(data)->append(kMain, batch_of({"next"})).head, kLongWriteEvents + 3);
}

TEST_F(LongWrite, IsSavedByARepair) {
  auto journal = Journal::open(data);
  journal->create(kMain, batch_of({"first"}));
  journal->append(kMain, long_batch());
  journal.reset();
  std::filesystem::remove(data + "/db/CURRENT");
  EXPECT_TRUE(repair(data).losses.empty());
  EXPECT_TRUE(has_long_batch(*Journal::open(data)));
}

TEST_F(LongWrite, ThatIsGivenUpLeavesNothing) {
  const auto journal = Journal::open(data);
  journal->create(kMain, batch_of({"first"}));
  const auto give_up = [](Position index) {
    if (index == kLongWriteEvents - 1) throw std::runtime_error("given up");
  };
  EXPECT_THROW(journal->append(kMain, long_batch(give_up)), std::runtime_error);
  EXPECT_FALSE(leaves_files());
  EXPECT_FALSE(has_long_batch(*journal));
  EXPECT_EQ(journal->append(kMain, batch_of({"next"})).head, 2);
}

TEST_F(LongWrite, IsWholeOrAbsentWhereverThePowerIsCut) {
  int cut_short = 0;
  for (unsigned operations = 0;; operations += 3) {
    SCOPED_TRACE(operations);
    data = scratch / ("cut-" + std::to_string(operations));
    const auto disk = std::make_shared<FaultyDisk>(data, operations);
    auto journal = open_tuned(data, {.files = disk});
    journal->create(kMain, batch_of({"first"}));
    disk->arm(FaultyDisk::Fault::power_cut, operations);
    const bool acknowledged = !refusal([&] { journal->append(kMain, long_batch()); }).kind;
    disk->arm(FaultyDisk::Fault::power_cut, 0);
    journal.reset();
    disk->reboot(false);

    EXPECT_EQ(check(data).problems, Payloads{});
    const bool there = has_long_batch(*Journal::open(data));
    EXPECT_FALSE(leaves_files());
    if (acknowledged) {
      EXPECT_TRUE(there);
      break;
    }
    ++cut_short;
  }
  EXPECT_GT(cut_short, 5);
}

}  // namespace
}  // namespace adjutant::journal
