// Receives a request's head (its first line and its headers) within the limits, and makes the
// checks that need no body. Internal to api/http. Every refusal is a thrown Problem.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "api/http/message.h"
#include "api/http/problem.h"
#include "api/http/transport/connection.h"
#include "api/http/transport/proxy.h"

namespace adjutant::api::http {

struct Head {
  std::string request_line;  // For cpp-httplib to parse. Its target is never absolute.
  Fields headers;            // Leaves out those with no value.
};

// Nothing if the client has closed the connection, or has stayed idle.
[[nodiscard]] std::optional<Head> receive_head(Connection& connection);

// The next line up to its LF, or nothing if the client stops first.
[[nodiscard]] std::optional<std::string> receive_line(Connection& connection,
                                                      const std::function<Problem()>& too_long);
// Headers or trailers, up to an empty line. `size` is what the head has taken of its limit so far.
[[nodiscard]] std::optional<Fields> receive_fields(Connection& connection, std::size_t size = 0);

// Refuses a write that a browser sent for a page from another site.
void check_same_site(const Request& request, const std::optional<PublicUrl>& public_url);

[[nodiscard]] Problem malformed(const std::string& detail);
[[nodiscard]] Problem too_slow();

}  // namespace adjutant::api::http
