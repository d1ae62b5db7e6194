// The promises of journal.h, by example and against an in-memory model.
#include <gmock/gmock.h>

#include <atomic>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "journal/fixture.h"
#include "journal/store/staging.h"
#include "journal/store/tuning.h"

namespace adjutant::journal {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class JournalTest : public testing::Test {
 public:
  void reopen(const Tuning& tuning = {}) {
    journal.reset();
    journal = open_tuned(data, tuning);
  }

  Scratch scratch;
  std::string data = scratch / "club/data";
  std::unique_ptr<Journal> journal = Journal::open(data);
};

Batch keyed(const std::string& key, const std::string& payload) {
  Batch batch = batch_of({payload});
  batch.idempotency = {.key = key, .request = "request " + payload, .reply = "reply " + payload};
  return batch;
}

void run_together(int threads, const std::function<void(int)>& work) {
  std::vector<std::jthread> running;
  running.reserve(threads);
  for (int i = 0; i < threads; ++i) running.emplace_back(work, i);
}

TEST_F(JournalTest, AnEventComesBackAsWrittenAfterARestart) {
  const std::string payload("\0\xFF volley", 9);
  const Written written = journal->create(kMain, {.entries = {{"side:blue", "Zoë", payload}}});
  reopen();

  int seen = 0;
  journal->scan(kMain, 0, kEnd, [&](const Record& record) {
    EXPECT_EQ(record.position, 1);
    EXPECT_EQ(record.time, written.time);
    EXPECT_EQ(record.audience, "side:blue");
    EXPECT_EQ(record.author, "Zoë");
    EXPECT_EQ(record.payload, payload);
    return ++seen > 0;
  });
  EXPECT_EQ(seen, 1);
}

TEST_F(JournalTest, EveryEventHasItsOwnSalt) {
  journal->create(kMain, batch_of({"a", "a"}));
  journal->append(kMain, batch_of({"a"}));
  std::set<Salt> salts;
  journal->scan(kMain, 0, kEnd, [&](const Record& record) {
    salts.insert(record.salt);
    return true;
  });
  EXPECT_EQ(salts.size(), 3);
}

TEST_F(JournalTest, AScanStopsWhenToldEvenInSharedHistory) {
  journal->create(kMain, batch_of({"a", "b"}));
  journal->fork(kMain, 2, "what-if", batch_of({"c"}));
  int seen = 0;
  journal->scan({kMain.game, "what-if"}, 0, kEnd, [&](const Record&) { return ++seen < 2; });
  EXPECT_EQ(seen, 2);
}

TEST_F(JournalTest, ARefusedBatchLeavesNothingBehind) {
  journal->create(kMain, batch_of({"a"}));
  Batch batch = keyed("k", "b");
  batch.shelf = {{"title", "Cowpens"}};
  batch.expected_head = 0;

  EXPECT_EQ(refusal([&] { journal->append(kMain, batch); }).kind, Kind::head_moved);
  EXPECT_EQ(journal->head(kMain), 1);
  EXPECT_EQ(journal->shelved("title"), std::nullopt);
  EXPECT_EQ(journal->recall(kMain.game, "k", "request b"), std::nullopt);
}

TEST_F(JournalTest, BatchesAppendedTogetherAreAllStoredOrNone) {
  journal->create(kMain, batch_of({"a"}));
  Batch stale = keyed("k2", "c");
  stale.expected_head = 1;
  const auto append_after_b = [&](const Batch& second) {
    return journal->append_all(kMain, {keyed("k1", "b"), second});
  };
  EXPECT_EQ(refusal([&] { append_after_b(stale); }).kind, Kind::head_moved);
  EXPECT_EQ(refusal([&] { append_after_b(keyed("k1", "c")); }).kind, Kind::key_reused);
  EXPECT_EQ(journal->head(kMain), 1);

  const std::vector<Written> written = append_after_b(keyed("k2", "c"));
  reopen();
  ASSERT_EQ(written.size(), 2);
  EXPECT_EQ(written[0].head, 2);
  EXPECT_EQ(written[1].head, 3);
  EXPECT_EQ(payloads_of(*journal, kMain), (Payloads{"a", "b", "c"}));
  EXPECT_EQ(journal->recall(kMain.game, "k1", "request b"), "reply b");
  EXPECT_EQ(journal->recall(kMain.game, "k2", "request c"), "reply c");
}

TEST_F(JournalTest, AnIdempotencyKeyIsPermanentAndScopedToItsGame) {
  journal->create(kMain, keyed("k", "opened"));
  journal->create({"camden", "main"}, {});
  Batch volley = keyed("k", "volley");
  volley.expected_head = 1;
  journal->append(kMain, volley);
  reopen();

  EXPECT_EQ(journal->recall("", "k", "request opened"), "reply opened");
  EXPECT_EQ(journal->recall(kMain.game, "k", "request volley"), "reply volley");
  EXPECT_EQ(journal->recall("camden", "k", "request volley"), std::nullopt);
  EXPECT_EQ(refusal([&] { (void)journal->recall(kMain.game, "k", "x"); }).kind, Kind::key_reused);
  EXPECT_EQ(refusal([&] { journal->append(kMain, volley); }).kind, Kind::key_reused);
  EXPECT_EQ(refusal([&] { journal->create({"new", "main"}, volley); }).kind, Kind::key_reused);
}

TEST_F(JournalTest, OfRacingRetriesOnlyOneIsStored) {
  std::atomic<int> stored = 0;
  run_together(8, [&](int i) {
    const BranchKey key{"game-" + std::to_string(i), "main"};
    if (!refusal([&] { journal->create(key, keyed("k", "opened")); }).kind) ++stored;
  });
  EXPECT_EQ(stored, 1);
}

TEST_F(JournalTest, TheShelfIsBrowsedByPrefixInOrder) {
  journal->shelve({{"game/b", "2"}, {"game/a", "1"}, {"game/\xFF", ""}, {"game0", "x"}});
  journal->shelve({{"game/c", "3"}, {"game/b", std::nullopt}, {"fame", "x"}});
  const auto browse = [&](const std::string& prefix, const std::string& after) {
    Payloads items;
    journal->browse(prefix, after, [&](std::string_view key, std::string_view value) {
      items.push_back(std::string(key) + "=" + std::string(value));
      return true;
    });
    return items;
  };
  EXPECT_THAT(browse("game/", ""), ElementsAre("game/a=1", "game/c=3", "game/\xFF="));
  EXPECT_THAT(browse("game/", "game/a"), ElementsAre("game/c=3", "game/\xFF="));
  EXPECT_THAT(browse("game/\xFF", ""), ElementsAre("game/\xFF="));
  EXPECT_THAT(browse("game/", "h"), ElementsAre());
  EXPECT_EQ(browse("", "").size(), 5);
}

TEST_F(JournalTest, AGameHoldsAThousandBranches) {
  reopen({.sync = false});
  journal->create(kMain, batch_of({"a"}));
  for (int i = 1; i < 1000; ++i) journal->fork(kMain, 1, std::to_string(i), {});
  EXPECT_EQ(refusal([&] { journal->fork(kMain, 1, "more", {}); }).kind, Kind::over_limit);
  EXPECT_EQ(journal->branches(kMain.game).size(), 1000);
}

TEST(Limits, ABranchHoldsTenMillionEvents) {
  const auto any_node = [](Position, int) { return Hash{}; };
  Tip tip{.branch = {.key = kMain}, .tree = merkle::Frontier(any_node, 9'999'999)};
  Changes changes;
  const auto add = [&](const Payloads& payloads) {
    return refusal([&] { stage_entries(tip, batch_of(payloads), changes); }).kind;
  };
  EXPECT_EQ(add({"a", "b"}), Kind::over_limit);
  EXPECT_EQ(add({"a"}), std::nullopt);
  EXPECT_EQ(add({"b"}), Kind::over_limit);
}

TEST_F(JournalTest, NamesOfTheWrongLengthAreRefused) {
  EXPECT_EQ(refusal([&] { journal->create({"", "main"}, {}); }).kind, Kind::over_limit);
  journal->create({std::string(255, 'g'), "main"}, {});
  journal->create(kMain, {});
  EXPECT_EQ(refusal([&] { journal->fork(kMain, 0, std::string(256, 'b'), {}); }).kind,
            Kind::over_limit);
  const Batch long_author{.entries = {{"all", std::string(65'536, 'a'), "x"}}};
  EXPECT_EQ(refusal([&] { journal->append(kMain, long_author); }).kind, Kind::over_limit);
}

TEST_F(JournalTest, ASecondOpeningIsRefused) {
  const Refusal second = refusal([&] { Journal::open(data); });
  EXPECT_EQ(second.kind, Kind::in_use);
  EXPECT_THAT(second.message, HasSubstr(data));
}

TEST_F(JournalTest, ANewerFormatIsRefusedNamingBothVersions) {
  journal.reset();
  write_file(data + "/format", "adjutant journal 7\n");
  const Refusal newer = refusal([&] { reopen(); });
  EXPECT_EQ(newer.kind, Kind::newer_format);
  EXPECT_THAT(newer.message, AllOf(HasSubstr("version 7"), HasSubstr("version 1")));
}

TEST_F(JournalTest, OnlyTheOwnerCanReadTheFiles) {
  namespace fs = std::filesystem;
  journal->create(kMain, batch_of({"a"}));
  reopen();
  for (const auto& entry : fs::recursive_directory_iterator(scratch / "club")) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
}

TEST_F(JournalTest, AWaitEndsAtItsTimeoutOrWhenStopped) {
  journal->create(kMain, batch_of({"a"}));
  EXPECT_EQ(journal->wait(kMain, 0, 1h), 1);
  EXPECT_EQ(journal->wait(kMain, 1, 1ms), 1);
  const std::jthread waiter([&] { EXPECT_EQ(journal->wait(kMain, 1, 1h), 1); });
  journal->stop_waiting();
}

// The whole journal, less the disk: a fork is simply a copy.
class Model {
 public:
  std::optional<Kind> create(const BranchKey& key, const Payloads& payloads) {
    if (games.contains(key.game)) return Kind::exists;
    games[key.game].push_back({.info = {.name = key.branch}, .events = payloads});
    return std::nullopt;
  }

  std::optional<Kind> append(const BranchKey& key, Position expected, const Payloads& payloads) {
    Line* line = find(key);
    if (line == nullptr) return Kind::not_found;
    if (line->events.size() != expected) return Kind::head_moved;
    line->events.insert(line->events.end(), payloads.begin(), payloads.end());
    return std::nullopt;
  }

  std::optional<Kind> fork(const BranchKey& parent, Position shared, const std::string& name,
                           const Payloads& payloads) {
    const Line* line = find(parent);
    if (line == nullptr || shared > line->events.size()) return Kind::not_found;
    if (find({parent.game, name}) != nullptr) return Kind::exists;
    Line copy{.info = {name, parent.branch, shared}, .events = line->events};
    copy.events.resize(shared);
    games[parent.game].push_back(copy);
    return append({parent.game, name}, shared, payloads);
  }

  Position head(const BranchKey& key) {
    return find(key) == nullptr ? 0 : find(key)->events.size();
  }

  struct Line {
    BranchInfo info;
    Payloads events;
  };
  std::map<std::string, std::vector<Line>> games;

 private:
  Line* find(const BranchKey& key) {
    if (!games.contains(key.game)) return nullptr;
    for (Line& line : games[key.game]) {
      if (line.info.name == key.branch) return &line;
    }
    return nullptr;
  }
};

void step_both(Journal& journal, Model& model, std::mt19937& random) {
  // Names that are prefixes of one another would show keys running together.
  const Payloads names{"a", "ab", "b", "a/b", std::string("a\0", 2), "\xFF"};
  const BranchKey key{names[random() % 3], names[random() % names.size()]};
  Payloads payloads(random() % 4);
  for (std::string& payload : payloads) payload = std::to_string(random());
  Batch batch = batch_of(payloads);

  const auto choice = random() % 10;
  if (choice == 0) {
    EXPECT_EQ(refusal([&] { journal.create(key, batch); }).kind, model.create(key, payloads));
  } else if (choice < 3) {
    const Position shared = random() % (model.head(key) + 2);
    const std::string& name = names[random() % names.size()];
    EXPECT_EQ(refusal([&] { journal.fork(key, shared, name, batch); }).kind,
              model.fork(key, shared, name, payloads));
  } else {
    batch.expected_head = model.head(key) + (choice == 3 ? 1 : 0);
    EXPECT_EQ(refusal([&] { journal.append(key, batch); }).kind,
              model.append(key, *batch.expected_head, payloads));
  }
}

void expect_same(const Journal& journal, const std::string& game, const BranchInfo& info,
                 const Model::Line& line, std::mt19937& random) {
  EXPECT_EQ(std::tie(info.name, info.parent, info.shared),
            std::tie(line.info.name, line.info.parent, line.info.shared));
  EXPECT_EQ(info.head, line.events.size());
  EXPECT_EQ(payloads_of(journal, {game, info.name}), line.events);

  const Position after = random() % (info.head + 2);
  const Position upto = random() % (info.head + 2);
  Payloads part;
  for (Position i = after; i < std::min(upto, info.head); ++i) part.push_back(line.events[i]);
  EXPECT_EQ(payloads_of(journal, {game, info.name}, after, upto), part);
}

TEST(JournalModel, RandomWritesForksAndRestartsMatchTheModel) {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    const Scratch scratch;
    Model model;
    for (int restart = 0; restart < 3; ++restart) {
      const auto journal = open_tuned(scratch / "data", {.sync = false});
      for (int step = 0; step < 300; ++step) step_both(*journal, model, random);
      for (const auto& [game, lines] : model.games) {
        const std::vector<BranchInfo> infos = journal->branches(game);
        ASSERT_EQ(infos.size(), lines.size());
        for (std::size_t i = 0; i < lines.size(); ++i) {
          expect_same(*journal, game, infos[i], lines[i], random);
        }
      }
    }
  }
}

Payloads subscribe_until(const Journal& journal, const BranchKey& key, const std::string& last) {
  Payloads seen;
  while (seen.empty() || seen.back() != last) {
    const Position head = journal.wait(key, seen.size(), 1h);
    for (const std::string& payload : payloads_of(journal, key, seen.size(), head)) {
      seen.push_back(payload);
    }
  }
  return seen;
}

TEST_F(JournalTest, ConcurrentWritersAndASubscriberLoseRepeatAndReorderNothing) {
  constexpr unsigned kSeed = 1781;
  SCOPED_TRACE("seed " + std::to_string(kSeed));
  const std::vector<BranchKey> keys{kMain, {kMain.game, "what-if"}};
  journal->create(kMain, {});
  journal->fork(kMain, 0, "what-if", {});

  std::vector<Payloads> heard(keys.size());
  std::jthread subscribers([&] {
    run_together(2, [&](int i) { heard[i] = subscribe_until(*journal, keys[i], "end"); });
  });

  // Each writer puts its events where the journal said that they went.
  std::mutex mutex;
  std::vector<Payloads> acknowledged(keys.size());
  const auto write = [&](std::size_t branch, const Payloads& payloads) {
    const Position head = journal->append(keys[branch], batch_of(payloads)).head;
    const std::lock_guard lock(mutex);
    Payloads& log = acknowledged[branch];
    log.resize(std::max<std::size_t>(log.size(), head));
    for (std::size_t i = 0; i < payloads.size(); ++i) {
      std::string& place = log[head - payloads.size() + i];
      EXPECT_EQ(std::exchange(place, payloads[i]), "") << "two events were given one position";
    }
  };
  run_together(6, [&](int writer) {
    std::mt19937 random(kSeed + writer);
    for (int i = 0; i < 50; ++i) {
      Payloads payloads(1 + random() % 3);
      for (std::string& payload : payloads) payload = std::to_string(random());
      write(random() % keys.size(), payloads);
    }
  });
  for (std::size_t branch = 0; branch < keys.size(); ++branch) write(branch, {"end"});
  subscribers.join();

  EXPECT_EQ(heard, acknowledged);
}

}  // namespace
}  // namespace adjutant::journal
