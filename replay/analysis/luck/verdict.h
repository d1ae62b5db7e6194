// Whether a battle was won by dice or by decisions.
#pragma once

#include "replay/analysis/luck/luck.h"

namespace adjutant::replay {

// Less worth than this is nothing: it would be printed as 0.0.
inline constexpr double kNegligibleWorth = 0.05;

LuckVerdict judge_luck(const rules::Battle& battle, const Luck& luck);

}  // namespace adjutant::replay
