// Looking after the club's games: their details, the bin, and the club's own trail.
#include "club/upkeep/upkeep.h"

#include <nlohmann/json.hpp>

#include "api/json/body.h"
#include "api/json/club.h"
#include "api/route.h"
#include "club/log/club_trail.h"

namespace adjutant::api {
namespace {

Response change_game(const Call& call) {
  const Body body = Body::parse(call.request.body, {"title", "date", "archived", "test"});
  club::GameUpdate update{body.text("title"), body.text("date"), body.flag("archived"),
                          body.flag("test")};
  // To a Body, null is the same as left out. Here it takes the date away.
  if (!update.date && !call.request.body.empty() &&
      http::parse_json(call.request.body).contains("date")) {
    update.date = "";
  }
  return Response::json(
      game_json(call.club, club::update_game(call.club, call.caller.name, call.game(), update)));
}

Response put_in_bin(const Call& call) {
  club::bin_game(call.club, call.caller.name, call.game());
  return Response::empty();
}

Response list_bin(const Call& call) {
  return Response::json(page_of(call, club::binned_games(call.club),
                                [&](const auto& game) { return game_json(call.club, game); }));
}

Response restore_from_bin(const Call& call) {
  const std::string& game = call.request.parameter("binned");
  return Response::json(
      game_json(call.club, club::restore_game(call.club, call.caller.name, game)));
}

Response purge_from_bin(const Call& call) {
  club::purge_game(call.club, call.caller.name, call.request.parameter("binned"));
  return Response::empty();
}

JsonText club_event_json(const club::ClubEvent& event) {
  return JsonText::object({{"position", event.position},
                           {"time", format_time(event.time)},
                           {"author", event.author},
                           {"kind", event.change.kind},
                           {"game", text_or_null(event.change.game)},
                           {"text", event.author + " " + event.change.text}});
}

Response list_club_trail(const Call& call) {
  club::ClubTrailQuery query{.kind = call.text("kind"),
                             .person = call.text("person"),
                             .game = call.text("game"),
                             .limit = call.page_size() + 1};  // to see whether there are more
  if (call.text("after")) query.before = call.after_position();
  Page page(call);
  for (const club::ClubEvent& event : club::club_trail(call.club, query)) {
    page.add(std::to_string(event.position), club_event_json(event));
  }
  return Response::json(page.json());
}

}  // namespace

void add_upkeep_routes(Routes& routes) {
  routes.add("PATCH", kGamePath, Need::deputy, {}, change_game);
  routes.add("DELETE", kGamePath, Need::deputy, {}, put_in_bin);
  routes.get("/bin", Need::deputy, {"after", "limit"}, list_bin);
  routes.post("/bin/{binned}/restore", Need::owner, {}, restore_from_bin);
  routes.add("DELETE", "/bin/{binned}", Need::owner, {}, purge_from_bin);
  routes.get("/club/trail", Need::deputy, {"kind", "person", "game", "after", "limit"},
             list_club_trail);
}

}  // namespace adjutant::api
