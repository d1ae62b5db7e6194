// The journal's events as JSON, with nothing left out.
#pragma once

#include "api/json/values.h"
#include "rules/system.h"

namespace adjutant::api {

JsonText event_json(const rules::System& system, const replay::Logged& logged);
// "losses", "becomes" and so on.
const char* effect_kind(const rules::Effect& effect);
JsonText effect_json(const rules::Effect& effect);

}  // namespace adjutant::api
