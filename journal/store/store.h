// An open RocksDB database, read and written in the journal's terms. It caches nothing of its own,
// so memory does not grow with the number of games, and all readers agree.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "journal/merkle.h"
#include "journal/store/directory.h"
#include "journal/store/layout.h"
#include "journal/store/tuning.h"

namespace rocksdb {
class DB;
class Status;
struct Options;
class WriteBatch;
}  // namespace rocksdb

namespace adjutant::journal {

class FaultLog;
class TableFiles;

// A branch, then its parent, and so on up to its game's first branch.
using Lineage = std::vector<Branch>;

// A branch that is being added to.
struct Tip {
  Branch branch;
  merkle::Frontier tree;
};

// Writes that are stored together or not at all.
class Changes {
 public:
  // The directory is needed only by `spill_if_large`.
  explicit Changes(const Directory* directory = nullptr);
  ~Changes();

  void put(std::string_view key, std::string_view value);
  void erase(std::string_view key);
  // Puts the record, whatever position it names, next on the branch. Returns its Merkle nodes.
  std::vector<Hash> add_event(Tip& tip, Record record, bool ends_batch);
  // Follows the branch's last `add_event`, and brings its head and root up to date.
  void put_branch(Tip& tip);
  void put_branch_count(std::string_view game, std::uint64_t count);
  // For a write that may be of any size, and erases nothing. Call it between events: it moves what
  // has been gathered, if that is much, out of memory and into files in the directory.
  void spill_if_large();

 private:
  friend class Store;
  const Directory* directory_;
  std::unique_ptr<rocksdb::WriteBatch> batch_;
  std::unique_ptr<TableFiles> spilled_;  // what came before `batch_`, if anything
};

rocksdb::Options database_options(const Directory& directory, const Tuning& tuning);

class Store {
 public:
  enum class Access {
    read_write,
    read_only,
    read_up_to_damage,  // as if the write-ahead log ended at its first bad record
  };
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;

  // With `faults`, damage is noted there, and a compaction that fails stops no write.
  Store(const Directory& directory, Access access, const Tuning& tuning = {},
        FaultLog* faults = nullptr);
  ~Store();

  // Whether the directory has a database at all.
  static bool exists_in(const Directory& directory);

  [[nodiscard]] bool read_only() const { return read_only_; }
  // Whether it merges tables by itself, which it does if `faults` allowed that when it was opened.
  [[nodiscard]] bool compacts() const { return compacts_; }

  // Grows with every write. A database that has lost its latest writes has a lower one.
  [[nodiscard]] std::uint64_t sequence() const;
  [[nodiscard]] std::optional<std::string> get(std::string_view key) const;
  // Visits the keys that start with `prefix`, from `first` on, until `visit` says false.
  void visit(std::string_view prefix, std::string_view first, const Visitor& visit) const;

  // Zero if there is no such game.
  [[nodiscard]] std::uint64_t branch_count(std::string_view game) const;
  [[nodiscard]] std::optional<Branch> find_branch(const BranchKey& key) const;
  // These two throw `not_found`.
  [[nodiscard]] Branch branch(const BranchKey& key) const;
  [[nodiscard]] Lineage lineage(const BranchKey& key) const;
  // Those of one game, in the order they were made.
  [[nodiscard]] std::vector<Branch> branches(std::string_view game) const;
  void visit_branches(const std::function<void(const Branch&)>& visit) const;

  // Throws `damaged`, naming the event, rather than skip one or stop short.
  void scan(const Lineage& lineage, Position after, Position upto,
            const std::function<bool(const Envelope&)>& visit) const;
  // The result refers to this store and to `lineage`.
  [[nodiscard]] merkle::Nodes nodes(const Lineage& lineage) const;

  void write(const Changes& changes);
  void put(std::string_view key, std::string_view value);
  // Moves the write-ahead log's contents into tables.
  void flush();
  // Rewrites the tables, so that no file holds what has been erased or replaced.
  void compact();
  void verify_checksums() const;

 private:
  bool scan_own(const BranchKey& key, Position after, Position upto,
                const std::function<bool(const Envelope&)>& visit) const;
  void require_ok(const rocksdb::Status& status, std::string_view doing) const;
  [[noreturn]] void fail_as_damaged(const std::string& finding) const;

  std::unique_ptr<rocksdb::DB> db_;
  FaultLog* faults_;
  bool read_only_;
  bool compacts_;
  bool sync_;
};

}  // namespace adjutant::journal
