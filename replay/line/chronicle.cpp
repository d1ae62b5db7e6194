#include "replay/line/chronicle.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

// A snapshot shares the units that have not changed since the last, and only so many can have.
std::size_t weight_of(const rules::Battle& snapshot) {
  constexpr std::size_t kChangedUnitBytes = 1'000;
  constexpr std::size_t kMostChanged = Chronicle::kActionsPerSnapshot;
  const std::size_t units = snapshot.units.size();
  return units * sizeof(rules::Shared<rules::Unit>) +
         std::min(units, kMostChanged) * kChangedUnitBytes;
}

template <class Item>
Item& grown_to(std::vector<Item>& items, std::size_t place) {
  return place < items.size() ? items[place] : items.emplace_back();
}

}  // namespace

Chronicle::Place::Place(ActionId id)
    : volume((id.number - 1) / kActionsPerVolume),
      chapter((id.number - 1) / kActionsPerChapter % kChaptersPerVolume),
      play((id.number - 1) % kActionsPerChapter) {}

const rules::Shared<Chronicle::Chapter>& Chronicle::chapter_at(const Place& place) const {
  return volumes_[place.volume]->chapters[place.chapter];
}

const KeptPlay& Chronicle::operator[](ActionId id) const {
  const Place place(id);
  return *chapter_at(place)->plays[place.play];
}

void Chronicle::put(ActionId id, std::shared_ptr<const KeptPlay> play) {
  const Place place(id);
  Volume& volume = grown_to(volumes_, place.volume).edit();
  Chapter& chapter = grown_to(volume.chapters, place.chapter).edit();
  chapter.plays.reserve(kActionsPerChapter);
  std::shared_ptr<const KeptPlay>& slot = grown_to(chapter.plays, place.play);

  const int more_warned = (play->warned() ? 1 : 0) - (slot && slot->warned() ? 1 : 0);
  chapter.warned += more_warned;
  volume.warned += more_warned;
  weight_ += play->weight() - (slot ? slot->weight() : 0);
  slot = std::move(play);
  last_ = std::max(last_, id);
}

const rules::Battle& Chronicle::snapshot(ActionId id) const {
  return *chapter_at(Place(snapshot_before(id)))->snapshot;
}

void Chronicle::set_snapshot(ActionId id, const rules::Battle& battle) {
  const Place place(id);
  Volume& volume = grown_to(volumes_, place.volume).edit();
  auto& snapshot = grown_to(volume.chapters, place.chapter).edit().snapshot;
  weight_ += weight_of(battle) - (snapshot ? weight_of(*snapshot) : 0);
  snapshot = std::make_shared<const rules::Battle>(battle);
}

ActionId Chronicle::shortly_before(rules::Turn turn) const {
  std::uint32_t earlier = 0;
  std::uint32_t later = (last_.number + kActionsPerSnapshot - 1) / kActionsPerSnapshot;
  while (later > earlier + 1) {
    const std::uint32_t middle = earlier + (later - earlier) / 2;
    (snapshot({middle * kActionsPerSnapshot + 1}).turn < turn ? earlier : later) = middle;
  }
  return {earlier * kActionsPerSnapshot + 1};
}

std::vector<ActionId> Chronicle::warned(ActionId upto, std::size_t most) const {
  std::vector<ActionId> ids;
  for (ActionId id = std::min(upto, last_); id && ids.size() < most; --id.number) {
    const Place place(id);
    if (volumes_[place.volume]->warned == 0) {
      id.number -= (id.number - 1) % kActionsPerVolume;
    } else if (chapter_at(place)->warned == 0) {
      id.number -= place.play;
    } else if ((*this)[id].warned()) {
      ids.push_back(id);
    }
  }
  std::reverse(ids.begin(), ids.end());
  return ids;
}

ActionId Chronicle::shared_with(const Chronicle& other) const {
  const ActionId end = std::min(last_, other.last_);
  ActionId id{1};
  while (id <= end) {
    const Place place(id);
    if (volumes_[place.volume].same_as(other.volumes_[place.volume])) {
      id.number += kActionsPerVolume;
    } else if (chapter_at(place).same_as(other.chapter_at(place))) {
      id.number += kActionsPerChapter;
    } else if (&(*this)[id] == &other[id]) {
      id = id.next();
    } else {
      break;
    }
  }
  return std::min(ActionId{id.number - 1}, end);
}

}  // namespace adjutant::replay
