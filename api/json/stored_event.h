// Events as JSON that loses nothing, for the engine in a browser. Phones keep it between releases,
// so a name in it is never changed or reused, and a member that is missing reads as blank.
#pragma once

#include "api/http/json.h"
#include "api/json/values.h"

namespace adjutant::api {

JsonText stored_event_json(const replay::Logged& logged);
// Throws newer_format for a member or a kind that this version does not know, and the JSON
// library's error for a value of the wrong type.
replay::Logged read_stored_event(const http::Json& json);

}  // namespace adjutant::api
