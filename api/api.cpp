#include "api/api.h"

#include "api/route.h"

namespace adjutant::api {

#define ROUTES(name) void add_##name##_routes(Routes& routes);
#include "api/routes.def"
#undef ROUTES

namespace {

void add_metrics_routes(Routes& routes, std::shared_ptr<const http::Metrics> metrics) {
  const auto report = [metrics = std::move(metrics)](const auto& /*request*/) {
    return Response::content(http::kMetricsMediaType, metrics->text(ADJUTANT_VERSION));
  };
  const auto owner_only = [gatekeeper = routes.gatekeeper()](const http::Request& request) {
    static_cast<void>(gatekeeper->admit(request, Need::owner));
  };
  routes.get("/metrics", Need::owner, {}, report);
  // Where Prometheus looks unless it is told otherwise.
  routes.router().get("/metrics", report, {.gate = owner_only});
}

}  // namespace

http::Router make_router(club::Club& club, const std::string& owner_token,
                         const Listening& listening, std::shared_ptr<const http::Metrics> metrics) {
  http::Router router;
  Routes routes(router, std::make_shared<Gatekeeper>(club, owner_token, listening));
#define ROUTES(name) add_##name##_routes(routes);
#include "api/routes.def"
#undef ROUTES
  add_metrics_routes(routes, std::move(metrics));
  return router;
}

}  // namespace adjutant::api
