// Luck, the after-action report, and events as a spreadsheet.
#include "api/json/luck.h"

#include "api/game/heavy.h"
#include "api/game/routes.h"
#include "club/games/baseline.h"
#include "replay/report/events_csv.h"
#include "replay/report/report.h"

namespace adjutant::api {
namespace {

Response get_luck(const GameCall& call) {
  const club::HistoryPtr history = call.history();
  return Response::json(luck_json({*history, call.games.memo(call.key())}));
}

Response write_report(const GameCall& call, const std::string& format) {
  const club::HistoryPtr history = call.history();
  const bool brief = call.flag("brief");
  replay::report::Document report =
      club::report_on(call.games, call.key(), call.caller.reader, *history);
  if (brief) report.appendix.clear();
  if (format == "markdown") {
    return Response::content("text/markdown; charset=utf-8", as_markdown(report));
  }
  return Response::content("text/html; charset=utf-8", as_html(report))
      .with_header("Content-Security-Policy", replay::report::kContentSecurityPolicy);
}

// A replay holds the web app, so only a server offers one.
Response get_report(const GameCall& call, const GameRoutes::Exports& exports) {
  Names formats{"html", "markdown"};
  if (exports.contains("replay")) formats.emplace_back("replay");
  const std::string format = call.choice("format", formats);
  if (format == "replay") return exports.at(format)(call);
  return answer_heavy(call, [&] { return write_report(call, format); });
}

Response export_csv(const GameCall& call) {
  const club::HistoryPtr history = call.history();
  std::string csv = replay::events_csv_start();
  call.games.events(call.key(), call.caller.reader, 0, [&](const replay::Logged& logged) {
    if (logged.position > history->head()) return false;
    csv += replay::events_csv_row(history->system(), logged);
    return true;
  });
  return download("text/csv; charset=utf-8", call.game() + "-" + call.key().branch + ".csv",
                  std::move(csv));
}

}  // namespace

void add_luck_routes(GameRoutes& routes) {
  routes.get(kBranchPath + "/luck", Need::read, {"as_of"}, heavy(get_luck));
  routes.get(
      kBranchPath + "/report", Need::read, {"format", "brief", "as_of"},
      [exports = routes.exports()](const GameCall& call) { return get_report(call, *exports); });
  routes.export_as("csv", heavy(export_csv));
}

}  // namespace adjutant::api
