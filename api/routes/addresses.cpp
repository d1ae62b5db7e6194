// Where phones can reach the server, and how one can tell that a new address is the same server.
//
// A phone hands its token to the page at the new address, so a false address would steal it. While
// it can reach the server it therefore keeps a key, which nobody else has. Later it takes an
// address only with that address's HMAC under the key, which the server gives for its own alone.
#include "api/json/body.h"
#include "api/route.h"
#include "club/tokens.h"
#include "rules/among.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

constexpr std::size_t kAddressKeyIdBytes = 16;

Names own_urls(const Call& call, const Gatekeeper& gatekeeper) {
  return network_urls(gatekeeper.listening(), call.request.header("Host").value_or(""));
}

Response list_addresses(const Call& call, const Gatekeeper& gatekeeper) {
  // Any member of the club may be some game's umpire, or need a link for a new phone.
  if (!call.caller.umpires() && call.caller.person.empty()) {
    throw http::Problem(http::kForbidden, "Forbidden", "Only the umpire may do this.");
  }
  return Response::json(JsonText::object({{"urls", own_urls(call, gatekeeper)}}));
}

// The id is never the caller's choice, or they could ask for another phone's key.
Response make_address_key(const Call& /*call*/, const Gatekeeper& gatekeeper) {
  const std::string id = club::new_token(kAddressKeyIdBytes);
  return Response::json(JsonText::object({{"id", id}, {"key", gatekeeper.address_key(id)}}));
}

Response prove_address(const Call& call, const Gatekeeper& gatekeeper) {
  const Body body = Body::parse(call.request.body, {"id", "url"});
  const std::string key = gatekeeper.address_key(body.needed_text("id"));
  const std::string url = body.needed_text("url");
  if (!rules::among(url, own_urls(call, gatekeeper))) {
    throw rules::Error("url",
                       "this server does not know " + http::excerpt(url) +
                           " as an address of its own; use one that the umpire's code offers");
  }
  return Response::json(JsonText::object({{"proof", club::keyed_hash(key, url)}}));
}

}  // namespace

void add_addresses_routes(Routes& routes) {
  const auto served_by =
      [gatekeeper = routes.gatekeeper()](Response (*handler)(const Call&, const Gatekeeper&)) {
        return [gatekeeper, handler](const Call& call) { return handler(call, *gatekeeper); };
      };
  routes.get("/addresses", Need::read, {}, served_by(list_addresses));
  routes.get("/addresses/key", Need::anyone, {}, served_by(make_address_key));
  routes.post("/addresses/proof", Need::anyone, {}, served_by(prove_address));
}

}  // namespace adjutant::api
