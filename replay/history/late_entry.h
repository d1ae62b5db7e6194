// Where an entry belongs that says when it was played, and may have reached the log only after play
// had moved on.
#pragma once

#include "replay/history/history.h"

namespace adjutant::replay {

struct Landing {
  Place after;       // it goes after this place
  ActionId same_as;  // or nowhere, since this action has already done the same
};

// An action goes at the end of the phase in which it was played. One that begins a turn or a phase,
// or enters a chart cell, is the same as another scribe's that has done so since. It goes last if
// the record has no such turn.
Landing landing_of(const History& history, const rules::Action& action, const PlayedIn& played);

}  // namespace adjutant::replay
