#include "api/access/gatekeeper.h"

#include <fmt/core.h>

#include "api/http/problem.h"
#include "journal/crypto.h"

namespace adjutant::api {
namespace {

http::Problem unauthorized(const std::string& detail) {
  return http::Problem(http::kUnauthorized, "Unauthorized", detail)
      .with_header("WWW-Authenticate", "Bearer");
}

[[noreturn]] void forbid(const std::string& detail) {
  throw http::Problem(http::kForbidden, "Forbidden", detail);
}

void check_need(const Caller& caller, const http::Request& request, Need need) {
  if (caller.role == Role::owner) return;
  // Said whether or not the other game exists.
  for (const http::Field& parameter : request.path_parameters) {
    if (parameter.name == "game" && parameter.value != caller.game) {
      forbid("Your token is for another game.");
    }
  }
  if (need == Need::owner) forbid("Only the server's owner may do this.");
  if (need == Need::umpire && !caller.umpires()) forbid("Only the umpire may do this.");
  if (need == Need::play && caller.role == Role::spectator) forbid("A spectator may only watch.");
}

}  // namespace

std::optional<Caller> Gatekeeper::holder_of(const std::string& token) const {
  if (journal::equal_in_constant_time(token, owner_token_)) {
    return Caller{replay::Seat::owner(), "", replay::Reader::umpire()};
  }
  const std::optional<replay::Pass> member = members_.member_with(token);
  if (!member) return std::nullopt;
  return Caller{member->seat, member->id, replay::reader_in(member->seat)};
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
  std::optional<Caller> caller = holder_of(*token);
  if (!caller) turn_away(request, "This server does not know that token, or it has been revoked.");
  check_need(*caller, request, need);
  return *std::move(caller);
}

void Gatekeeper::turn_away(const http::Request& request, const std::string& detail) {
  const auto wait = throttle_.wrong_guess(request.client_address, Throttle::Clock::now()).count();
  if (wait == 0) throw unauthorized(detail);
  throw http::Problem(http::kTooManyRequests, "Too many wrong tokens",
                      fmt::format("{} Wait {} s before trying another.", detail, wait))
      .with_header("Retry-After", std::to_string(wait));
}

}  // namespace adjutant::api
