// Takes the steps of a pack's action, or those of a new turn.
#pragma once

#include "rules/action.h"
#include "rules/packs/evaluator.h"

namespace adjutant::rules::packs {

// The evaluator has its inputs already. The action gives the rulings and the stated outcomes.
Effects follow_steps(const Procedure& procedure, const Action& action, Evaluator& evaluator,
                     Table& table);

}  // namespace adjutant::rules::packs
