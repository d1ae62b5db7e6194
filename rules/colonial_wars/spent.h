// What a unit's figures have done, and so cannot do again. The limits belong to each figure, so
// these tallies follow figures that fall, split off or merge.
#pragma once

#include "rules/colonial_wars/quality.h"

namespace adjutant::rules::colonial_wars {

// Some of a unit's figures.
using Tally = MemoKey<Mix>;

// CW-14
inline constexpr Tally kFiredOnce{"fired-once"};  // or twice
inline constexpr Tally kFiredTwice{"fired-twice"};
inline constexpr Tally kFiredHalf{"fired-half"};  // a half shot, which leaves them empty next turn
inline constexpr Tally kUnloaded{"unloaded"};
// CW-19
inline constexpr Tally kStruck{"struck"};  // have rolled in this turn's round
inline constexpr Tally kJustFled{"just-fled"};

// Never more than the unit now has.
Mix tally(const Unit& unit, Tally key);
Effects set_tally(const Unit& unit, Tally key, const Mix& figures);

// The owner is taken to lose spent figures first, and to detach fresh ones first. So no warning
// comes of a choice that the record does not show.
Effects spent_after_losing(const Unit& unit, const Mix& fallen);
Effects spent_after_split(const Unit& parent, const Unit& detachment, const Mix& leaving);
Effects spent_after_merge(const Unit& unit, const Unit& into);

}  // namespace adjutant::rules::colonial_wars
