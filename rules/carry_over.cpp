#include "rules/carry_over.h"

namespace adjutant::rules {

Effects carry_turn_counts(const Unit& from, const Unit& into) {
  Effects effects;
  for (const auto& [name, memo] : from.memory.memos) {
    const int* count = std::get_if<int>(&memo.value);
    if (memo.lasts != Lasts::turn || count == nullptr) continue;
    if (into.memory.has(name) && into.memory.number(name) >= *count) continue;
    effects += Remembers{into.id, name, *count};
  }
  return effects;
}

}  // namespace adjutant::rules
