// Scribes who write to one game at once share a sync, and each is still served as if alone.
#include <gmock/gmock.h>

#include <atomic>
#include <thread>
#include <utility>

#include "club/commands.h"
#include "journal/proofs.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "support/scratch.h"

namespace adjutant::club {

using namespace replay;
namespace {

using journal::Batch;
using journal::Written;

// A real journal whose appends are slow, so that writers gather, and whose shared ones can fail.
class SlowJournal final : public journal::Journal {
 public:
  explicit SlowJournal(const std::string& directory) : real_(open(directory)) {}

  std::vector<Written> append_all(const BranchKey& key,
                                  const std::vector<Batch>& batches) override {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (batches.size() > 1 && ++shared_ % 2 == 0 && failing_) {
      throw journal::Error(journal::Error::Kind::storage, "the disk is full");
    }
    if (std::exchange(failing_late_, false)) {
      on_disk_ = [=, this] { real_->append_all(key, batches); };
      throw journal::Error(journal::Error::Kind::storage, "the sync failed");
    }
    return real_->append_all(key, batches);
  }
  void recover() override {
    if (on_disk_) std::exchange(on_disk_, nullptr)();
  }
  // The next write fails, and turns out on recovery to have reached the disk.
  void fail_next_write_late() { failing_late_ = true; }
  void fail_every_other_shared_sync() { failing_ = true; }
  [[nodiscard]] int shared_syncs() const { return shared_; }

  Written create(const BranchKey& key, const Batch& batch) override {
    return real_->create(key, batch);
  }
  Written append(const BranchKey& key, const Batch& batch) override {
    return real_->append(key, batch);
  }
  Written fork(const BranchKey& parent, Position shared, const std::string& name,
               const Batch& batch) override {
    return real_->fork(parent, shared, name, batch);
  }
  void import_game(const journal::GameImport& game) override { real_->import_game(game); }
  std::optional<std::string> recall(const std::string& game, const std::string& key,
                                    std::string_view request) const override {
    return real_->recall(game, key, request);
  }
  void scan(const BranchKey& key, Position after, Position upto,
            const std::function<bool(const journal::Record&)>& visit) const override {
    real_->scan(key, after, upto, visit);
  }
  Position head(const BranchKey& key) const override { return real_->head(key); }
  std::vector<journal::BranchInfo> branches(const std::string& game) const override {
    return real_->branches(game);
  }
  const journal::Proofs& proofs() const override { return real_->proofs(); }
  journal::Attachments& attachments() override { return real_->attachments(); }
  journal::Storage& storage() override { return real_->storage(); }
  Position wait(const BranchKey& key, Position after,
                std::chrono::milliseconds timeout) const override {
    return real_->wait(key, after, timeout);
  }
  void stop_waiting() override { real_->stop_waiting(); }
  void record(const std::vector<journal::Entry>& entries,
              const std::vector<journal::ShelfItem>& items) override {
    real_->record(entries, items);
  }
  void erase_game(const std::string& game, const std::vector<journal::Entry>& entries,
                  const std::vector<journal::ShelfItem>& items) override {
    real_->erase_game(game, entries, items);
  }
  std::optional<std::string> shelved(const std::string& key) const override {
    return real_->shelved(key);
  }
  void browse(const std::string& prefix, const std::string& after,
              const std::function<bool(std::string_view, std::string_view)>& visit) const override {
    real_->browse(prefix, after, visit);
  }

 private:
  std::unique_ptr<Journal> real_;
  std::atomic<int> shared_ = 0;
  bool failing_ = false;
  bool failing_late_ = false;
  std::function<void()> on_disk_;
};

class ConcurrentWrites : public testing::Test {
 protected:
  static constexpr int kScribes = 6;
  static constexpr int kFigures = 10'000;

  // Each scribe goes on, a round at a time, until enough syncs have been shared to prove something.
  // Gives the number of rounds.
  int scribes(const std::function<void(int scribe, int round)>& write) {
    int round = 0;
    for (; journal_.shared_syncs() < 8 && round < 1'000; ++round) {
      std::vector<std::jthread> threads;
      threads.reserve(kScribes);
      for (int scribe = 0; scribe < kScribes; ++scribe) threads.emplace_back(write, scribe, round);
    }
    EXPECT_GE(journal_.shared_syncs(), 8);
    return round;
  }

  Receipt act(const std::string& notation, const Request& request = {kOwner}) {
    return enter(club_, key_, notation, request);
  }

