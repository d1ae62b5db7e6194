// Turns a pack's changes into effects. Formulas see the battle as it was before the action, but
// changes to one counter build on each other.
#pragma once

#include "rules/packs/evaluator.h"

namespace adjutant::rules::packs {

// Adds the step's effects to those so far.
void make_change(const Step& step, Evaluator& evaluator, Table& table, const State& slots,
                 Effects& effects);

}  // namespace adjutant::rules::packs
