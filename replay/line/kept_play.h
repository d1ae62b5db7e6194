// One action as a Line holds it: a Play, or the stored events from which to make one when asked.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "replay/line.h"

namespace adjutant::replay {

inline constexpr std::string_view kEveryone = "everyone";

// The events that declare and answer one action, for everyone to see, and then resolve it.
class StoredRun {
 public:
  void add(const journal::Record& record);
  void clear() { bytes_.clear(); }
  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

  void decode_each(const Line::Take& take) const;
  [[nodiscard]] std::string_view last_payload() const;

 private:
  // The first event's author, then for each event its distance from `first_`, length and payload.
  std::string bytes_;
  Position first_ = 0;
  journal::Time time_;
  std::uint32_t author_bytes_ = 0;
  std::uint32_t last_payload_bytes_ = 0;
};

// It never changes, so lines and threads share it.
class KeptPlay {
 public:
  // A decoded Play's share of memory, taken from generated battles.
  static constexpr std::size_t kDecodedBytes = 3'000;

  explicit KeptPlay(Play play);
  KeptPlay(StoredRun run, bool warned) : run_(std::move(run)), warned_(warned) {}
  KeptPlay(const KeptPlay&) = delete;
  ~KeptPlay() { delete play_.load(); }

  [[nodiscard]] const Play& play() const;
  [[nodiscard]] bool decoded() const { return play_.load() != nullptr; }
  [[nodiscard]] bool stored() const { return !run_.empty(); }
  [[nodiscard]] bool warned() const { return warned_; }
  // Not counting what is decoded on demand.
  [[nodiscard]] std::size_t weight() const;

  void apply_to(rules::Battle& battle) const;
  // The same stored action, not yet decoded.
  [[nodiscard]] std::shared_ptr<const KeptPlay> afresh() const;

 private:
  StoredRun run_;
  bool warned_;
  mutable std::atomic<const Play*> play_ = nullptr;
};

}  // namespace adjutant::replay
