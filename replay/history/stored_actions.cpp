#include "replay/history/stored_actions.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace adjutant::replay {
namespace {

// A request is put together before it starts, and whoever made it may stop early.
constexpr std::size_t kMostActionsInARequest = 512;

// The actions from `first` on that are not in memory and share its store.
std::vector<EventRange> stored_together(const ActionVector& actions, ActionId first,
                                        ActionId last) {
  const ActionStore* store = actions[first].store();
  std::vector<EventRange> ranges{actions[first].events()};
  for (ActionId id = first.next(); id <= last && ranges.size() < kMostActionsInARequest;
       id = id.next()) {
    const LazyAction& action = actions[id];
    if (action.record() != nullptr || action.store() != store) break;
    ranges.push_back(action.events());
  }
  return ranges;
}

}  // namespace

std::size_t load_records(const ActionVector& actions, ActionId first, ActionId last) {
  std::size_t loaded = 0;
  for (ActionId id = first; id <= last;) {
    if (actions[id].record() != nullptr) {
      id = id.next();
      continue;
    }
    actions[id].store()->read(stored_together(actions, id, last), [&](ActionRecord&& record) {
      record.id = id;
      if (actions[id].remember(std::make_unique<const ActionRecord>(std::move(record)))) ++loaded;
      id = id.next();
    });
  }
  return loaded;
}

const ActionRecord& RecordWindow::read(ActionId id) {
  constexpr std::uint32_t kActionsInAWindow = 128;
  const LazyAction& action = actions_[id];
  if (const ActionRecord* known = action.record()) return *known;
  if (records_.empty() || id < records_.front().id || id > records_.back().id) {
    records_.clear();
    const ActionId last = std::min(ActionId{id.number + kActionsInAWindow - 1}, actions_.newest());
    action.store()->read(stored_together(actions_, id, last), [&](ActionRecord record) {
      record.id = {id.number + static_cast<std::uint32_t>(records_.size())};
      records_.push_back(std::move(record));
    });
  }
  return records_[id.number - records_.front().id.number];
}

bool apply_effects(const ActionVector& actions, ActionId first, ActionId last,
                   rules::Battle& battle, const std::function<bool()>& go_on) {
  for (ActionId id = first; id <= last;) {
    if (const ActionRecord* record = actions[id].record()) {
      if (!go_on()) return false;
      rules::apply(battle, record->effects());
      id = id.next();
    } else {
      const std::vector<EventRange> ranges = stored_together(actions, id, last);
      if (!actions[id].store()->apply_effects(ranges, battle, go_on)) return false;
      id.number += ranges.size();
    }
  }
  return true;
}

}  // namespace adjutant::replay
