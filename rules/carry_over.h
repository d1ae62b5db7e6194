// What units have spent this turn, kept right when they merge or split, so that regrouping earns no
// second shot or move. A split copies every memo to the detachment, and a merge copies none.
#pragma once

#include <algorithm>

#include "rules/effects.h"
#include "rules/limits.h"

namespace adjutant::rules {

// For a merge: `into` takes each of the turn's marks and counts where `from` has the greater.
Effects carry_turn_counts(const Unit& from, const Unit& into);

// For a merge: a count of figures, such as those that have fired, is the sum of the two.
template <class Name>
Effects carry_sum(const Unit& from, const Unit& into, const MemoKey<int, Name>& key) {
  if (!from.memory.has(key)) return {};
  return {remember(into.id, key, std::min(from.memory[key] + into.memory[key], kMaxNumber))};
}

// For a split: such a count stays with the parent, as far as the figures that it keeps allow.
template <class Name>
Effects divide_count(const Unit& parent, const Unit& detachment, const MemoKey<int, Name>& key) {
  if (!parent.memory.has(key)) return {};
  const int kept = std::min(parent.memory[key], parent.figures - detachment.figures);
  return {remember(parent.id, key, kept), remember(detachment.id, key, parent.memory[key] - kept)};
}

}  // namespace adjutant::rules
