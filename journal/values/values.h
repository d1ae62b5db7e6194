// The journal's plain values and its error: all that a user of club/ needs to know of it.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace adjutant::journal {

class Journal;  // journal/journal.h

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

// The shelf holds small values that may change, beside the logs. No value erases the key.
struct ShelfItem {
  std::string key;
  std::optional<std::string> value;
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

}  // namespace adjutant::journal
