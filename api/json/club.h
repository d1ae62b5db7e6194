// A club's games and their branches as JSON.
#pragma once

#include "api/json/values.h"
#include "club/games/games.h"

namespace adjutant::api {

JsonText game_json(const club::GameSummary& summary, const std::vector<club::Player>& players = {});
// With its players.
JsonText game_json(const club::Games& games, const club::GameSummary& summary);
JsonText branch_json(const club::GameSummary& game, const club::Branch& branch);
// `head` is that of the adopted branch, before the adoption.
JsonText adoption_json(const club::Adoption& adoption, replay::Position head);

}  // namespace adjutant::api
