// The limits on what a battle may hold. Input past one is refused.
#pragma once

#include <cstddef>

namespace adjutant::rules {

inline constexpr std::size_t kMaxActionBytes = std::size_t{64} << 10;
inline constexpr std::size_t kMaxImportBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxUnits = 2'000;
inline constexpr std::size_t kMaxSides = 16;
inline constexpr std::size_t kMaxWordBytes = 64;
inline constexpr int kMaxDice = 1'000;
inline constexpr int kMaxPoolDieSides = 100;
inline constexpr std::size_t kMaxSymbols = 8;  // on one kind of die
inline constexpr int kMaxFigures = 10'000;
inline constexpr int kMaxFirstTurn = 1'000;
// Small enough that no sum of a battle's numbers overflows.
inline constexpr int kMaxNumber = 1'000'000;

}  // namespace adjutant::rules
