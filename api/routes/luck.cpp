// Luck, the fairness of dice, the after-action report, and events as a spreadsheet.
#include "api/json/luck.h"

#include <nlohmann/json.hpp>

#include "api/route.h"
#include "replay/report/events_csv.h"
#include "replay/report/report.h"

namespace adjutant::api {
namespace {

Response get_luck(const Call& call) { return Response::json(luck_json(*call.line())); }

Response get_fairness(const Call& call) {
  return Response::json(fairness_json(replay::club_fairness(call.club, call.caller.reader)));
}

Response get_report(const Call& call) {
  const std::string format = call.choice("format", {"html", "markdown"});
  const replay::LinePtr line = call.line();
  const replay::report::Document report = replay::report_of(
      *line, replay::alternatives_to(call.club, call.key(), call.caller.reader, line->head()));
  if (format == "markdown") {
    return Response::content("text/markdown; charset=utf-8", as_markdown(report));
  }
  return Response::content("text/html; charset=utf-8", as_html(report))
      .with_header("Content-Security-Policy", replay::report::kContentSecurityPolicy);
}

Response export_csv(const Call& call) {
  const replay::LinePtr line = call.line();
  std::string csv = replay::events_csv_start();
  call.club.events(call.key(), call.caller.reader, 0, [&](const replay::Logged& logged) {
    if (logged.position > line->head()) return false;
    csv += replay::events_csv_row(line->system(), logged);
    return true;
  });
  return download("text/csv; charset=utf-8", call.game() + "-" + call.key().branch + ".csv",
                  std::move(csv));
}

}  // namespace

void add_luck_routes(Routes& routes) {
  routes.get(kBranchPath + "/luck", Need::read, {"as_of"}, get_luck);
  routes.get(kBranchPath + "/report", Need::read, {"format", "as_of"}, get_report);
  routes.get("/fairness", Need::owner, {}, get_fairness);
  routes.export_as("csv", export_csv);
}

}  // namespace adjutant::api
