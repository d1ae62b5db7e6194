// The club's rule packs.
#include "api/encoding/encoding.h"
#include "api/json/system.h"
#include "api/route.h"
#include "club/packs/club_packs.h"
#include "rules/packs/pack.h"

namespace adjutant::api {
namespace {

JsonText pack_summary_json(const club::PackSummary& pack) {
  return JsonText::object({{"name", pack.name}, {"label", pack.label}, {"shipped", pack.shipped}});
}

JsonText pack_json(const club::StoredPack& pack) {
  JsonText object = pack_summary_json(pack.summary);
  object.add({{"revision", pack.revision()}, {"text", pack.text}});
  return object;
}

Response list_packs(const Call& call) {
  return Response::json(page_of(call, club::list_packs(call.club), pack_summary_json));
}

Response get_pack(const Call& call) {
  const club::StoredPack pack = club::find_pack(call.club, call.request.parameter("name"));
  if (call.choice("format", {"json", "toml"}) == "json") return Response::json(pack_json(pack));
  return download("application/toml; charset=utf-8", pack.summary.name + ".toml", pack.text);
}

Response describe_pack(const Call& call) {
  const club::StoredPack pack = club::find_pack(call.club, call.request.parameter("name"));
  return Response::json(system_json(*call.club.resolver()({.pack = pack.text})));
}

Response add_pack(const Call& call) {
  const club::StoredPack pack =
      club::add_pack(call.club, call.caller.name, decode_file(call.request.body));
  return Response::json(pack_json(pack), http::kCreated);
}

Response replace_pack(const Call& call) {
  return Response::json(
      pack_json(club::replace_pack(call.club, call.caller.name, call.request.parameter("name"),
                                   decode_file(call.request.body), call.text("revision"))));
}

Response delete_pack(const Call& call) {
  club::delete_pack(call.club, call.caller.name, call.request.parameter("name"));
  return Response::empty();
}

}  // namespace

void add_packs_routes(Routes& routes) {
  // Room for a pack in UTF-16, so that it is the reader that states the limit.
  constexpr std::size_t kBodyLimit = 4 * rules::kMaxPackBytes;
  routes.get("/packs", Need::member, {"after", "limit"}, list_packs);
  routes.post("/packs", Need::deputy, {}, add_pack, kBodyLimit);
  routes.get("/packs/{name}", Need::member, {"format"}, get_pack);
  routes.get("/packs/{name}/system", Need::member, {}, describe_pack);
  routes.add("PUT", "/packs/{name}", Need::deputy, {"revision"}, replace_pack, kBodyLimit);
  routes.add("DELETE", "/packs/{name}", Need::deputy, {}, delete_pack);
}

}  // namespace adjutant::api
