#include "journal/store/store.h"

#include <fmt/core.h>
#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/slice_transform.h>
#include <rocksdb/table.h>

#include <algorithm>

#include "journal/bytes.h"
#include "journal/leaf.h"
#include "journal/store/fault_log.h"
#include "journal/store/table_files.h"

namespace adjutant::journal {
namespace {

constexpr int kBlockCacheShardBits = 2;  // a shard must be far larger than a table's index
constexpr std::size_t kTableBytes = std::size_t{16} << 20;
constexpr std::size_t kUsualWriteBytes = 4096;  // one action
constexpr int kMaxOpenTables = 256;
constexpr double kFilterBitsPerKey = 10;
// A longer scan would push out of the cache what the games in play need.
constexpr Position kMostEventsCached = 4'000;

// Errors reach the caller as statuses, so RocksDB's own diary would only fill the disk.
class NoLog : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

// RocksDB would resume by itself on a half-written log. `Database` reopens instead.
class NoAutomaticRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* recover) override {
    *recover = false;
  }
};

// A compaction that fails has changed nothing, yet RocksDB would refuse every later write. So its
// error is withdrawn, and `Database` reopens without compactions when it can.
class HarmlessCompactions : public rocksdb::EventListener {
 public:
  explicit HarmlessCompactions(FaultLog& faults) : faults_(faults) {}

  void OnBackgroundError(rocksdb::BackgroundErrorReason reason, rocksdb::Status* error) override {
    if (reason != rocksdb::BackgroundErrorReason::kCompaction) return;
    if (error->IsCorruption()) faults_.note_damage(error->ToString());
    faults_.note_failed_compaction(error->IsCorruption());
    *error = rocksdb::Status::OK();
  }

 private:
  FaultLog& faults_;
};

// Names the run of keys that an event or its hashes belong to. RocksDB then remembers where each
// run ends in the write buffer, and need not search for the place of the next.
class RunOfPositions : public rocksdb::SliceTransform {
 public:
  [[nodiscard]] const char* Name() const override { return "adjutant.RunOfPositions"; }
  [[nodiscard]] bool InDomain(const rocksdb::Slice& key) const override {
    return key.size() > sizeof(Position) && (key[0] == static_cast<char>(Section::events) ||
                                             key[0] == static_cast<char>(Section::nodes));
  }
  [[nodiscard]] rocksdb::Slice Transform(const rocksdb::Slice& key) const override {
    return {key.data(), key.size() - sizeof(Position)};
  }
};

// The first key after all that start with `prefix`, whose first byte is a section's letter.
std::string end_of(std::string_view prefix) {
  std::string end(prefix);
  while (end.back() == '\xFF') end.pop_back();
  end.back() = static_cast<char>(static_cast<std::uint8_t>(end.back()) + 1);
  return end;
}

// An iterator over [first, end). Every scan of a store uses it.
class Range {
 public:
  Range(rocksdb::DB& db, std::string_view first, std::string end, bool worth_caching = true)
      : end_(std::move(end)), bound_(end_) {
    rocksdb::ReadOptions options;
    options.iterate_upper_bound = &bound_;
    options.fill_cache = worth_caching;
    // Without this, RocksDB 7.8 can end a scan early, with a good status, at a table whose first
    // block is damaged. It is safe only because the journal never deletes a range.
    options.ignore_range_deletions = true;
    iterator_.reset(db.NewIterator(options));
    iterator_->Seek(first);
  }
  rocksdb::Iterator* operator->() const { return iterator_.get(); }

 private:
  std::string end_;
  rocksdb::Slice bound_;
  std::unique_ptr<rocksdb::Iterator> iterator_;
};

const Branch& owner_of(const Lineage& lineage, Position position) {
  for (const Branch& branch : lineage) {
    if (position > branch.shared) return branch;
  }
  return lineage.back();
}

}  // namespace

Changes::Changes(const Directory* directory)
    : directory_(directory), batch_(std::make_unique<rocksdb::WriteBatch>(kUsualWriteBytes)) {}
Changes::~Changes() = default;

void Changes::put(std::string_view key, std::string_view value) {
  require(batch_->Put(key, value), "prepare a write");
}

void Changes::erase(std::string_view key) { require(batch_->Delete(key), "prepare a write"); }

std::vector<Hash> Changes::add_event(Tip& tip, Record record, bool ends_batch) {
  record.position = tip.tree.size() + 1;
  const std::string leaf = leaf_bytes(leaf_of(record));
  put(event_key(tip.branch.key, record.position), encode_envelope(record, leaf, ends_batch));

  std::vector<Hash> nodes = tip.tree.add(merkle::leaf_hash(leaf));
  ByteWriter value;
  for (const Hash& node : nodes) value.raw(bytes_of(node));
  put(nodes_key(tip.branch.key, record.position), value.take());
  return nodes;
}

