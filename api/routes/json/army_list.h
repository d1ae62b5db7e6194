// An army list as JSON.
#pragma once

#include <vector>

#include "api/json/values.h"
#include "lists/muster.h"

namespace adjutant::api {

// The ArmyList of the OpenAPI document.
JsonText army_list_json(const lists::ArmyList& list, const std::vector<lists::MusteredUnit>& units,
                        const rules::System& system);

}  // namespace adjutant::api
