// What the server says of itself, to anyone.
#include <nlohmann/json.hpp>

#include "api/openapi.h"
#include "api/route.h"

namespace adjutant::api {
namespace {

Response health() { return Response::json({{"status", "ok"}, {"version", ADJUTANT_VERSION}}); }

}  // namespace

void add_server_routes(Routes& routes) {
  routes.router().get("/health", [](const http::Request&) { return health(); });
  routes.get("/health", Need::anyone, {}, [](const Call&) { return health(); });
  routes.get("/openapi.json", Need::anyone, {},
             [](const Call&) { return Response::json(openapi_document()); });
}

}  // namespace adjutant::api
