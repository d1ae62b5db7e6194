// A battle that is never stored, in which the writer of a pack tries it out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "replay/history/history.h"
#include "rules/packs/check.h"

namespace adjutant::replay {

inline constexpr std::size_t kMaxScratchActions = 200;

// Lines to start from: the set-up of the first example that passes, or else two made-up units. The
// pack must have no mistakes.
std::string scratch_start(const rules::PackCheck& pack);
// The notation has no `game` line. Throws rules::Errors, with every bad line.
History play_scratch(const rules::SystemPtr& system, std::string_view notation);
// The action as the next line of the battle, with simulated dice for those that it lacks.
std::string rolled_line(const History& history, rules::Action action, std::uint64_t seed);

}  // namespace adjutant::replay
