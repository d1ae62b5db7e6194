// A history's actions by id: a vector whose copies share their blocks and chunks.
//
// A change copies only the block and the chunk that it touches, so its cost hardly grows with the
// length of the game:
//
//   ActionVector copy = actions;  // copies one pointer for each 2,048 actions
//   copy.put(id, changed);        // `actions` is as it was
#pragma once

#include <memory>
#include <vector>

#include "replay/history/lazy_action.h"
#include "rules/copy_on_write.h"

namespace adjutant::replay {

class ActionVector {
 public:
  [[nodiscard]] ActionId newest() const { return newest_; }
  const LazyAction& operator[](ActionId id) const;
  // Replaces an action, or adds the one after the newest.
  void put(ActionId id, std::shared_ptr<const LazyAction> action);

  // The newest action from `first` to `last` that has warnings, or none.
  [[nodiscard]] ActionId newest_warned(ActionId first, ActionId last) const;
  // The oldest action that the two do not hold as the very same object.
  [[nodiscard]] ActionId first_unshared(const ActionVector& other) const;
  [[nodiscard]] std::size_t weight() const { return weight_; }

 private:
  static constexpr std::uint32_t kActionsPerChunk = 32;
  static constexpr std::uint32_t kChunksPerBlock = 64;
  static constexpr std::uint32_t kActionsPerBlock = kActionsPerChunk * kChunksPerBlock;

  struct Chunk {
    std::vector<std::shared_ptr<const LazyAction>> actions;
    int warned = 0;
  };
  struct Block {
    std::vector<rules::CopyOnWrite<Chunk>> chunks;
    int warned = 0;
  };
  struct Path {
    explicit Path(ActionId id);
    std::size_t block;
    std::size_t chunk;
    std::size_t action;
  };

  [[nodiscard]] const rules::CopyOnWrite<Chunk>& chunk_at(const Path& path) const;

  std::vector<rules::CopyOnWrite<Block>> blocks_;
  ActionId newest_;
  std::size_t weight_ = 0;
};

}  // namespace adjutant::replay
