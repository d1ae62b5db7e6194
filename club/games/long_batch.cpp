#include "club/games/long_batch.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "club/games/action_lists.h"
#include "replay/history/moment.h"

namespace adjutant::club {
namespace {

// Picks out the events that HandedOver::about_cells keeps.
class CellEventFilter {
 public:
  bool admits(const replay::Event& event) {
    if (const auto* declared = std::get_if<replay::Declared>(&event.body)) {
      const bool first_secret = event.audience.secret() && !std::exchange(has_secret_, true);
      return first_secret || declared->action.is(rules::Verb::chart);
    }
    const auto* resolved = std::get_if<replay::Resolved>(&event.body);
    if (resolved == nullptr || event.audience.secret()) return false;
    const std::size_t known = sought_.size();
    const std::vector<rules::Cell>& cells = resolved->resolution.working.cells;
    sought_.insert(cells.begin(), cells.end());
    return sought_.size() > known;
  }

 private:
  bool has_secret_ = false;
  std::set<rules::Cell> sought_;
};

}  // namespace

replay::ActionId enter_batch(const EnterBatch& batch, const Metadata& metadata,
                             replay::Draft& draft, HandedOver& handed_over) {
  const replay::History& history = draft.history();
  const std::size_t lines = batch.actions.lines;
  replay::require_room(history.head(), lines);
  replay::command::EnterAll listed = expand(batch, history, metadata);
  if (lines == 0 || replay::place_before(history, batch.where) < history.last_place()) {
    StatedActions rest = as_list(batch.actions);
    std::move(rest.begin(), rest.end(), std::back_inserter(listed.actions));
    return draft.apply(std::move(listed));
  }

  if (!listed.actions.empty()) draft.apply(std::move(listed));
  replay::ActionId last;
  std::size_t entered = 0;
  CellEventFilter filter;
  batch.actions.read(replay::ActionStream::Wanted::all, [&](replay::StatedAction stated) {
    last = draft.declare(std::move(stated.action));
    if (++entered % replay::kActionsBetweenHandovers != 0) return;
    replay::require_room(history.head(), lines - std::min(entered, lines));
    if (!handed_over.handover) return;
    for (const replay::Event& event : draft.events()) {
      handed_over.touched.insert(handed_over.touched.end(), event.action);
      if (filter.admits(event)) handed_over.about_cells.push_back(event);
    }
    draft.go_on_from(handed_over.handover(history, draft.events()));
  });
  return last;
}

}  // namespace adjutant::club
