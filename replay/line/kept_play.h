// One action as a Line holds it: a Play, or the place in a log from which to read one when asked.
#pragma once

#include <atomic>
#include <memory>

#include "replay/line.h"

namespace adjutant::replay {

// What it says never changes, so lines and threads share it.
class KeptPlay {
 public:
  // A decoded Play's share of memory, taken from generated battles.
  static constexpr std::size_t kDecodedBytes = 3'000;

  // The events that declare, answer and resolve the action, with no others among them.
  struct Run {
    std::shared_ptr<const Log> log;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  explicit KeptPlay(Play play);
  KeptPlay(Run run, bool warned) : run_(std::move(run)), warned_(warned) {}
  KeptPlay(const KeptPlay&) = delete;
  ~KeptPlay() { delete play_.load(); }

  // None until it has been read from its run.
  [[nodiscard]] const Play* play() const { return play_.load(); }
  // Keeps what was read, unless another thread was quicker. Says whether it did.
  bool remember(Play play) const;

  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] bool warned() const { return warned_; }
  // Not counting what is read from its run.
  [[nodiscard]] std::size_t weight() const;

 private:
  Run run_;
  bool warned_;
  mutable std::atomic<const Play*> play_ = nullptr;
};

}  // namespace adjutant::replay
