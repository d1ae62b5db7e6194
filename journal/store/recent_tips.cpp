#include "journal/store/recent_tips.h"

namespace adjutant::journal {

Tip& RecentTips::slot_for(const BranchKey& key) {
  const std::hash<std::string> hash;
  return slots_.at((hash(key.game) + hash(key.branch)) % slots_.size());
}

Tip RecentTips::load(const Store& store, const BranchKey& key) {
  Tip tip{.branch = store.branch(key)};
  {
    const std::lock_guard lock(mutex_);
    const Tip& kept = slot_for(key);
    if (kept.branch.head == tip.branch.head && kept.branch.root == tip.branch.root) {
      tip.tree = kept.tree;
      return tip;
    }
  }
  const Lineage lineage = store.lineage(key);
  tip.tree = merkle::Frontier(store.nodes(lineage), tip.branch.head);
  return tip;
}

void RecentTips::keep(Tip tip) {
  const std::lock_guard lock(mutex_);
  std::swap(slot_for(tip.branch.key), tip);
}

}  // namespace adjutant::journal
