// Which of an action's steps are taken, and how long each result is needed.
//
// It is made afresh for each action, since the facts settle many conditions. A result that only a
// branch not taken would read can then be forgotten at once, which is what lets the odds merge.
#pragma once

#include <cstddef>
#include <vector>

#include "rules/packs/evaluator.h"

namespace adjutant::rules::packs {

struct Plan {
  static constexpr int kNever = -1;
  static constexpr int kToTheEnd = 1'000'000;

  // For each step: whether it is left out, as its condition fails or a stated outcome spares it.
  std::vector<bool> skipped;
  // For each slot: the last step that reads it.
  std::vector<int> last_read;

  [[nodiscard]] bool wants(std::size_t slot) const { return last_read[slot] != kNever; }
};

Plan plan_for(const Procedure& procedure, const Named<Value>& outcomes, Evaluator& evaluator);

}  // namespace adjutant::rules::packs
