// A value for each key that is in use at this moment, such as a lock for each branch being
// written. It is dropped with its last user, so idle games cost no memory.
#pragma once

#include <map>
#include <mutex>
#include <string>

namespace adjutant::journal {

template <typename Value>
class PerKey {
  struct Slot {
    Value value;
    int users = 0;
  };
  using Slots = std::map<std::string, Slot>;

 public:
  class Use {
   public:
    Use(PerKey& table, const std::string& key) : table_(table) {
      const std::lock_guard lock(table_.mutex_);
      slot_ = table_.slots_.try_emplace(key).first;
      ++slot_->second.users;
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() {
      const std::lock_guard lock(table_.mutex_);
      if (--slot_->second.users == 0) table_.slots_.erase(slot_);
    }

    Value& operator*() const { return slot_->second.value; }
    Value* operator->() const { return &slot_->second.value; }

   private:
    PerKey& table_;
    typename Slots::iterator slot_;
  };

  template <typename Visitor>
  void visit_all(const Visitor& visit) {
    const std::lock_guard lock(mutex_);
    for (auto& [key, slot] : slots_) visit(slot.value);
  }

 private:
  std::mutex mutex_;
  Slots slots_;
};

}  // namespace adjutant::journal
