#include "journal/store/recent_tips.h"

#include <utility>

namespace adjutant::journal {

std::size_t RecentTips::place_of(const BranchKey& key) {
  const std::hash<std::string> hash;
  return (hash(key.game) + hash(key.branch)) % kSlots;
}

Tip RecentTips::take(const Store& store, const BranchKey& key) {
  {
    const std::lock_guard lock(mutex_);
    std::optional<Tip>& kept = slots_.at(place_of(key));
    if (kept && kept->branch.key == key) return *std::exchange(kept, std::nullopt);
  }
  const Lineage lineage = store.lineage(key);
  return {lineage.front(), merkle::Frontier(store.nodes(lineage), lineage.front().head)};
}

void RecentTips::keep(Tip tip) {
  const std::size_t place = place_of(tip.branch.key);
  const std::lock_guard lock(mutex_);
  slots_.at(place) = std::move(tip);
}

std::optional<Position> RecentTips::head(const BranchKey& key) const {
  const std::lock_guard lock(mutex_);
  const std::optional<Tip>& kept = slots_.at(place_of(key));
  if (!kept || kept->branch.key != key) return std::nullopt;
  return kept->branch.head;
}

}  // namespace adjutant::journal
