// The battle at regular places in play order, so that any point is a short fold away.
// Copies share their snapshots.
#pragma once

#include <cstdint>
#include <memory>

#include "replay/history/event.h"
#include "replay/history/hash_tree.h"

namespace adjutant::replay {

class Snapshots {
 public:
  static constexpr std::uint32_t kActionsApart = 512;
  // The nearest place, this or an earlier one, that has a snapshot.
  static Place at_or_before(Place place) {
    return {place.number - (place.number - 1) % kActionsApart};
  }
  static bool due_at(Place place) { return place == at_or_before(place); }

  // A rough count of the bytes that a copy of the battle holds.
  static std::size_t weight_of(const rules::Battle& snapshot);

  // Each is of the battle just before the action at its place.
  [[nodiscard]] const rules::Battle& at(Place place) const;
  void set(Place place, const rules::Battle& battle);

  // The last snapshot up to `last` that is from before the turn, or else the first.
  [[nodiscard]] Place shortly_before(rules::Turn turn, Place last) const;
  [[nodiscard]] std::size_t weight() const { return weight_; }

 private:
  HashTree<std::uint32_t, std::shared_ptr<const rules::Battle>> battles_;
  std::size_t weight_ = 0;
};

}  // namespace adjutant::replay
