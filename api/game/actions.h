// Entering an action, for a route that states one in its own way.
#pragma once

#include "api/game/call.h"
#include "rules/notation/notation.h"

namespace adjutant::api {

// As POST …/actions does, with the same query.
Response enter_entry(const GameCall& call, const rules::Entry& entry);

}  // namespace adjutant::api