void Changes::put_branch(Tip& tip) {
  tip.branch.head = tip.tree.size();
  tip.branch.root = tip.tree.root();
  put(branch_key(tip.branch.key), encode_branch(tip.branch));
}

void Changes::put_branch_count(std::string_view game, std::uint64_t count) {
  put(game_key(game), ByteWriter().u64(count).take());
}

void Changes::spill_if_large() {
  constexpr std::size_t kMostBytesHeld = std::size_t{2} << 20;
  if (batch_->GetDataSize() < kMostBytesHeld) return;
  if (!spilled_) spilled_ = std::make_unique<TableFiles>(*directory_);
  spilled_->add(*batch_);
  batch_->Clear();
}

rocksdb::Options database_options(const Directory& directory, const Tuning& tuning) {
  rocksdb::Options options;
  options.env = &directory.env();
  options.info_log = std::make_shared<NoLog>();
  options.db_host_id = "";  // or every table would name the machine that wrote it
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;

  // The default mode answers one flipped bit in the log by silently dropping every later write.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.listeners.push_back(std::make_shared<NoAutomaticRecovery>());
  options.max_bgerror_resume_count = 0;
  options.allow_fallocate = false;
  // Writers spend their time waiting for the disk, and spinning would take it from readers.
  options.enable_write_thread_adaptive_yield = false;
  // Waking each writer of a group to insert its own keys costs more than inserting them.
  options.allow_concurrent_memtable_write = false;
  options.memtable_insert_with_hint_prefix_extractor = std::make_shared<RunOfPositions>();

  // Memory and start-up stay bounded: indexes live in the cache, and tables open when needed.
  options.write_buffer_size = tuning.write_buffer_bytes;
  options.target_file_size_base = kTableBytes;
  options.max_bytes_for_level_base = 4 * kTableBytes;
  options.max_open_files = kMaxOpenTables;
  options.max_file_opening_threads = 1;
  options.skip_stats_update_on_db_open = true;
  options.compression = rocksdb::kLZ4Compression;

  rocksdb::BlockBasedTableOptions tables;
  tables.block_cache = rocksdb::NewLRUCache(tuning.block_cache_bytes, kBlockCacheShardBits);
  tables.cache_index_and_filter_blocks = true;
  tables.filter_policy.reset(rocksdb::NewBloomFilterPolicy(kFilterBitsPerKey));
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(tables));
  return options;
}

Store::Store(const Directory& directory, Access access, const Tuning& tuning, FaultLog* faults)
    : faults_(faults),
      read_only_(access != Access::read_write),
      compacts_(faults == nullptr || faults->may_compact()),
      sync_(tuning.sync) {
  rocksdb::Options options = database_options(directory, tuning);
  options.disable_auto_compactions = !compacts_;
  if (faults != nullptr)
    options.listeners.push_back(std::make_shared<HarmlessCompactions>(*faults));
  const std::string path = directory.path(kDatabaseFolder);
  rocksdb::DB* db = nullptr;
  rocksdb::Status status;
  if (access == Access::read_up_to_damage) {
    options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;
  }
  if (read_only_) {
    status = rocksdb::DB::OpenForReadOnly(options, path, &db);
  } else {
    directory.make_folder(kDatabaseFolder);
    options.create_if_missing = true;
    status = rocksdb::DB::Open(options, path, &db);
  }
  db_.reset(db);
  if (status.IsPathNotFound()) status = rocksdb::Status::Corruption(status.ToString());
  require(status, "open the database in " + path);
}

Store::~Store() = default;

void Store::require_ok(const rocksdb::Status& status, std::string_view doing) const {
  // A table that the manifest names and the disk lacks is damage too.
  if (status.IsCorruption() || status.IsPathNotFound()) {
    fail_as_damaged(fmt::format("cannot {}: {}", doing, status.ToString()));
  }
  require(status, doing);
}

void Store::fail_as_damaged(const std::string& finding) const {
  if (faults_ != nullptr) faults_->fail_as_damaged(finding);
  throw Error(Error::Kind::damaged, finding);
}

bool Store::exists_in(const Directory& directory) { return directory.has(in_database("CURRENT")); }

std::uint64_t Store::sequence() const { return db_->GetLatestSequenceNumber(); }

