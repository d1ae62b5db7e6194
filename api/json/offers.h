// What units can do now, as JSON.
#pragma once

#include "api/http/json_text.h"
#include "rules/system.h"

namespace adjutant::api {

// With a target, only the actions that take one.
http::JsonText offers_json(const rules::System& system, const rules::Battle& battle,
                           const rules::Unit& unit, const rules::Unit* target);

}  // namespace adjutant::api
