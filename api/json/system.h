// A rule system's description as JSON, from which a client can make every form.
#pragma once

#include "api/json/values.h"
#include "rules/system.h"

namespace adjutant::api {

JsonText system_summary_json(const rules::System& system);
JsonText system_json(const rules::System& system);

}  // namespace adjutant::api
