// The lines of notation that make one battle look like another, as far as the table shows it.
// Notation states actions and not results, so an export needs these wherever it cannot give the
// action.
#pragma once

#include <functional>

#include "rules/notation/notation.h"
#include "rules/system.h"

namespace adjutant::replay {

// Calls `enter` with each line in turn, which must apply the line to `now` if it can be played.
void put_right(const rules::System& system, const rules::Battle& now, const rules::Battle& wanted,
               const std::function<void(rules::Entry)>& enter);

}  // namespace adjutant::replay
