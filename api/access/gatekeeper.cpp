#include "api/access/gatekeeper.h"

#include "api/http/problem.h"
#include "journal/crypto.h"

namespace adjutant::api {

Caller Gatekeeper::admit(const http::Request& request, Need need) const {
  const std::optional<std::string> token = request.bearer_token();
  if (token && journal::equal_in_constant_time(*token, owner_token_)) {
    return {.name = "owner", .role = Role::owner, .reader = replay::Reader::umpire()};
  }
  if (need == Need::anyone) return {};
  throw http::Problem(http::kUnauthorized, "Unauthorized",
                      token ? "This server does not know that token."
                            : "Send a token, as Authorization: Bearer TOKEN. The owner's is in "
                              "owner.token, in the data directory.")
      .with_header("WWW-Authenticate", "Bearer");
}

}  // namespace adjutant::api
