// Entering a batch, which may be too long to hold as events.
#pragma once

#include <set>
#include <vector>

#include "club/games/command.h"
#include "club/games/metadata.h"
#include "replay/history/draft.h"

namespace adjutant::club {

// Where a long batch's events go as it is entered, and what must still be known of them after.
struct HandedOver {
  replay::Handover handover;  // with none, all stay in the draft
  std::set<replay::ActionId> touched;
  // Those that enter a chart cell, are the first to look for one, or declare the first secret.
  std::vector<replay::Event> about_cells;
};

// Returns the last of the batch's actions. The draft is left with the events that came last.
replay::ActionId enter_batch(const EnterBatch& batch, const Metadata& metadata,
                             replay::Draft& draft, HandedOver& handed_over);

}  // namespace adjutant::club
