// What came of a command, as JSON: the Change of the OpenAPI document.
#pragma once

#include "api/json/values.h"
#include "club/games/permissions.h"

namespace adjutant::api {

// Adds `may` to an action's JSON: what the caller may do to it.
JsonText with_permissions(JsonText action, const club::Permissions& permissions,
                          const replay::ActionRecord& record);

JsonText change_json(const club::Receipt& receipt, const club::Permissions& permissions);
// Each action comes with its `before`, and those that read the same as before are left out.
JsonText preview_json(const club::Receipt& receipt);

}  // namespace adjutant::api
