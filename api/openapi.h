// The OpenAPI document: the fragments in schemas/openapi/, built into the program and merged.
#pragma once

#include "api/http/json.h"

namespace adjutant::api {

// Objects are merged member by member, so one fragment may add to another's path or schema.
const http::Json& openapi_document();

}  // namespace adjutant::api
