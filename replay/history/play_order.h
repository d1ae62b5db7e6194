// Which action stands at each place in play order.
//
// An action's place is its id's number until something is inserted or moved. Only the exceptions
// are stored, as runs of consecutive ids, so an ordinary game pays nothing for this.
#pragma once

#include <cstdint>
#include <vector>

#include "replay/history/event.h"
#include "rules/copy_on_write.h"

namespace adjutant::replay {

class PlayOrder {
 public:
  // Each insertion or move adds at most three.
  static constexpr std::size_t kMaxRuns = 6'000;

  // Consecutive ids at consecutive places.
  struct Run {
    ActionId id;
    Place place;
    std::uint32_t length = 0;
  };

  // No action and no place stand for each other.
  [[nodiscard]] Place place_of(ActionId id) const;
  [[nodiscard]] ActionId id_at(Place place) const;
  // The run that holds a place, without what lies outside `first` to `last`.
  [[nodiscard]] Run run_at(Place place, Place first, Place last) const;
  // The earliest place of this action and of all that were entered after it.
  [[nodiscard]] Place earliest_place_from(ActionId id) const;
  // The first place at which the two differ, or else the one after `last`.
  [[nodiscard]] Place first_difference(const PlayOrder& other, Place last) const;
  [[nodiscard]] std::size_t runs() const { return runs_->by_place.size(); }

  // With no `after`, it goes first.
  void put_after(ActionId id, ActionId after);

 private:
  // Both lists cover the same ids, from 1 to `covered`.
  struct Runs {
    std::vector<Run> by_place;
    std::vector<Run> by_id;
    std::uint32_t covered = 0;
  };

  rules::CopyOnWrite<Runs> runs_;
};

}  // namespace adjutant::replay
