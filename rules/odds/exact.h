// Exact odds: the rule is run down every path that its dice can take.
//
// Two kinds of path have no end, and each is summed only when the rule shows that it can be:
// - Extra dice on the highest face. Past some number of hits, more must change nothing, as when the
//   target is wiped out. That is tried at that number, the next, and two far beyond.
// - A roll that is made again, as on a tie. The second round must have just the odds of the first,
//   and the rule must be willing to go on for as many rounds as a roll may have dice.
#pragma once

#include <optional>

#include "rules/odds/endings.h"
#include "rules/odds/merge.h"
#include "rules/odds/stand_ins.h"

namespace adjutant::rules::odds {

// None if the odds cannot be had in `budget` runs of the rule.
std::optional<Tally> exact_tally(const Scene& scene, const Action& action, int budget,
                                 Endings& endings, Merger& merger, StandIns& stand_ins);

}  // namespace adjutant::rules::odds
