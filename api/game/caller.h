// Who is calling, and what a route needs of them.
#pragma once

#include <string>

#include "club/games/caller.h"

namespace adjutant::api {

// What a route needs of its caller, checked before the body is read. Whether they may make a
// particular change is up to club/games/permissions.h.
// "The game" is the one in the route's path, or else their own.
enum class Need {
  anyone,  // no token
  read,    // may read the game
  play,    // may enter actions in the game
  umpire,  // umpires the game
  member,  // is in the club: a member, a deputy or the owner
  deputy,  // is a deputy or the owner, whatever their role in the game
  owner,
};

using club::Role;

// Their name is the author of what they write. One with no token is a spectator of no game.
// On a route about a game, a member of the club has their role in that game.
struct Caller : club::Membership {
  std::string member;  // their id, unless they are the owner
  replay::Reader reader;
  Role club_role = Role::spectator;  // which is a guest's
};

}  // namespace adjutant::api
