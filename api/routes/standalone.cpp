// The app that needs no server, which anyone may download, and a game's replay.
#include "api/app/pages.h"
#include "api/app/zip.h"
#include "api/game/heavy.h"
#include "api/route.h"

namespace adjutant::api {
namespace {

constexpr const char* kHtmlType = "text/html; charset=utf-8";

Response get_single_file(const http::Request& /*request*/) {
  return download(kHtmlType, "adjutant.html", single_file_app());
}

Response get_hosted_app(const http::Request& /*request*/) {
  static const std::string kArchive = zipped(hosted_app());
  return download("application/zip", "adjutant-app.zip", kArchive);
}

Response export_replay(const Call& call) {
  if (call.text("as_of"))
    throw bad_parameter("as_of", "a replay is the whole game, so it takes no as_of");
  return download(kHtmlType, call.game() + "-replay.html",
                  replay_page(call.club, call.key(), call.caller));
}

}  // namespace

void add_standalone_routes(Routes& routes) {
  routes.router().get("/adjutant.html", get_single_file);
  routes.router().get("/adjutant-app.zip", get_hosted_app);
  routes.export_as("replay", heavy(export_replay));
}

}  // namespace adjutant::api
