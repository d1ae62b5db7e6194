// What a Line is made of. Every large part is shared between copies.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "replay/line/chronicle.h"
#include "replay/line/index.h"

namespace adjutant::replay {

struct Line::State {
  // The battle just before an action.
  struct Bookmark {
    ActionId next;
    rules::Battle battle;
  };

  [[nodiscard]] const Play& play(ActionId id) const;
  [[nodiscard]] rules::Battle before(ActionId id) const;

  rules::Shared<Opened> opened;
  const rules::System* system = nullptr;
  Position head = 0;
  bool has_secrets = false;
  ActionId inherited;
  std::optional<std::uint64_t> seed;

  Chronicle chronicle;
  Index index;
  rules::Battle battle;
  // Where the latest events began, since that is what their writer asks about next.
  std::shared_ptr<const Bookmark> bookmark;
  // Earlier states, in log order, each without milestones of its own.
  rules::Shared<std::vector<std::shared_ptr<const State>>> milestones;
  // How many stored plays have been decoded, by this line and those that share them.
  std::shared_ptr<std::atomic<std::size_t>> decoded = std::make_shared<std::atomic<std::size_t>>();
};

}  // namespace adjutant::replay
