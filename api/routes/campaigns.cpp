// Campaigns and the league.
#include "api/routes/json/campaigns.h"

#include <nlohmann/json.hpp>

#include "api/game/heavy.h"
#include "api/json/body.h"
#include "api/route.h"
#include "club/campaigns/campaigning.h"
#include "rules/error.h"
#include "rules/notation/date.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

const std::string& campaign_in(const Call& call) { return call.request.parameter("campaign"); }
// Not named "game", since the caller acts in the club here, and the game may be in the bin.
const std::string& linked_game_in(const Call& call) { return call.request.parameter("linked"); }

Response campaign_reply(const Call& call, const club::Campaign& campaign, int status = http::kOk) {
  return Response::json(campaign_json(call.club, campaign, club::army_of(call.club, campaign)),
                        status);
}

std::optional<club::RecoveryRule> recovery_in(const Body& body) {
  const Json* given = body.find("recovery");
  if (given == nullptr) return std::nullopt;
  const Body rule(*given, {"die", "need"});
  return club::RecoveryRule{
      static_cast<int>(
          rule.number("die", 2, club::kLargestRecoveryDie).value_or(club::RecoveryRule{}.die)),
      static_cast<int>(rule.number("need", 0, club::kLargestRecoveryDie).value_or(0))};
}

Response list_campaigns(const Call& call) {
  return Response::json(page_of(call, club::campaigns(call.club),
                                [](const club::Campaign& one) { return campaign_json(one); }));
}

Response start_campaign(const Call& call) {
  const Body body = Body::parse(call.request.body, {"name", "recovery"});
  const club::RecoveryRule recovery = recovery_in(body).value_or(club::RecoveryRule{});
  const club::Campaign campaign =
      club::start_campaign(call.club, call.caller, body.needed_text("name"), recovery);
  return campaign_reply(call, campaign, http::kCreated)
      .with_header("Location", kApiRoot + "/campaigns/" + campaign.id);
}

Response get_campaign(const Call& call) {
  return campaign_reply(call, club::campaign_named(call.club, campaign_in(call)));
}

Response update_campaign(const Call& call) {
  const Body body = Body::parse(call.request.body, {"name", "recovery", "published"});
  const club::CampaignUpdate update{body.text("name"), recovery_in(body), body.flag("published")};
  return campaign_reply(call,
                        club::update_campaign(call.club, call.caller, campaign_in(call), update));
}

Response delete_campaign(const Call& call) {
  club::delete_campaign(call.club, call.caller, campaign_in(call));
  return Response::empty();
}

Response start_next_game(const Call& call) {
  const Body body = Body::parse(call.request.body, {"title", "date"});
  const std::string title = body.text("title").value_or("");
  return campaign_reply(call,
                        club::start_next_game(call.club, call.caller, campaign_in(call), title,
                                              body.text("date").value_or("")),
                        http::kCreated);
}

template <auto change>
Response change_linked_game(const Call& call) {
  Body::parse(call.request.body, {});
  return campaign_reply(call,
                        change(call.club, call.caller, campaign_in(call), linked_game_in(call)));
}

Response roll_recovery(const Call& call) {
  const Body body = Body::parse(call.request.body, {"rolls"});
  rules::Named<std::vector<int>> faces;
  for (const Json& item : body.list("rolls")) {
    const Body roll(item, {"unit", "faces"});
    std::vector<int>& rolled = faces[rules::lower(roll.needed_text("unit"))];
    for (const std::string& face : roll.texts("faces")) {
      const auto type = rules::field::number("", "", 1, club::kLargestRecoveryDie);
      rolled.push_back(std::get<int>(rules::read_value(type, "faces", face)));
    }
  }
  return campaign_reply(call, club::roll_recovery(call.club, call.caller, campaign_in(call),
                                                  linked_game_in(call), faces));
}

Response set_honours(const Call& call) {
  const Body body = Body::parse(call.request.body, {"honours"});
  std::vector<club::Honour> honours;
  for (const Json& item : body.list("honours")) {
    const Body honour(item, {"unit", "text"});
    honours.push_back({honour.needed_text("unit"), honour.needed_text("text")});
  }
  return campaign_reply(call, club::set_honours(call.club, call.caller, campaign_in(call),
                                                linked_game_in(call), honours));
}

Response get_place_in_campaign(const Call& call) {
  static_cast<void>(call.club.summary(call.game()));
  std::optional<club::Campaign> campaign = club::campaign_of(call.club, call.game());
  if (!campaign) return Response::json(JsonText::object({{"campaign", JsonText()}}));
  // Later games have no bearing on it.
  while (campaign->games.back().id != call.game()) campaign->games.pop_back();
  const club::Army army = club::army_of(call.club, *campaign);
  return Response::json(
      JsonText::object({{"campaign", place_in_campaign_json(*campaign, army, call.game())}}));
}

std::string day_in(const Call& call, const char* name) {
  const std::optional<std::string> typed = call.text(name);
  try {
    return typed ? rules::read_date(*typed) : "";
  } catch (const rules::Error& error) {
    throw bad_parameter(name, error.problem());
  }
}

Response get_league(const Call& call) {
  const club::LeagueQuery query{day_in(call, "from"), day_in(call, "to"),
                                call.text("system").value_or(""),
                                call.text("campaign").value_or("")};
  return Response::json(
      league_json(club::league_rules(call.club), club::league_table(call.club, query)));
}

Response change_league(const Call& call) {
  const Body body = Body::parse(call.request.body, {"win", "draw", "loss", "published"});
  club::change_league_rules(call.club, call.caller, [&](club::LeagueRules& league) {
    const auto take = [&](const char* name, int& points) {
      points = static_cast<int>(
          body.number(name, -club::kMaxLeaguePoints, club::kMaxLeaguePoints).value_or(points));
    };
    take("win", league.win);
    take("draw", league.draw);
    take("loss", league.loss);
    league.published = body.flag("published").value_or(league.published);
  });
  return get_league(call);
}

}  // namespace

void add_campaigns_routes(Routes& routes) {
  const std::string campaign = "/campaigns/{campaign}";
  const std::string linked = campaign + "/games/{linked}";
  routes.get("/campaigns", Need::member, {"after", "limit"}, list_campaigns);
  routes.post("/campaigns", Need::deputy, {}, start_campaign);
  routes.get(campaign, Need::member, {}, heavy(get_campaign));
  routes.add("PATCH", campaign, Need::deputy, {}, update_campaign);
  routes.add("DELETE", campaign, Need::deputy, {}, delete_campaign);
  routes.post(campaign + "/games", Need::deputy, {}, start_next_game);
  routes.add("PUT", linked, Need::deputy, {}, change_linked_game<club::link_game>);
  routes.add("DELETE", linked, Need::deputy, {}, change_linked_game<club::unlink_game>);
  routes.post(linked + "/accept", Need::deputy, {}, change_linked_game<club::accept_changes>);
  routes.post(linked + "/recovery", Need::deputy, {}, roll_recovery);
  routes.add("PUT", linked + "/honours", Need::deputy, {}, set_honours);
  routes.get(kGamePath + "/campaign", Need::read, {}, get_place_in_campaign);
  routes.get("/league", Need::member, {"from", "to", "system", "campaign"}, heavy(get_league));
  routes.add("PATCH", "/league", Need::deputy, {}, change_league);
}

}  // namespace adjutant::api
