// Reading a branch: its state at any point, its actions in words, and its events.
#include <algorithm>

#include "api/game/heavy.h"
#include "api/game/routes.h"
#include "api/json/action.h"
#include "api/json/change.h"
#include "api/json/event.h"
#include "api/json/log.h"
#include "api/json/offers.h"
#include "api/json/state.h"
#include "replay/history/battle_export.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using club::HistoryPtr;
using replay::ActionId;
using replay::ActionRecord;
using replay::Narration;

constexpr int kMaxEventsPerLog = 5000;

club::Permissions permissions_on(const GameCall& call, const replay::History& history) {
  return {call.games, call.caller, call.key(), history};
}

std::optional<replay::Place> place_in(const GameCall& call, const std::string& name) {
  const auto number = call.number(name, 0, club::kMaxEventsPerBranch);
  if (!number) return std::nullopt;
  return replay::Place{static_cast<std::uint32_t>(*number)};
}

replay::Point point_in(const GameCall& call, const replay::History& history) {
  replay::Point point = call.point();
  const std::optional<replay::Place> place = place_in(call, "place");
  if (!place) return point;
  if (point.turn || point.phase || point.action) {
    throw bad_parameter("place", "give place alone, without at, turn or phase");
  }
  return {.action = to_string(*place ? history.load(*place).id : ActionId{})};
}

Response get_state(const GameCall& call) {
  const HistoryPtr history = call.history();
  const JsonText state =
      state_json(*history, replay::moment_at(*history, point_in(call, *history)));
  return with_head(Response::json(state), history->head());
}

Response get_offers(const GameCall& call) {
  const HistoryPtr history = call.history();
  const rules::Battle battle = history->after(replay::locate(*history, call.point()));
  const auto named = [&](const std::string& parameter) -> const rules::Unit* {
    const std::optional<std::string> id = call.word(parameter);
    return id ? &battle[rules::UnitId{*id}] : nullptr;
  };
  const rules::Unit* only = named("unit");
  const rules::Unit* target = named("target");
  JsonText units = JsonText::array();
  for (const rules::Unit& unit : battle.units) {
    if (only == nullptr || only == &unit)
      units.push_back(offers_json(history->system(), battle, unit, target));
  }
  return with_head(Response::json(JsonText::object({{"units", units}})), history->head());
}

Response get_action(const GameCall& call) {
  const HistoryPtr history = call.history();
  const ActionRecord& record = history->find(call.request.parameter("action"));
  const JsonText action =
      with_permissions(record_json(*history, record.id), permissions_on(call, *history), record);
  return with_head(Response::json(action), history->head());
}

replay::Place first_on_page(const GameCall& call, const replay::History& history) {
  const std::string name = call.text("after").value_or("a0");
  // A client that counts back by ids may land on somebody else's secret.
  const replay::ActionId id =
      rules::looks_like_an_id(name) ? replay::read_action_id(name) : replay::ActionId{};
  const replay::Place after = id && id <= history.newest()
                                  ? history.place_of(id)
                                  : replay::locate(history, {.action = name});
  const replay::Place asked = place_in(call, "after_place").value_or(replay::Place{});
  return std::max(after, std::min(asked, history.last_place())).next();
}

Response get_timeline(const GameCall& call) {
  const HistoryPtr history = call.history();
  const std::optional<rules::Turn> turn = call.point().turn;
  const std::optional<std::string> named = call.word("unit");
  const rules::UnitId unit = named ? history->battle()[rules::UnitId{*named}].id : rules::UnitId{};
  const replay::Place first =
      std::max(first_on_page(call, *history), history->shortly_before(turn.value_or(0)));

  const club::Permissions permissions = permissions_on(call, *history);
  Page page(call);
  replay::walk_timeline(
      *history, first, [&](const ActionRecord& record, const Narration& narration) {
        if (turn && narration.turn != *turn) return narration.turn < *turn;
        if (unit && !rules::among(unit, narration.units)) return true;
        return page.add(
            to_string(record.id),
            with_permissions(record_json(*history, record, narration), permissions, record));
      });
  return with_head(Response::json(page.json()), history->head());
}

Response list_disputes(const GameCall& call) {
  const HistoryPtr history = call.history();
  const club::Permissions permissions = permissions_on(call, *history);
  Page page(call);
  for (replay::Place place = first_on_page(call, *history); place <= history->last_place();
       place = place.next()) {
    const ActionRecord& record = history->load(place);
    const ActionId id = record.id;
    if (!record.action.dispute || record.resolved.standing == replay::Standing::abandoned) continue;
    const JsonText action = with_permissions(record_json(*history, id), permissions, record);
    if (!page.add(to_string(id), action)) break;
  }
  return with_head(Response::json(page.json()), history->head());
}

Response list_events(const GameCall& call) {
  const auto system = call.games.system(call.key());
  Page page(call);
  call.games.events(call.key(), call.caller.reader, call.after_position(),
                    [&](const replay::Logged& logged) {
                      return page.add(std::to_string(logged.position), event_json(*system, logged));
                    });
  return Response::json(page.json());
}

Response get_log(const GameCall& call) {
  const std::size_t most = call.number("limit", 1, kMaxEventsPerLog).value_or(kMaxEventsPerLog);
  return Response::json(log_json(call.games, call.key(), call.caller, call.after_position(), most));
}

Response export_battle(const GameCall& call) {
  const rules::Opening now = call.games.metadata().game(call.game()).opening;
  return download("text/plain; charset=utf-8", call.game() + "-" + call.key().branch + ".battle",
                  replay::write_battle(*call.history(), now.title, now.date));
}

Response export_branch(const GameCall& call, const GameRoutes::Exports& exports) {
  Names formats{"battle"};
  for (const auto& known : exports) {
    if (known.first != formats.front()) formats.push_back(known.first);
  }
  return exports.at(call.choice("format", formats))(call);
}

}  // namespace

void add_history_routes(GameRoutes& routes) {
  routes.get(kBranchPath + "/state", Need::read, {"turn", "phase", "at", "place", "as_of"},
             get_state);
  routes.get(kBranchPath + "/offers", Need::read,
             {"unit", "target", "turn", "phase", "at", "as_of"}, get_offers);
  routes.get(kActionPath, Need::read, {"as_of"}, get_action);
  routes.get(kBranchPath + "/timeline", Need::read,
             {"unit", "turn", "as_of", "after", "after_place", "limit"}, get_timeline);
  routes.get(kBranchPath + "/disputes", Need::read, {"as_of", "after", "limit"}, list_disputes);
  routes.get(kBranchPath + "/events", Need::read, {"after", "limit"}, list_events);
  routes.get(kBranchPath + "/log", Need::read, {"after", "limit"}, get_log);
  routes.export_as("battle", heavy(export_battle));
  routes.get(
      kBranchPath + "/export", Need::read, {"format", "as_of"},
      [exports = routes.exports()](const GameCall& call) { return export_branch(call, *exports); });
}

}  // namespace adjutant::api