  // As a server that has just started would find it.
  HistoryPtr stored() { return Club(journal_).history(key_, Reader::umpire()); }
  static int lost(const History& line) { return kFigures - line.battle().units.front().figures; }
  SlowJournal& journal() { return journal_; }
  Club& club() { return club_; }
  const BranchKey& key() const { return key_; }

 private:
  test_support::Scratch scratch_;
  SlowJournal journal_{scratch_ / "data"};
  Club club_{journal_};
  BranchKey key_ = club_
                       .open_game(read_battle_file("game system=free-play\nside id=red\n"
                                                   "unit id=horde side=red figures=10000"),
                                  {kOwner})
                       .branch;
};

TEST_F(ConcurrentWrites, EachGetsItsOwnLineAndReceiptAndARefusalHarmsNobody) {
  const int rounds = scribes([&](int scribe, int) {
    if (scribe == 0) {
      EXPECT_THROW(act("adjust unit=nobody losses=1"), rules::Error);
      return;
    }
    const std::string name = "scribe " + std::to_string(scribe);
    const Receipt receipt = act("adjust unit=horde losses=1", {Membership::owner(name)});
    EXPECT_EQ(receipt.history->newest(), receipt.action);
    EXPECT_EQ(lost(*receipt.history), receipt.action.number - 2);
    EXPECT_EQ(stored()->load(receipt.action).author, name);
    EXPECT_EQ(stored()->load(receipt.action).time, receipt.history->load(receipt.action).time);
    EXPECT_EQ(receipt.written.value().root,
              journal().proofs().root(receipt.branch, receipt.history->head()));
  });
  EXPECT_EQ(lost(*stored()), rounds * (kScribes - 1));
}

TEST_F(ConcurrentWrites, ARetryThatOvertakesItsRequestIsStoredOnce) {
  const int rounds = scribes([&](int scribe, int round) {
    const std::string key = std::to_string(round) + "-" + std::to_string(scribe % 3);
    act("adjust unit=horde losses=1",
        {.caller = kOwner, .idempotency_key = key, .fingerprint = "same"});
  });
  EXPECT_EQ(lost(*stored()), rounds * 3);
}

TEST_F(ConcurrentWrites, TheGamesSummaryKeepsUpWithTurnsAmongThem) {
  std::string game;
  const int rounds = scribes([&](int scribe, int) {
    const Receipt receipt = act(scribe % 3 == 0 ? "turn" : "note text=between");
    if (scribe == 0) game = receipt.branch.game;
  });
  EXPECT_EQ(club().metadata().game(game).turn, rounds * 2);
}

TEST_F(ConcurrentWrites, AFailedSyncFailsAllWhoSharedItAndNobodyElse) {
  journal().fail_every_other_shared_sync();
  std::atomic<int> acknowledged = 0;
  const int rounds = scribes([&](int, int) {
    try {
      act("adjust unit=horde losses=1");
      ++acknowledged;
    } catch (const journal::Error& error) {
      EXPECT_STREQ(error.what(), "the disk is full");
    }
  });
  EXPECT_LT(acknowledged, rounds * kScribes);
  EXPECT_EQ(lost(*stored()), acknowledged);
  EXPECT_EQ(lost(*act("adjust unit=horde losses=1").history), acknowledged + 1);
}

TEST_F(ConcurrentWrites, AFailedWriteThatReachedTheDiskIsBuiltOn) {
  journal().fail_next_write_late();
  EXPECT_THROW(act("adjust unit=horde losses=3"), journal::Error);
  const Receipt next = act("adjust unit=horde losses=2");
  EXPECT_EQ(lost(*next.history), 3 + 2);
}

TEST_F(ConcurrentWrites, UndoingATurnThatFailedButReachedTheDiskPutsTheSummaryBack) {
  const ActionId failed = act("turn").action.next();
  journal().fail_next_write_late();
  EXPECT_THROW(act("turn"), journal::Error);
  club().apply(key(), {kOwner}, command::Retract{failed});
  EXPECT_EQ(club().metadata().game(key().game).turn, 1);
}

TEST_F(ConcurrentWrites, NamingABranchKeepsTheTurnOfAFailedWriteThatReachedTheDisk) {
  journal().fail_next_write_late();
  EXPECT_THROW(act("turn"), journal::Error);
  club().apply(key(), {kOwner}, UpdateBranch{.title = "As played"});
  EXPECT_EQ(club().metadata().game(key().game).turn, 1);
}

}  // namespace
}  // namespace adjutant::club
