// The rule systems. Those that are part of the program need no token.

#include "api/game/routes.h"
#include "api/json/system.h"
#include "replay/history/error.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

Response list_systems(const GameCall& call) {
  return Response::json(page_of(call, rules::systems(), system_summary_json));
}

// A club's own pack is not for strangers to read, so it is served only under /packs.
Response get_system(const GameCall& call) {
  try {
    return Response::json(system_json(rules::system_named(call.request.parameter("system"))));
  } catch (const rules::Error& error) {
    throw replay::Error(replay::Error::Kind::not_found, error.what());
  }
}

Response get_system_of_game(const GameCall& call) {
  const club::BranchKey line{call.game(), call.games.metadata().game(call.game()).line};
  return Response::json(system_json(*call.games.system(line)));
}

}  // namespace

void add_systems_routes(GameRoutes& routes) {
  routes.get("/systems", Need::anyone, {"after", "limit"}, list_systems);
  routes.get("/systems/{system}", Need::anyone, {}, get_system);
  routes.get(kGamePath + "/system", Need::read, {}, get_system_of_game);
}

}  // namespace adjutant::api
