// Choosing the games that go on the club's site.
#include "api/route.h"
#include "club/site/published.h"

namespace adjutant::api {
namespace {

Response get_published(const Call& call) {
  return Response::json(
      JsonText::object({{"published", club::is_published(call.club, call.game())}}));
}

template <bool kPublished>
Response set_published(const Call& call) {
  club::set_published(call.club, call.caller.name, call.game(), kPublished);
  return get_published(call);
}

}  // namespace

void add_site_routes(Routes& routes) {
  const std::string path = kGamePath + "/published";
  routes.get(path, Need::deputy, {}, get_published);
  routes.add("PUT", path, Need::deputy, {}, set_published<true>);
  routes.add("DELETE", path, Need::deputy, {}, set_published<false>);
}

}  // namespace adjutant::api
