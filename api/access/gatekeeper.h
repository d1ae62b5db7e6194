// Who is calling, and whether they may. Every request to the API passes through `admit`.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "api/access/addresses.h"
#include "api/access/throttle.h"
#include "api/http/message.h"
#include "replay/club/members.h"

namespace adjutant::api {

// What a route needs of its caller. "The game" is the one in the route's path, or else their own.
enum class Need {
  anyone,  // no token
  read,    // may read the game
  play,    // may enter actions in the game
  umpire,  // umpires the game
  owner,
};

using replay::Role;

// Their name is the author of what they write. One with no token is a spectator of no game.
struct Caller : replay::Seat {
  std::string member;  // their id, unless they are the owner
  replay::Reader reader;
};

class Gatekeeper {
 public:
  Gatekeeper(replay::Club& club, std::string owner_token, Listening listening)
      : club_(club),
        members_(club),
        owner_token_(std::move(owner_token)),
        listening_(std::move(listening)) {}

  // Throws a 401, 403 or 429 Problem. It does not look at the body, and may be called more than
  // once for one request: before the body is read, after, and for as long as a stream lasts.
  [[nodiscard]] Caller admit(const http::Request& request, Need need);
  // For a wrong token or code: throws a 401 Problem, or a 429 if the client has sent too many.
  [[noreturn]] void turn_away(const http::Request& request, const std::string& detail);

  [[nodiscard]] replay::Club& club() const { return club_; }
  [[nodiscard]] replay::Members& members() { return members_; }
  [[nodiscard]] const Listening& listening() const { return listening_; }

 private:
  [[nodiscard]] std::optional<Caller> holder_of(const std::string& token) const;

  replay::Club& club_;
  replay::Members members_;
  std::string owner_token_;
  Listening listening_;
  Throttle throttle_;
};

}  // namespace adjutant::api
