// What the club keeps for each rule system: its charts and its saved forces.
#include <nlohmann/json.hpp>

#include "api/json/body.h"
#include "api/json/values.h"
#include "api/route.h"
#include "replay/club/chart_edits.h"
#include "replay/club/forces.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"

namespace adjutant::api {
namespace {

Response cells_reply(const Call& call) {
  return Response::json({{"cells", cells_json(call.club.shelves().charts(call.system()))}});
}

Response get_charts(const Call& call) {
  if (call.choice("format", {"json", "csv"}) == "json") return cells_reply(call);
  return download("text/csv; charset=utf-8", call.system().name + "-charts.csv",
                  rules::write_charts(call.club.shelves().charts(call.system())));
}

replay::CellEdit edit_from(const Json& object) {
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
    std::vector<replay::CellEdit> edits;
    for (const Json& cell : body.list("cells")) edits.push_back(edit_from(cell));
    replay::edit_cells(call.club, system, edits);
  } else {
    replay::import_charts(call.club, system, call.request.body, call.text("chart").value_or(""));
  }
  return cells_reply(call);
}

Json forces_json(const replay::Forces& forces) {
  return {{"name", forces.name}, {"notation", forces.notation}};
}

Response list_forces(const Call& call) {
  return Response::json(
      page_of(call, list_json(call.club.shelves().forces(call.system()), forces_json)));
}

Response get_forces(const Call& call) {
  const std::string& name = call.request.parameter("name");
  return Response::json(forces_json(replay::find_forces(call.club.shelves(), call.system(), name)));
}

replay::StatedActions forces_of_game(const Call& call, const Body& body, const std::string& side) {
  const replay::GameCard game = call.club.shelves().game(body.needed_text("game"));
  if (game.opening.system != call.system().name) {
    throw rules::Error("game", "that is a game of " + game.opening.system);
  }
  const replay::BranchKey key{game.id, body.text("branch").value_or(game.line)};
  return replay::mustered_in(*call.club.line(key, call.caller.reader), side);
}

replay::StatedActions forces_sent(const Call& call) {
  const rules::System& system = call.system();
  std::string side = call.text("side").value_or("");
  if (call.request.media_type() == "text/csv") {
    return replay::read_sheet(system, call.request.body, {}, side);
  }
  if (!call.sent_json()) return replay::read_actions(system, call.request.body);

  const Body body = Body::parse(call.request.body, {"notation", "csv", "game", "branch", "side"});
  side = body.text("side").value_or(side);
  const auto notation = body.text("notation");
  const auto csv = body.text("csv");
  const int sources = (notation ? 1 : 0) + (csv ? 1 : 0) + (body.text("game") ? 1 : 0);
  if (sources != 1) throw rules::Error("", "give one of notation, csv and game");
  if (notation) return replay::read_actions(system, *notation);
  if (csv) return replay::read_sheet(system, *csv, {}, side);
  return forces_of_game(call, body, side);
}

Response save_forces(const Call& call) {
  const std::string& name = call.request.parameter("name");
  return Response::json(
      forces_json(replay::save_forces(call.club, call.system(), name, forces_sent(call))));
}

Response delete_forces(const Call& call) {
  replay::delete_forces(call.club, call.system(), call.request.parameter("name"));
  return Response::empty();
}

}  // namespace

void add_shelves_routes(Routes& routes) {
  const std::string charts = "/systems/{system}/charts";
  routes.get(charts, Need::owner, {"format"}, get_charts);
  routes.post(charts, Need::owner, {"chart"}, change_charts, http::kImportBodyLimit);

  const std::string forces = "/systems/{system}/forces";
  routes.get(forces, Need::owner, {"after", "limit"}, list_forces);
  routes.get(forces + "/{name}", Need::owner, {}, get_forces);
  routes.add("PUT", forces + "/{name}", Need::owner, {"side"}, save_forces, http::kImportBodyLimit);
  routes.add("DELETE", forces + "/{name}", Need::owner, {}, delete_forces);
}

}  // namespace adjutant::api
