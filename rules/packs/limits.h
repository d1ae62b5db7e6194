// The limits on a pack, besides its size. One past a limit is refused as it is read.
#pragma once

#include <cstddef>

namespace adjutant::rules::packs {

inline constexpr std::size_t kMaxMistakes = 100;   // that are listed
inline constexpr std::size_t kMaxTextBytes = 500;  // of a label, a message or a formula
inline constexpr int kMaxFormulaDepth = 32;
// Of any one list or section: facts, steps, modifiers, a die's faces, a chart's rows.
inline constexpr std::size_t kMaxItems = 100;
inline constexpr std::size_t kMaxTypes = 500;  // and as many weapons
// The numbers that one action works out.
inline constexpr std::size_t kMaxSlots = 512;

}  // namespace adjutant::rules::packs
