#include "api/routes/json/campaigns.h"

#include "api/json/club.h"

namespace adjutant::api {
namespace {

JsonText service_json(const club::Service& service) {
  return JsonText::object({{"game", service.game},
                           {"began", service.began},
                           {"lost", service.lost},
                           {"recovered", service.recovered},
                           {"unrolled", service.unrolled},
                           {"left", service.left()},
                           {"status", service.status},
                           {"faces", service.faces},
                           {"honours", service.honours}});
}

JsonText veteran_json(const club::Veteran& veteran) {
  const rules::Unit& unit = veteran.ended;
  return JsonText::object({{"id", unit.id.text},
                           {"side", unit.side.text},
                           {"name", unit.name},
                           {"figures", veteran.figures()},
                           {"service", array_of(veteran.service, service_json)}});
}

JsonText officer_json(const club::Officer& officer) {
  const rules::Leader& leader = officer.leader;
  return JsonText::object({{"id", leader.id.text},
                           {"side", leader.side.text},
                           {"name", leader.name},
                           {"fell_in", text_or_null(leader.killed ? officer.game : "")}});
}

JsonText notices_json(const club::Engagement& engagement) {
  return JsonText::object(
      {{"notices", engagement.notices}, {"doubted_since", text_or_null(engagement.doubted_since)}});
}

}  // namespace

JsonText campaign_json(const club::Campaign& campaign) {
  const club::RecoveryRule& rule = campaign.recovery;
  return JsonText::object(
      {{"id", campaign.id},
       {"name", campaign.name},
       {"recovery", JsonText::object({{"die", rule.die}, {"need", rule.need}})},
       {"generated", campaign.generated},
       {"published", campaign.published},
       {"game_ids",
        array_of(campaign.games, [](const club::CampaignGame& game) { return game.id; })}});
}

JsonText campaign_json(const club::Games& games, const club::Campaign& campaign,
                       const club::Army& army) {
  const auto engagement_json = [&](const club::Engagement& engagement) {
    JsonText object = notices_json(engagement);
    object.add({{"game", game_json(games, engagement.game)}});
    return object;
  };
  const auto named_json = [](const rules::Side& side) {
    return JsonText::object({{"id", side.id.text}, {"name", side.name}});
  };
  JsonText object = campaign_json(campaign);
  object.add({{"games", array_of(army.games, engagement_json)},
              {"sides", array_of(army.sides, named_json)},
              {"units", array_of(army.units, veteran_json)},
              {"leaders", array_of(army.leaders, officer_json)}});
  return object;
}

JsonText place_in_campaign_json(const club::Campaign& campaign, const club::Army& army,
                                const std::string& game) {
  for (std::size_t place = 0; place < army.games.size(); ++place) {
    if (army.games[place].game.id != game) continue;
    JsonText object = notices_json(army.games[place]);
    object.add({{"id", campaign.id}, {"name", campaign.name}, {"number", place + 1}});
    return object;
  }
  return {};
}

JsonText league_json(const club::LeagueRules& points, const std::vector<club::LeagueRow>& table) {
  const auto row_json = [](const club::LeagueRow& row) {
    return JsonText::object({{"rank", row.rank},
                             {"name", row.name},
                             {"person", text_or_null(row.person)},
                             {"played", row.played()},
                             {"won", row.won},
                             {"drawn", row.drawn},
                             {"lost", row.lost},
                             {"points", row.points}});
  };
  return JsonText::object({{"win", points.win},
                           {"draw", points.draw},
                           {"loss", points.loss},
                           {"published", points.published},
                           {"standings", array_of(table, row_json)}});
}

}  // namespace adjutant::api
