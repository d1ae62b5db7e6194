// What the journal costs over bare RocksDB, and how starting it depends on the number of games.
// Usage: journal_benchmark NEW_DIRECTORY
#include <malloc.h>
#include <rocksdb/db.h>

#include <algorithm>
#include <iostream>

#include "journal/proofs.h"
#include "journal/store/store.h"

namespace adjutant::journal {
namespace {

constexpr int kRuns = 9;
constexpr std::size_t kPayloadBytes = 120;
constexpr int kEventsPerBatch = 20;
constexpr Position kScannedEvents = 100'000;
constexpr int kAppends = 200;
const BranchKey kBranch{"game-0", "main"};

// The least of several runs, since other work on the machine only ever adds time.
double best_milliseconds(const std::function<void()>& work) {
  std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
  for (int run = 0; run < kRuns; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

void report(const std::string& what, double measured, double baseline, const std::string& unit) {
  std::cout << what << ": " << measured / baseline << "x (" << measured << " against " << baseline
            << " " << unit << ")\n";
}

Batch batch_of(int events) {
  Batch batch;
  for (int i = 0; i < events; ++i) {
    batch.entries.push_back({"all", "scribe", random_bytes(kPayloadBytes)});
  }
  return batch;
}

void fill(const std::string& path, int games, Position events_each) {
  const auto journal = open_tuned(path, {.sync = false});
  for (int game = 0; game < games; ++game) {
    const BranchKey key{"game-" + std::to_string(game), "main"};
    Position head = journal->create(key, batch_of(kEventsPerBatch)).head;
    while (head < events_each) head = journal->append(key, batch_of(kEventsPerBatch)).head;
  }
}

void compare_with_rocksdb(const std::string& path) {
  fill(path, 1, kScannedEvents);
  auto journal = Journal::open(path);
  const double scan = best_milliseconds(
      [&] { journal->scan(kBranch, 0, kScannedEvents, [](const Record&) { return true; }); });
  const Batch one = batch_of(1);
  const double append = best_milliseconds([&] {
    for (int i = 0; i < kAppends; ++i) journal->append(kBranch, one);
  });
  const double with_receipt = best_milliseconds([&] {
    for (int i = 0; i < kAppends; ++i) {
      (void)journal->proofs().checkpoint(kBranch, journal->append(kBranch, one).head);
    }
  });
  journal.reset();

  const Directory directory(path);
  rocksdb::DB* opened = nullptr;
  require(rocksdb::DB::Open(database_options(directory, {}), path + "/db", &opened), "open");
  const std::unique_ptr<rocksdb::DB> db(opened);
  const double bare_scan = best_milliseconds([&] {
    const std::unique_ptr<rocksdb::Iterator> each(db->NewIterator({}));
    each->Seek(event_key(kBranch, 1));
    for (Position seen = 1; seen < kScannedEvents; ++seen) each->Next();
  });
  rocksdb::WriteOptions synced;
  synced.sync = true;
  const double bare_put = best_milliseconds([&] {
    for (int i = 0; i < kAppends; ++i) require(db->Put(synced, "z", one.entries[0].payload), "put");
  });

  report("scan of 100,000 events, over a bare iterator", scan, bare_scan, "ms");
  report("200 appends, over bare synced puts", append, bare_put, "ms");
  report("200 appends with receipts, over appends", with_receipt, append, "ms");
}

double heap_kibibytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024;
}

struct Start {
  double milliseconds = 0;
  double kibibytes = 0;
};

Start measure_start(const std::string& path, int games) {
  fill(path, games, kEventsPerBatch);
  Start start;
  start.milliseconds = best_milliseconds([&] {
    const double before = heap_kibibytes();
    const auto journal = Journal::open(path);
    (void)journal->head(kBranch);
    start.kibibytes = heap_kibibytes() - before;
  });
  return start;
}

void run(const std::string& path) {
  std::cout.precision(4);
  compare_with_rocksdb(path + "/long");
  const Start few = measure_start(path + "/few", 100);
  const Start many = measure_start(path + "/many", 10'000);
  report("open, read a head and close, 10,000 games over 100", many.milliseconds, few.milliseconds,
         "ms");
  report("heap once open, 10,000 games over 100", many.kibibytes, few.kibibytes, "KiB");
}

}  // namespace
}  // namespace adjutant::journal

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: journal_benchmark NEW_DIRECTORY\n";
    return 2;
  }
  adjutant::journal::run(argv[1]);
}
