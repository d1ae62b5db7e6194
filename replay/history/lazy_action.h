// One action as a History holds it: a record in memory, or where in a store to read it from.
#pragma once

#include <atomic>
#include <memory>

#include "replay/history/action_store.h"

namespace adjutant::replay {

// Its content never changes, so histories and threads share it.
class LazyAction {
 public:
  // A decoded record's share of memory, taken from generated battles.
  static constexpr std::size_t kDecodedBytes = 3'000;

  explicit LazyAction(std::unique_ptr<const ActionRecord> record);
  LazyAction(std::shared_ptr<const ActionStore> store, EventRange events, bool warned)
      : store_(std::move(store)), events_(events), warned_(warned) {}
  LazyAction(const LazyAction&) = delete;
  ~LazyAction() { delete record_.load(); }

  // Null until it has been read from its store.
  [[nodiscard]] const ActionRecord* record() const { return record_.load(); }
  // Keeps what was read, unless another thread was quicker. Says whether it did.
  bool remember(std::unique_ptr<const ActionRecord> record) const;

  [[nodiscard]] const ActionStore* store() const { return store_.get(); }
  [[nodiscard]] EventRange events() const { return events_; }
  // A store holds only public events.
  [[nodiscard]] RecordVersion version() const {
    return store_ ? RecordVersion{events_.last} : record()->version;
  }
  [[nodiscard]] bool warned() const { return warned_; }
  // Not counting what is read from its store.
  [[nodiscard]] std::size_t weight() const;

 private:
  std::shared_ptr<const ActionStore> store_;
  EventRange events_;
  bool warned_;
  mutable std::atomic<const ActionRecord*> record_ = nullptr;
};

}  // namespace adjutant::replay
