// Campaigns and the league as JSON.
#pragma once

#include <vector>

#include "api/json/values.h"
#include "club/campaigns/army.h"
#include "club/campaigns/league.h"

namespace adjutant::api {

JsonText campaign_json(const club::Campaign& campaign);
// With its games, and the history of each unit.
JsonText campaign_json(const club::Games& games, const club::Campaign& campaign,
                       const club::Army& army);
// What one of its games is told.
JsonText place_in_campaign_json(const club::Campaign& campaign, const club::Army& army,
                                const std::string& game);
JsonText league_json(const club::LeagueRules& points, const std::vector<club::LeagueRow>& table);

}  // namespace adjutant::api
