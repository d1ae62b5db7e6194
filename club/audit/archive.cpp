#include "club/audit/archive.h"

namespace adjutant::club {

journal::Leaf EventView::leaf() const {
  journal::Leaf leaf = journal::leaf_of(record);
  leaf.commitment = withheld.value_or(leaf.commitment);
  return leaf;
}

std::size_t ArchiveHead::events() const {
  std::size_t count = 0;
  for (const BranchHead& branch : branches) count += branch.own_events();
  return count;
}

}  // namespace adjutant::club
