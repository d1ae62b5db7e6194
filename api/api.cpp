#include "api/api.h"

#include "api/errors.h"
#include "api/route.h"

namespace adjutant::api {

#define ROUTES(name) void add_##name##_routes(Routes& routes);
#include "api/routes.def"
#undef ROUTES

http::Router make_router(replay::Club& club, const std::string& owner_token,
                         const Listening& listening) {
  http::Router router;
  router.map_errors(problem_for);
  Routes routes(router, std::make_shared<Gatekeeper>(club, owner_token, listening));
#define ROUTES(name) add_##name##_routes(routes);
#include "api/routes.def"
#undef ROUTES
  return router;
}

}  // namespace adjutant::api
