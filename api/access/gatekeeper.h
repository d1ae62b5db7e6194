// Who is calling, and whether they may. Every request to the API passes through `admit`.
#pragma once

#include <string>
#include <utility>

#include "api/http/message.h"
#include "replay/club/club.h"

namespace adjutant::api {

// What a route needs of its caller. "The game" is the one in the route's path.
enum class Need {
  anyone,  // no token
  read,    // may read the game
  play,    // may enter actions in the game
  umpire,  // umpires the game
  owner,
};

enum class Role { stranger, spectator, player, umpire, owner };

struct Caller {
  std::string name;  // the author of what they write
  Role role = Role::stranger;
  std::string side;  // a player's
  replay::Reader reader;
};

class Gatekeeper {
 public:
  Gatekeeper(replay::Club& club, std::string owner_token)
      : club_(club), owner_token_(std::move(owner_token)) {}

  // Throws a 401 or 403 Problem. It does not look at the body, and may be called more than once for
  // one request: before the body is read, after, and for as long as a stream lasts.
  [[nodiscard]] Caller admit(const http::Request& request, Need need) const;

  [[nodiscard]] replay::Club& club() const { return club_; }

 private:
  replay::Club& club_;
  std::string owner_token_;
};

}  // namespace adjutant::api
