// Receives a request's head (its first line and its headers) before cpp-httplib parses it, and
// judges the request by its head alone. Internal to api/http. Every refusal is a thrown Problem.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "api/http/connection.h"
#include "api/http/message.h"
#include "api/http/problem.h"

namespace adjutant::api::http {

// The next head, in a form that is safe to give to cpp-httplib, or nothing if the client is done.
[[nodiscard]] std::optional<std::string> receive_head(Connection& connection);

[[nodiscard]] bool has_body(const Request& request);

// Refuses a body that is compressed, of unclear length, or declared to be over the limit.
void check_body_headers(const Request& request, std::size_t limit);

// Refuses a write that a browser sent for a page from another site.
void check_same_site(const Request& request);

[[nodiscard]] Problem malformed(const std::string& detail);
[[nodiscard]] Problem body_too_large(std::size_t limit);
[[nodiscard]] Problem too_slow();

}  // namespace adjutant::api::http
