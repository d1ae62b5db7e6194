// The journal: append-only branches of opaque events, in a data directory. It knows no game.
//
// A write is atomic, and synced to disk before it returns. Nothing in a branch is ever rewritten.
// A fork shares its parent's events by reference. Every function may be called from any thread.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "journal/values/values.h"

namespace adjutant::journal {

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

// Events that may be too many for memory. `read` visits all `count` of them in order.
struct EventStream {
  using Visit = std::function<void(const Record&)>;
  Position count = 0;
  std::function<void(const Visit&)> read;
};

// Makes a request safe to retry. A key is permanent and scoped to its game. Only a hash of
// `request` is kept.
struct Idempotency {
  std::string key;
  std::string request;
  std::string reply;
};

// The one log that is no game's. It says who changed the shelf, and is made by its first entry.
// No game can have its name, which is not a word.
inline const BranchKey kClubLog{"@club", "main"};

// All of a batch is stored, or none.
struct Batch {
  std::vector<Entry> entries;
  std::optional<Position> expected_head;
  std::optional<Idempotency> idempotency;
  std::vector<ShelfItem> shelf;
  std::optional<Time> time;         // of its events; the clock's if none
  std::vector<Entry> club_entries;  // for kClubLog
  // These come before `entries`. Only their audiences, authors and payloads are used.
  EventStream earlier;
};

class Attachments;  // journal/attachments.h
class Proofs;       // journal/proofs.h
class Storage;      // journal/values/storage.h
struct GameImport;  // journal/game_import.h

class Journal {
 public:
  // Makes the directory if need be. On a disk that is full or read-only it can be read, and writes
  // throw storage until the disk takes them.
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

  // Removes a game, with its forks and idempotency keys, and rewrites the files that held them.
  // The rest is stored with that, as `record` would. Nobody may be writing to the game.
  virtual void erase_game(const std::string& game, const std::vector<Entry>& club_entries,
                          const std::vector<ShelfItem>& items) = 0;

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
  [[nodiscard]] virtual Attachments& attachments() = 0;
  [[nodiscard]] virtual Storage& storage() = 0;

  // Blocks until the head is past `after`, the time is up or `stop_waiting` has been called, and
  // returns the head. A subscriber alternates this with `scan`, so it can miss or repeat nothing.
  [[nodiscard]] virtual Position wait(const BranchKey& key, Position after,
                                      std::chrono::milliseconds timeout) const = 0;
  virtual void stop_waiting() = 0;

  // Appends to kClubLog and changes the shelf, in one write.
  virtual void record(const std::vector<Entry>& club_entries,
                      const std::vector<ShelfItem>& items) = 0;
  void shelve(const std::vector<ShelfItem>& items) { record({}, items); }
  [[nodiscard]] virtual std::optional<std::string> shelved(const std::string& key) const = 0;
  // Visits, in key order, the items that start with `prefix` and sort after `after`.
  virtual void browse(
      const std::string& prefix, const std::string& after,
      const std::function<bool(std::string_view key, std::string_view value)>& visit) const = 0;
};

}  // namespace adjutant::journal
