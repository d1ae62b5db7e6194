#include "replay/analysis/memo/memoized_history.h"

#include "replay/history/digest.h"
#include "replay/history/interruption.h"
#include "replay/history/snapshots.h"

namespace adjutant::replay {

MemoizedHistory::MemoizedHistory(const History& history, Memo memo)
    : history_(history), memo_(std::move(memo)) {
  if (!memo_.keeps()) return;
  digests_.reserve(history.last_place().number + 1);
  Digest so_far;
  digests_.push_back(so_far.value());
  for (Place place = kFirstPlace; place <= history.last_place(); place = place.next()) {
    const ActionId id = history.id_at(place);
    const RecordVersion version = history.version_of(id);
    so_far.add(id.number).add(version.last_event).add(version.secret_events);
    digests_.push_back(so_far.value());
  }
}

std::string MemoizedHistory::name_from(Place first, std::string_view kind) const {
  return std::string(kind) + ' ' + std::to_string(digest(first.previous()));
}

std::shared_ptr<const Narration> narration_at(const MemoizedHistory& history, Place place) {
  return history.memo().value(history.name_from(place, "narration"), history.digest(place), [&] {
    return narrate(history->system(), history->before(place), history->load(place));
  });
}

const rules::Battle& MemoizedHistory::Cursor::before(Place place) {
  interruption_point();
  if (!next_ || next_.next() < Snapshots::at_or_before(place)) {
    battle_ = history_.before(place);
    next_ = place;
  }
  for (; next_ < place; next_ = next_.next()) rules::apply(battle_, history_.load(next_).effects());
  return battle_;
}

}  // namespace adjutant::replay
