#include "api/access/gatekeeper.h"

#include <fmt/core.h>

#include "api/http/problem.h"
#include "club/log/club_trail.h"
#include "club/people/people.h"
#include "club/people/players.h"
#include "club/tokens.h"

namespace adjutant::api {
namespace {

http::Problem unauthorized(const std::string& detail) {
  return http::Problem(http::kUnauthorized, "Unauthorized", detail)
      .with_header("WWW-Authenticate", "Bearer");
}

[[noreturn]] void forbid(const std::string& detail) {
  throw http::Problem(http::kForbidden, "Forbidden", detail);
}

const std::string* game_in(const http::Request& request) {
  for (const http::Field& parameter : request.path_parameters) {
    if (parameter.name == "game") return &parameter.value;
  }
  return nullptr;
}

void check_need(const Caller& caller, const std::string* game, Need need) {
  if (caller.role == Role::owner) return;
  // Said whether or not the other game exists.
  if (game != nullptr && *game != caller.game) forbid("Your token is for another game.");
  if (need == Need::owner) forbid("Only the server's owner may do this.");
  if (need == Need::deputy && caller.club_role != Role::deputy) {
    forbid("Only the server's owner or a deputy may do this.");
  }
  if (need == Need::member && caller.person.empty()) forbid("Only the club's members may do this.");
  if (need == Need::umpire && !caller.umpires() && !caller.runs_club()) {
    forbid("Only the umpire may do this.");
  }
  if (need == Need::play && caller.role == Role::spectator) forbid("A spectator may only watch.");
}

}  // namespace

std::optional<Caller> Gatekeeper::holder_of(const std::string& token,
                                            const std::string* game) const {
  if (club::same_token(token, owner_token_)) {
    return Caller{club::Membership::owner(), "", replay::Reader::umpire(), Role::owner};
  }
  if (const std::optional<club::Credential> guest = members_.member_with(token)) {
    return Caller{guest->membership, guest->id, club::reader_for(guest->membership)};
  }
  const std::optional<club::Person> person = club::person_with(club_, token);
  if (!person) return std::nullopt;
  const club::Membership in_club = person->membership();
  const club::Membership here = game != nullptr ? membership_in(club_, in_club, *game) : in_club;
  return Caller{here, person->id, club::reader_for(here), in_club.role};
}

Caller Gatekeeper::admit(const http::Request& request, Need need) {
  // The token is not looked at, so these routes are no way to try one unthrottled.
  if (need == Need::anyone) return {};
  const std::optional<std::string> token = request.bearer_token();
  if (!token) {
    throw unauthorized(
        "Send a token, as Authorization: Bearer TOKEN. The owner's is in owner.token, in the data "
        "directory.");
  }
  const std::string* game = game_in(request);
  std::optional<Caller> caller = holder_of(*token, game);
  if (!caller)
    reject_guess(request, "This server does not know that token, or it has been revoked.");
  check_need(*caller, game, need);
  if (game != nullptr && club::is_club_log(*game)) {
    throw http::Problem(http::kNotFound, "Not found", "That is the club's own log, and no game.");
  }
  if (game != nullptr && club_.in_bin(*game)) {
    throw http::Problem(http::kNotFound, "Not found",
                        "That game is in the bin. The server's owner can restore it.");
  }
  return *std::move(caller);
}

std::string Gatekeeper::address_key(const std::string& id) const {
  return club::keyed_hash(owner_token_, "address key " + id);
}

void Gatekeeper::reject_guess(const http::Request& request, const std::string& detail) {
  const auto wait = throttle_.wrong_guess(request.client_address, Throttle::Clock::now()).count();
  if (wait == 0) throw unauthorized(detail);
  throw http::Problem(http::kTooManyRequests, "Too many wrong tokens",
                      fmt::format("{} Wait {} s before trying another.", detail, wait))
      .with_header("Retry-After", std::to_string(wait));
}

}  // namespace adjutant::api
