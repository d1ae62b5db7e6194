#include "replay/history/action_vector.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

template <class Item>
Item& grown_to(std::vector<Item>& items, std::size_t index) {
  return index < items.size() ? items[index] : items.emplace_back();
}

}  // namespace

ActionVector::Path::Path(ActionId id)
    : block((id.number - 1) / kActionsPerBlock),
      chunk((id.number - 1) / kActionsPerChunk % kChunksPerBlock),
      action((id.number - 1) % kActionsPerChunk) {}

const rules::CopyOnWrite<ActionVector::Chunk>& ActionVector::chunk_at(const Path& path) const {
  return blocks_[path.block]->chunks[path.chunk];
}

const LazyAction& ActionVector::operator[](ActionId id) const {
  const Path path(id);
  return *chunk_at(path)->actions[path.action];
}

void ActionVector::put(ActionId id, std::shared_ptr<const LazyAction> action) {
  const Path path(id);
  Block& block = grown_to(blocks_, path.block).edit();
  Chunk& chunk = grown_to(block.chunks, path.chunk).edit();
  chunk.actions.reserve(kActionsPerChunk);
  std::shared_ptr<const LazyAction>& slot = grown_to(chunk.actions, path.action);

  const int more_warned = (action->warned() ? 1 : 0) - (slot && slot->warned() ? 1 : 0);
  chunk.warned += more_warned;
  block.warned += more_warned;
  weight_ += action->weight() - (slot ? slot->weight() : 0);
  slot = std::move(action);
  newest_ = std::max(newest_, id);
}

ActionId ActionVector::newest_warned(ActionId first, ActionId last) const {
  for (ActionId id = last; id >= first; --id.number) {
    const Path path(id);
    if (blocks_[path.block]->warned == 0) {
      id.number -= (id.number - 1) % kActionsPerBlock;
    } else if (chunk_at(path)->warned == 0) {
      id.number -= path.action;
    } else if ((*this)[id].warned()) {
      return id;
    }
  }
  return {};
}

ActionId ActionVector::first_unshared(const ActionVector& other) const {
  const ActionId end = std::min(newest_, other.newest_);
  ActionId id{1};
  while (id <= end) {
    const Path path(id);
    if (blocks_[path.block].same_as(other.blocks_[path.block])) {
      id.number += kActionsPerBlock;
    } else if (chunk_at(path).same_as(other.chunk_at(path))) {
      id.number += kActionsPerChunk;
    } else if (&(*this)[id] == &other[id]) {
      id = id.next();
    } else {
      break;
    }
  }
  return std::min(id, end.next());
}

}  // namespace adjutant::replay
