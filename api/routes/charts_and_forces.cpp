// What the club keeps for each rule system: its charts and its saved forces.
#include <nlohmann/json.hpp>

#include "api/encoding/encoding.h"
#include "api/json/body.h"
#include "api/json/values.h"
#include "api/route.h"
#include "club/chart_edits.h"
#include "club/forces.h"
#include "club/people/players.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"

namespace adjutant::api {
namespace {

Response cells_reply(const Call& call, const rules::System& system) {
  return Response::json(
      JsonText::object({{"cells", cells_json(call.club.metadata().charts(system))}}));
}

// A phone needs these to work out an action while the server is out of reach.
Response get_charts_lent(const Call& call) {
  return cells_reply(call,
                     *call.club.system({call.game(), call.club.metadata().game(call.game()).line}));
}

Response get_charts(const Call& call) {
  if (call.choice("format", {"json", "csv"}) == "json") return cells_reply(call, call.system());
  return download("text/csv; charset=utf-8", call.system().name + "-charts.csv",
                  rules::write_charts(call.club.metadata().charts(call.system())));
}

club::CellEdit edit_from(const Json& object) {
  const Body cell(object, {"chart", "row", "column", "value", "made_up"});
  if (!object.contains("value"))
    throw rules::Error("value", "give a value, or null to erase the cell");
  return {
      {cell.needed_text("chart"), cell.text("row").value_or(""), cell.text("column").value_or("")},
      cell.text("value"),
      cell.flag("made_up").value_or(false)};
}

Response change_charts(const Call& call) {
  const rules::System& system = call.system();
  if (call.sent_json()) {
    const Body body = Body::parse(call.request.body, {"cells"});
    std::vector<club::CellEdit> edits;
    for (const Json& cell : body.list("cells")) edits.push_back(edit_from(cell));
    club::edit_cells(call.club, call.caller.name, system, edits);
  } else {
    club::import_charts(call.club, call.caller.name, system, decode_file(call.request.body),
                        call.text("chart").value_or(""));
  }
  return cells_reply(call, call.system());
}

JsonText line_json(const rules::System& system, const rules::Action& action) {
  const rules::Entry entry = rules::entry_of(system, action);
  JsonText line = JsonText::object({{"do", entry.verb}});
  for (const rules::Field& field : entry.fields) line.add({{field.name, field.value}});
  return line;
}

JsonText forces_json(const rules::System& system, const club::Forces& forces) {
  JsonText actions = JsonText::array();
  try {
    for (const replay::StatedAction& stated : club::read_actions(system, forces.notation)) {
      actions.push_back(line_json(system, stated.action));
    }
  } catch (const rules::Error&) {
    // Their pack has changed since they were saved. They can still be mended as text, or deleted.
  }
  return JsonText::object(
      {{"name", forces.name}, {"notation", forces.notation}, {"actions", actions}});
}

Response list_forces(const Call& call) {
  const rules::System& system = call.system();
  return Response::json(page_of(call, call.club.metadata().forces(system),
                                [&](const club::Forces& one) { return forces_json(system, one); }));
}

Response get_forces(const Call& call) {
  const rules::System& system = call.system();
  const std::string& name = call.request.parameter("name");
  return Response::json(forces_json(system, club::find_forces(call.club.metadata(), system, name)));
}

club::StatedActions forces_of_game(const Call& call, const Body& body, const std::string& side) {
  const club::GameSummary game = call.club.metadata().game(body.needed_text("game"));
  if (game.opening.system != call.system().name) {
    throw rules::Error("game", "that is a game of " + game.opening.system);
  }
  const club::BranchKey key{game.id, as_stored(body.text("branch").value_or(game.line))};
  const replay::Reader reader = reader_for(club::membership_in(call.club, call.caller, game.id));
  return club::mustered_in(*call.club.history(key, reader), side);
}

club::StatedActions forces_sent(const Call& call) {
  const rules::System& system = call.system();
  std::string side = call.text("side").value_or("");
  if (call.request.media_type() == "text/csv") {
    return club::read_sheet(system, decode_file(call.request.body), {}, side);
  }
  if (!call.sent_json()) return club::read_actions(system, decode_file(call.request.body));

  const Body body = Body::parse_import(call.request.body,
                                       {"notation", "csv", "actions", "game", "branch", "side"});
  side = body.text("side").value_or(side);
  const auto notation = body.text("notation");
  const auto csv = body.text("csv");
  const bool listed = body.find("actions") != nullptr;
  const int sources =
      (notation ? 1 : 0) + (csv ? 1 : 0) + (listed ? 1 : 0) + (body.text("game") ? 1 : 0);
  if (sources != 1) throw rules::Error("", "give one of notation, csv, actions and game");
  if (listed) return club::as_list(body.actions({rules::SystemPtr(), &system}));
  if (notation) return club::read_actions(system, *notation);
  if (csv) return club::read_sheet(system, *csv, {}, side);
  return forces_of_game(call, body, side);
}

Response save_forces(const Call& call) {
  const std::string& name = call.request.parameter("name");
  return Response::json(forces_json(
      call.system(),
      club::save_forces(call.club, call.caller.name, call.system(), name, forces_sent(call))));
}

Response delete_forces(const Call& call) {
  club::delete_forces(call.club, call.caller.name, call.system(), call.request.parameter("name"));
  return Response::empty();
}

}  // namespace

void add_charts_and_forces_routes(Routes& routes) {
  const std::string charts = "/systems/{system}/charts";
  routes.get(charts, Need::deputy, {"format"}, get_charts);
  routes.post(charts, Need::deputy, {"chart"}, change_charts, http::kImportBodyLimit);
  routes.get(kGamePath + "/charts", Need::play, {}, get_charts_lent);

  const std::string forces = "/systems/{system}/forces";
  routes.get(forces, Need::deputy, {"after", "limit"}, list_forces);
  routes.get(forces + "/{name}", Need::deputy, {}, get_forces);
  routes.add("PUT", forces + "/{name}", Need::deputy, {"side"}, save_forces,
             http::kImportBodyLimit);
  routes.add("DELETE", forces + "/{name}", Need::deputy, {}, delete_forces);
}

}  // namespace adjutant::api
