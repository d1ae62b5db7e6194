// One effect from its stored form. For .cpp files only: it brings in Cap'n Proto.
#pragma once

#include "rules/effects.h"
#include "schemas/events.capnp.h"

namespace adjutant::club {

// Call it inside `read_flat`, which turns what it throws into an Error.
rules::Effect decode_effect(schemas::Effect::Reader stored);

}  // namespace adjutant::club
