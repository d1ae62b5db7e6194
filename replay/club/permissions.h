// Who may change what in a game. What they may read is the Reader's business, in event.h.
//
// An umpire may do anything, and a spectator nothing. A player acts for their own side on the line
// where play continues, and for any side in a what-if of their own.
#pragma once

#include <string>
#include <variant>

#include "replay/club/members.h"

namespace adjutant::replay {

namespace deed {

struct Declare {
  const rules::Action& action;
};
struct Answer {
  ActionId action;
  const rules::Fields& answers;
};
struct Amend {
  ActionId action;
  const rules::Fields& changes;
};
// Keeping a flagged action as played, or accepting its new result.
struct ClearFlag {
  ActionId action;
};
struct Retract {
  ActionId action;
};
struct Reveal {
  ActionId action;
};
struct Dispute {
  const DisputeUpdate& update;
};
struct Fork {
  const WhatIf& what_if;
};
struct UpdateBranch {
  const BranchUpdate& update;
};

}  // namespace deed

using Deed = std::variant<deed::Declare, deed::Answer, deed::Amend, deed::ClearFlag, deed::Retract,
                          deed::Reveal, deed::Dispute, deed::Fork, deed::UpdateBranch>;

// Throws forbidden, saying whose deed it is. `line` is the branch just before the deed: call this
// inside the Change, so that it is judged under the game's lock.
void permit(Club& club, const Seat& seat, const BranchKey& key, const Line& line, const Deed& deed);

}  // namespace adjutant::replay
