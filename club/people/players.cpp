#include "club/people/players.h"

#include <algorithm>

#include "club/people/credentials.h"
#include "club/people/people.h"

namespace adjutant::club {

std::vector<Player> Club::players(const GameSummary& game) const {
  std::vector<Player> all;
  for (const Credential& member : credentials(*this, Credential::Kind::member, game.id)) {
    const Membership& place = member.membership;
    if (place.side.empty() || (member.revoked && !member.departed)) continue;
    all.push_back({place.person.empty() ? place.name : person_named(*this, place.person).name,
                   place.side, place.person});
  }
  for (const Player& named : Games::players(game)) {
    const auto same_side = [&](const Player& other) { return other.side == named.side; };
    if (std::none_of(all.begin(), all.end(), same_side)) all.push_back(named);
  }
  return all;
}

Membership membership_in(const Club& club, const Membership& caller, const std::string& game) {
  if (caller.role != Role::member && caller.role != Role::deputy) return caller;
  const auto place = find_credential(club, Credential::Kind::member, game, caller.person);
  if (place && !place->revoked) return place->membership;
  // A deputy who was a player must not get the other side's secrets by leaving.
  if (caller.role == Role::deputy && (!place || place->membership.role != Role::player)) {
    return {game, Role::umpire, "", caller.name, caller.person};
  }
  // With no name, since in this game it may be a guest's, with secrets of their own.
  return {.game = game, .person = caller.person};
}

}  // namespace adjutant::club
