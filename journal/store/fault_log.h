// What has gone wrong with a data directory since it was opened. It is never stored: damage is
// found again by whatever meets it. Every function may be called from any thread.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

namespace adjutant::journal {

// A command line that can be pasted into a shell, in any directory.
std::string repair_command_for(const std::string& directory);

class FaultLog {
 public:
  explicit FaultLog(const std::string& directory) : command_(repair_command_for(directory)) {}

  void note_damage(const std::string& finding);
  // Notes it, and throws `damaged` with the command that mends it.
  [[noreturn]] void fail_as_damaged(const std::string& finding);
  // A sentence that names the file where that is known, and never a game. Empty if there is none.
  [[nodiscard]] std::string damage() const;
  [[nodiscard]] const std::string& command() const { return command_; }

  // Another compaction would fail likewise: for ever after damage, and otherwise for a while.
  void note_failed_compaction(bool met_damage);
  [[nodiscard]] bool may_compact() const;

 private:
  using Clock = std::chrono::steady_clock;

  const std::string command_;
  mutable std::mutex mutex_;
  std::string damage_;
  std::optional<Clock::time_point> next_compaction_;
};

}  // namespace adjutant::journal
