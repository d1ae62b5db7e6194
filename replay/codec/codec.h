// Events to and from their stored form, schemas/events.capnp.
//
// Decoding throws Error: newer_format, naming both versions, or damaged.
#pragma once

#include <string>
#include <string_view>

#include "replay/event.h"

namespace adjutant::replay {

journal::Entry encode(const Event& event, const std::string& author);
Logged decode(const journal::Record& record);

}  // namespace adjutant::replay
