// What the server says of itself, to anyone.

#include "api/openapi.h"
#include "api/route.h"
#include "club/upkeep/storage.h"

namespace adjutant::api {
namespace {

// The status code says whether it takes writes, so that damage to an old game stops no proxy.
Response health(const club::Club& club) {
  const journal::Health state = club::storage_of(club).health();
  const bool damaged = !state.damage.empty();
  const bool writable = state.refusal.empty();
  const char* status = damaged ? "damaged" : writable ? "ok" : "read_only";
  JsonText reply = JsonText::object({{"status", status}, {"version", ADJUTANT_VERSION}});
  if (damaged || !writable) {
    const std::string detail = state.damage + (damaged && !writable ? " " : "") + state.refusal;
    reply.add({{"writable", writable}, {"detail", detail}});
  }
  if (damaged) reply.add({{"command", state.command}});
  return Response::json(reply, writable ? http::kOk : http::kServiceUnavailable);
}

}  // namespace

void add_server_routes(Routes& routes) {
  routes.router().get("/health", [&club = routes.gatekeeper()->club()](const http::Request&) {
    return health(club);
  });
  routes.get("/health", Need::anyone, {}, [](const Call& call) { return health(call.club); });
  const auto& public_url = routes.gatekeeper()->listening().public_url;
  routes.get("/openapi.json", Need::anyone, {},
             [under = public_url ? public_url->path : ""](const Call&) {
               return Response::content("application/json", openapi_document(under));
             });
}

}  // namespace adjutant::api
