// The OpenAPI document: the fragments in schemas/openapi/, built into the program and merged.
#pragma once

#include <string>

namespace adjutant::api {

// Objects are merged member by member, so one fragment may add to another's path or schema.
// `under` is the path at which a proxy serves the server, if any.
std::string openapi_document(const std::string& under = "");

}  // namespace adjutant::api
