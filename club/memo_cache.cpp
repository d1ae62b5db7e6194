#include "club/memo_cache.h"

#include <fmt/core.h>

#include <utility>

namespace adjutant::club {
namespace {

// A slot, and its places in the list and the map.
constexpr std::size_t kBytesForEachSlot = 300;

}  // namespace

replay::Memo MemoCache::memo_for(const journal::BranchKey& key) {
  const std::lock_guard lock(mutex_);
  // With their lengths, no name can pass for another.
  return {*this, fmt::format("{} {}:{}{}:{}", times_cleared_, key.game.size(), key.game,
                             key.branch.size(), key.branch)};
}

void MemoCache::clear() {
  Slots dropped;  // freed once the lock is released
  const std::lock_guard lock(mutex_);
  ++times_cleared_;
  drop_down_to(0, dropped);
}

std::size_t MemoCache::weight() {
  const std::lock_guard lock(mutex_);
  return weight_;
}

std::shared_ptr<MemoCache::Slot> MemoCache::slot(const std::string& key) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    slots_.splice(slots_.end(), slots_, found->second);
  } else {
    const auto added = slots_.insert(slots_.end(), std::make_shared<Slot>());
    (*added)->key = key;
    by_key_.emplace((*added)->key, added);
  }
  return slots_.back();
}

void MemoCache::drop_down_to(std::size_t weight, Slots& dropped) {
  while (weight_ > weight) {
    Slot& oldest = *slots_.front();
    weight_ -= oldest.weight;
    oldest.held = false;
    by_key_.erase(oldest.key);
    dropped.splice(dropped.end(), slots_, slots_.begin());
  }
}

void MemoCache::weigh(Slot& slot) {
  Slots dropped;
  const std::lock_guard lock(mutex_);
  if (!slot.held) return;
  const std::size_t weight = kBytesForEachSlot + slot.key.size() + slot.entry.weight;
  weight_ += weight - std::exchange(slot.weight, weight);
  drop_down_to(budget_, dropped);
}

void MemoCache::with_entry(const std::string& key, const std::function<void(Entry&)>& use) {
  const std::shared_ptr<Slot> held = slot(key);
  const std::lock_guard lock(held->in_use);
  try {
    use(held->entry);
  } catch (...) {
    weigh(*held);  // work that is interrupted keeps what it had done
    throw;
  }
  weigh(*held);
}

}  // namespace adjutant::club
