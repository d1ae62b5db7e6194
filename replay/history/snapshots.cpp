#include "replay/history/snapshots.h"

#include <algorithm>

namespace adjutant::replay {

// A snapshot shares the units that have not changed since the last, and only so many can have.
std::size_t Snapshots::weight_of(const rules::Battle& snapshot) {
  constexpr std::size_t kChangedUnitBytes = 1'000;
  constexpr std::size_t kMostChanged = Snapshots::kActionsApart;
  const std::size_t units = snapshot.units.size();
  return units * sizeof(rules::CopyOnWrite<rules::Unit>) +
         std::min(units, kMostChanged) * kChangedUnitBytes;
}

const rules::Battle& Snapshots::at(Place place) const {
  return **battles_.find(place.number / kActionsApart);
}

void Snapshots::set(Place place, const rules::Battle& battle) {
  std::shared_ptr<const rules::Battle>& snapshot = battles_.edit(place.number / kActionsApart);
  weight_ += weight_of(battle) - (snapshot ? weight_of(*snapshot) : 0);
  snapshot = std::make_shared<const rules::Battle>(battle);
}

Place Snapshots::shortly_before(rules::Turn turn, Place last) const {
  std::uint32_t earlier = 0;
  std::uint32_t later = (last.number + kActionsApart - 1) / kActionsApart;
  while (later > earlier + 1) {
    const std::uint32_t middle = earlier + (later - earlier) / 2;
    (at({middle * kActionsApart + 1}).turn < turn ? earlier : later) = middle;
  }
  return {earlier * kActionsApart + 1};
}

}  // namespace adjutant::replay
