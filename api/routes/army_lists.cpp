// Reading an army list for a game. Its units are then entered as a batch, once they are checked.
#include "api/route.h"
#include "api/routes/json/army_list.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

Response read_army_list(const Call& call) {
  const std::optional<std::string> side = call.word("side");
  if (!side) throw bad_parameter("side", "say which side fields the list");
  const club::HistoryPtr history = call.history();
  const rules::Battle& battle = history->battle();
  const std::string& id = battle[rules::SideId{*side}].id.text;
  const lists::ArmyList list = lists::read_army_list(call.request.body);
  return Response::json(
      army_list_json(list, lists::muster(list, history->system(), id, battle), history->system()));
}

}  // namespace

void add_army_lists_routes(Routes& routes) {
  routes.post(kBranchPath + "/army-list", Need::umpire, {"side"}, read_army_list,
              lists::kMaxListBytes);
}

}  // namespace adjutant::api
