// The rule systems. They are part of the program, so they need no token.
#include <nlohmann/json.hpp>

#include "api/json/system.h"
#include "api/route.h"

namespace adjutant::api {
namespace {

Response list_systems(const Call& call) {
  return Response::json(page_of(call, list_json(rules::systems(), system_summary_json)));
}

Response get_system(const Call& call) { return Response::json(system_json(call.system())); }

}  // namespace

void add_systems_routes(Routes& routes) {
  routes.get("/systems", Need::anyone, {"after", "limit"}, list_systems);
  routes.get("/systems/{system}", Need::anyone, {}, get_system);
}

}  // namespace adjutant::api
