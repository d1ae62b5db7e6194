// Serving behind a reverse proxy, which has a scheme, a host and perhaps a path of its own.
#pragma once

#include <string>
#include <string_view>

#include "api/http/message.h"

namespace adjutant::api::http {

// Where clients reach the server.
struct PublicUrl {
  std::string origin;  // As a browser sends it: "https://club.example".
  std::string path;    // "/adjutant", or empty.

  [[nodiscard]] std::string text() const { return origin + path; }
};

// Throws std::invalid_argument, whose message says what is wrong.
[[nodiscard]] PublicUrl read_public_url(std::string_view text);

// Takes the public path off the request's, unless the proxy has done so already. From a proxy on
// this machine, the client is the last address in X-Forwarded-For.
void see_through_proxy(const PublicUrl& url, Request& request);

}  // namespace adjutant::api::http
