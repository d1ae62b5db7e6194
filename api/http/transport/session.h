// Answers one connection's requests, with cpp-httplib to parse their first lines and frame the
// replies. Internal to api/http.
#pragma once

#include <atomic>

#include "api/http/router.h"
#include "api/http/transport/connection.h"
#include "api/http/transport/server.h"

namespace adjutant::api::http {

// What all of a server's connections share.
struct Service {
  Router router;
  ServerOptions options;
  std::atomic<bool> stopping = false;
};

// Returns when the connection has been closed.
void serve_connection(Service& service, Connection& connection);

}  // namespace adjutant::api::http
