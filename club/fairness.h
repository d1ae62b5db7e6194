// Whether the dice of a whole club are fair.
#pragma once

#include <functional>

#include "club/club.h"
#include "replay/analysis/luck/fairness.h"

namespace adjutant::club {

// A club's games are read newest first, until either of these is reached.
inline constexpr int kMaxFairnessBranches = 2'000;
inline constexpr std::int64_t kMaxFairnessActions = 1'000'000;

// Generated battles and tests are left out, as is any game that is not `wanted`. Dice that name
// nobody are their side's player's. If it has several, they are those of the one who entered them,
// or else the whole team's.
replay::Fairness club_fairness(Club& club, const replay::Reader& reader,
                               const std::function<bool(const GameSummary&)>& wanted = {});

}  // namespace adjutant::club
