// The journal: append-only branches of opaque events, in a data directory. It knows no game.
//
// A write is atomic, and synced to disk before it returns. Nothing in a branch is ever rewritten.
// A fork shares its parent's events by reference. Every function may be called from any thread.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::journal {

// A branch's first event is at 1. Its head is the position of its last.
using Position = std::uint64_t;
using Time = std::chrono::sys_time<std::chrono::milliseconds>;
using Salt = std::array<std::uint8_t, 16>;

inline constexpr Position kMaxEventsPerBranch = 10'000'000;
inline constexpr std::size_t kMaxBranchesPerGame = 1'000;
inline constexpr std::size_t kMaxNameBytes = 255;  // of a game or a branch

class Error : public std::runtime_error {
 public:
  enum class Kind {
    not_found,     // no such game or branch
    exists,        // the game or branch name is taken
    head_moved,    // the head is not the expected one
    key_reused,    // the idempotency key is known
    over_limit,    // too many events or branches, or a name of the wrong length
    in_use,        // another process has the directory
    newer_format,  // written by a later version
    damaged,       // stored history is corrupt or cut short
    storage,       // the disk failed or is full
  };
  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

struct BranchKey {
  std::string game;
  std::string branch;
  bool operator==(const BranchKey&) const = default;
};

Time now();

// An event to be written. The journal gives it its position and salt.
struct Entry {
  std::string audience;
  std::string author;
  std::string payload;
};

// An event as stored. The views last only for the call that is handed them, and `payload` has no
// particular alignment.
struct Record {
  Position position = 0;
  Time time;
  std::string_view audience;
  std::string_view author;
  Salt salt{};
  std::string_view payload;
};

// Makes a request safe to retry. A key is permanent and scoped to its game. Only a hash of
// `request` is kept.
struct Idempotency {
  std::string key;
  std::string request;
  std::string reply;
};

// The shelf holds small values that may change, beside the logs. No value erases the key.
struct ShelfItem {
  std::string key;
  std::optional<std::string> value;
};

// All of a batch is stored, or none.
struct Batch {
  std::vector<Entry> entries;
  std::optional<Position> expected_head;
  std::optional<Idempotency> idempotency;
  std::vector<ShelfItem> shelf;
  std::optional<Time> time;  // of its events; the clock's if none
};

struct Written {
  Position head = 0;
  Time time;
  std::array<std::uint8_t, 32> root{};  // of the branch's Merkle tree
};

struct BranchInfo {
  std::string name;
  std::string parent;   // empty for a game's first branch
  Position shared = 0;  // events up to here are the parent's
  Position head = 0;
};

class Proofs;       // journal/proofs.h
struct GameImport;  // journal/game_import.h

class Journal {
 public:
  // Makes the directory if need be.
  static std::unique_ptr<Journal> open(const std::string& directory);
  virtual ~Journal() = default;

  // Starts a game with its first branch. Its idempotency key is scoped to the game "", since a
  // retry does not know the new game's name.
  virtual Written create(const BranchKey& key, const Batch& batch) = 0;
  virtual Written append(const BranchKey& key, const Batch& batch) = 0;
  // Appends several batches with one sync: all of them, or none.
  virtual std::vector<Written> append_all(const BranchKey& key,
                                          const std::vector<Batch>& batches) = 0;
  // Starts the branch `name` with the parent's events up to `shared`, then the batch.
  virtual Written fork(const BranchKey& parent, Position shared, const std::string& name,
                       const Batch& batch) = 0;
  // Stores a game from another journal, whole or not at all.
  virtual void import_game(const GameImport& game) = 0;

  // A write that failed may have reached the disk. This brings it to light, so that what is read
  // next can be built on. Throws storage while the disk is still failing.
  virtual void recover() = 0;

  // The reply stored under an idempotency key. Throws key_reused if it was for another request.
  [[nodiscard]] virtual std::optional<std::string> recall(const std::string& game,
                                                          const std::string& key,
                                                          std::string_view request) const = 0;

  // Visits the events in (after, upto] in order, stopping at the head or when `visit` says false.
  virtual void scan(const BranchKey& key, Position after, Position upto,
                    const std::function<bool(const Record&)>& visit) const = 0;
  [[nodiscard]] virtual Position head(const BranchKey& key) const = 0;
  // In the order they were made.
  [[nodiscard]] virtual std::vector<BranchInfo> branches(const std::string& game) const = 0;
  [[nodiscard]] virtual const Proofs& proofs() const = 0;

  // Blocks until the head is past `after`, the time is up or `stop_waiting` has been called, and
  // returns the head. A subscriber alternates this with `scan`, so it can miss or repeat nothing.
  [[nodiscard]] virtual Position wait(const BranchKey& key, Position after,
                                      std::chrono::milliseconds timeout) const = 0;
  virtual void stop_waiting() = 0;

  virtual void shelve(const std::vector<ShelfItem>& items) = 0;
  [[nodiscard]] virtual std::optional<std::string> shelved(const std::string& key) const = 0;
  // Visits, in key order, the items that start with `prefix` and sort after `after`.
  virtual void browse(
      const std::string& prefix, const std::string& after,
      const std::function<bool(std::string_view key, std::string_view value)>& visit) const = 0;
};

}  // namespace adjutant::journal
