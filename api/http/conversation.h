// Answers one connection's requests, with cpp-httplib to parse and frame them. Internal to
// api/http.
#pragma once

#include <atomic>

#include "api/http/connection.h"
#include "api/http/router.h"
#include "api/http/server.h"

namespace adjutant::api::http {

// What all of a server's connections share.
struct Service {
  Router router;
  ServerOptions options;
  std::atomic<bool> stopping = false;
};

// Returns when the connection is of no more use.
void converse(Service& service, Connection& connection);

}  // namespace adjutant::api::http