std::optional<std::string> Store::get(std::string_view key) const {
  std::string value;
  const rocksdb::Status status = db_->Get({}, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  require_ok(status, "read the journal");
  return value;
}

void Store::visit(std::string_view prefix, std::string_view first, const Visitor& visit) const {
  const Range range(*db_, std::max(prefix, first), end_of(prefix));
  for (; range->Valid(); range->Next()) {
    if (!visit(range->key().ToStringView(), range->value().ToStringView())) return;
  }
  require_ok(range->status(), "read the journal");
}

std::uint64_t Store::branch_count(std::string_view game) const {
  const auto value = get(game_key(game));
  return value ? ByteReader(*value).u64() : 0;
}

std::optional<Branch> Store::find_branch(const BranchKey& key) const {
  const auto value = get(branch_key(key));
  if (!value) return std::nullopt;
  return decode_branch(*value);
}

Branch Store::branch(const BranchKey& key) const {
  if (auto found = find_branch(key)) return std::move(*found);
  if (branch_count(key.game) == 0) {
    throw Error(Error::Kind::not_found, fmt::format(R"(there is no game "{}")", key.game));
  }
  throw Error(Error::Kind::not_found, "there is no " + describe(key));
}

Lineage Store::lineage(const BranchKey& key) const {
  Lineage lineage{branch(key)};
  while (!lineage.back().parent.empty()) {
    auto parent = find_branch({key.game, lineage.back().parent});
    if (!parent || parent->ordinal >= lineage.back().ordinal) {
      fail_as_damaged(describe(lineage.back().key) + " has lost its parent");
    }
    lineage.push_back(std::move(*parent));
  }
  return lineage;
}

std::vector<Branch> Store::branches(std::string_view game) const {
  std::vector<Branch> branches;
  visit(game_prefix(Section::branches, game), "", [&](std::string_view, std::string_view value) {
    branches.push_back(decode_branch(value));
    return true;
  });
  std::sort(branches.begin(), branches.end(),
            [](const Branch& a, const Branch& b) { return a.ordinal < b.ordinal; });
  return branches;
}

void Store::visit_branches(const std::function<void(const Branch&)>& visit_branch) const {
  visit(section_prefix(Section::branches), "", [&](std::string_view, std::string_view value) {
    visit_branch(decode_branch(value));
    return true;
  });
}

void Store::scan(const Lineage& lineage, Position after, Position upto,
                 const std::function<bool(const Envelope&)>& visit) const {
  // An ancestor gives its events up to the earliest point at which a descendant left it.
  std::vector<Position> ends;
  Position end = std::min(upto, lineage.front().head);
  for (const Branch& branch : lineage) {
    ends.push_back(end);
    end = std::min(end, branch.shared);
  }
  for (std::size_t i = lineage.size(); i-- > 0;) {
    const Position start = std::max(after, lineage[i].shared);
    if (start < ends[i] && !scan_own(lineage[i].key, start, ends[i], visit)) return;
  }
}

bool Store::scan_own(const BranchKey& key, Position after, Position upto,
                     const std::function<bool(const Envelope&)>& visit) const {
  const Range range(*db_, event_key(key, after + 1), event_key(key, upto + 1),
                    upto - after <= kMostEventsCached);
  Position next = after + 1;
  for (; range->Valid(); range->Next()) {
    const Envelope envelope = decode_envelope(range->value().ToStringView());
    if (envelope.record.position != next) break;
    if (!visit(envelope)) return false;
    if (next++ == upto) return true;
  }
  const std::string event = fmt::format("event {} of {}", next, describe(key));
  require_ok(range->status(), "read " + event);
  fail_as_damaged(event + " is missing");
}

merkle::Nodes Store::nodes(const Lineage& lineage) const {
  return [this, &lineage](Position end, int level) {
    const BranchKey& owner = owner_of(lineage, end).key;
    const std::string nodes = get(nodes_key(owner, end)).value_or("");
    const std::size_t offset = static_cast<std::size_t>(level) * kHashBytes;
    if (nodes.size() < offset + kHashBytes) {
      fail_as_damaged(
          fmt::format("the hashes of event {} of {} are missing", end, describe(owner)));
    }
    return ByteReader(std::string_view(nodes).substr(offset)).array<Hash>();
  };
}

void Store::write(const Changes& changes) {
  if (changes.spilled_) {
    changes.spilled_->add(*changes.batch_);
    return changes.spilled_->ingest_into(*db_);
  }
  rocksdb::WriteOptions options;
  options.sync = sync_;
  require_ok(db_->Write(options, changes.batch_.get()), "write to the journal");
}

void Store::put(std::string_view key, std::string_view value) {
  Changes changes;
  changes.put(key, value);
  write(changes);
}

void Store::flush() { require_ok(db_->Flush({}), "flush the journal"); }

void Store::compact() {
  flush();
  require_ok(db_->CompactRange({}, nullptr, nullptr), "compact the journal");

  // The old tables are deleted in the background, and a power cut could still bring them back.
  require_ok(db_->PauseBackgroundWork(), "wait for the compaction");
  require_ok(db_->ContinueBackgroundWork(), "wait for the compaction");
  std::unique_ptr<rocksdb::Directory> folder;
  require_ok(db_->GetEnv()->NewDirectory(db_->GetName(), &folder), "open the journal's folder");
  require_ok(folder->Fsync(), "sync the journal's folder");
}

void Store::verify_checksums() const { require_ok(db_->VerifyChecksum(), "read every table"); }

}  // namespace adjutant::journal
