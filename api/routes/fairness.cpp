// The fairness of dice, over all of a club's games.
#include "club/fairness.h"

#include "api/game/heavy.h"
#include "api/json/luck.h"
#include "api/route.h"

namespace adjutant::api {
namespace {

Response get_fairness(const Call& call) {
  return Response::json(fairness_json(club::club_fairness(call.club, call.caller.reader)));
}

}  // namespace

void add_fairness_routes(Routes& routes) {
  routes.get("/fairness", Need::deputy, {}, heavy(get_fairness));
}

}  // namespace adjutant::api
