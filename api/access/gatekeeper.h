// Who is calling, and whether they may. Every request to the API passes through `admit`.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "api/access/addresses.h"
#include "api/access/throttle.h"
#include "api/game/caller.h"
#include "api/http/message.h"
#include "club/members.h"

namespace adjutant::api {

class Gatekeeper {
 public:
  Gatekeeper(club::Club& club, std::string owner_token, Listening listening)
      : club_(club),
        members_(club),
        owner_token_(std::move(owner_token)),
        listening_(std::move(listening)) {}

  // Throws a 401, 403 or 429 Problem, or a 404 for a game in the bin. It does not look at the body,
  // and may be called more than once for one request: before the body is read, after, and for as
  // long as a stream lasts.
  [[nodiscard]] Caller admit(const http::Request& request, Need need);
  // For a wrong token or code: throws a 401 Problem, or a 429 if the client has sent too many.
  [[noreturn]] void reject_guess(const http::Request& request, const std::string& detail);
  // The secret that goes with this id, by which a phone checks a new address. Nothing is stored.
  [[nodiscard]] std::string address_key(const std::string& id) const;

  [[nodiscard]] club::Club& club() const { return club_; }
  [[nodiscard]] club::Members& members() { return members_; }
  [[nodiscard]] const Listening& listening() const { return listening_; }

 private:
  [[nodiscard]] std::optional<Caller> holder_of(const std::string& token,
                                                const std::string* game) const;

  club::Club& club_;
  club::Members members_;
  std::string owner_token_;
  Listening listening_;
  Throttle throttle_;
};

}  // namespace adjutant::api
