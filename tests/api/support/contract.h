// Holds a real reply against the OpenAPI document, which must describe its every field.
#pragma once

#include <string>

#include "support/http_client.h"

namespace adjutant::test_support {

// How the reply departs from the document, or nothing. `route` is a path of the document, or empty
// for a request that no route took, whose reply must be a problem. Any thread may call it.
std::string breach_of_contract(const std::string& method, const std::string& route,
                               const HttpReply& reply);

}  // namespace adjutant::test_support
