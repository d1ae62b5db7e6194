// How two branches of a game are related, and what play would leave behind in moving between them.
#pragma once

#include <string>
#include <vector>

#include "club/games/games.h"

namespace adjutant::club {

// The position up to which the two branches' logs are the same events.
Position common_position(const std::vector<journal::BranchInfo>& branches, const std::string& one,
                         const std::string& other);

// Throws conflict if the command, which was written for the branch `from`, gives the id of an
// action that was entered after the two branches parted: on `to`, that id means another action or
// none.
void check_ids_carry_over(Games& games, const BranchKey& from, const BranchKey& to,
                          const Command& command);

struct AdoptionPlan {
  Adoption adoption;
  // For the adopted branch: the disputes as they stand on the branch that play leaves.
  std::vector<replay::Event> disputes;
};
AdoptionPlan plan_adoption(Games& games, const BranchKey& from, const BranchKey& to);

}  // namespace adjutant::club
