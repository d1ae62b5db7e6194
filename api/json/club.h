// A club's games and their branches as JSON.
#pragma once

#include "api/json/values.h"
#include "replay/club/club.h"

namespace adjutant::api {

Json game_json(const replay::GameCard& card);
Json branch_json(const replay::GameCard& game, const replay::Branch& branch);

}  // namespace adjutant::api
