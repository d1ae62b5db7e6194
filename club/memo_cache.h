// What has been worked out for luck and reports, for all of a club's games, within one budget. Past
// it, the entries used longest ago are dropped. Any thread may use it.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "journal/values/values.h"
#include "replay/analysis/memo/memo.h"

namespace adjutant::club {

class MemoCache final : public replay::MemoStore {
 public:
  static constexpr std::size_t kUsualBudget = std::size_t{32} << 20;

  explicit MemoCache(std::size_t budget = kUsualBudget) : budget_(budget) {}

  [[nodiscard]] replay::Memo memo_for(const journal::BranchKey& key);
  // For when a game is erased, since another may be imported under its id. What is kept through an
  // older Memo is never found through a newer one.
  void clear();
  [[nodiscard]] std::size_t weight();

  void with_entry(const std::string& key, const std::function<void(Entry&)>& use) override;

 private:
  struct Slot {
    std::string key;
    std::mutex in_use;
    Entry entry;
    // These two are guarded by the cache's mutex.
    std::size_t weight = 0;
    bool held = true;
  };
  using Slots = std::list<std::shared_ptr<Slot>>;

  std::shared_ptr<Slot> slot(const std::string& key);
  void weigh(Slot& slot);
  void drop_down_to(std::size_t weight, Slots& dropped);

  const std::size_t budget_;
  std::mutex mutex_;
  Slots slots_;  // the one used longest ago is first
  std::unordered_map<std::string_view, Slots::iterator> by_key_;
  std::size_t weight_ = 0;
  std::uint64_t times_cleared_ = 0;
};

}  // namespace adjutant::club
