#include "api/route.h"

#include <utility>

namespace adjutant::api {
namespace {

std::function<std::optional<Caller>()> readmission(std::shared_ptr<Gatekeeper> gatekeeper,
                                                   const http::Request& request, Need need) {
  http::Request head{.method = request.method,
                     .path = request.path,
                     .path_parameters = request.path_parameters,
                     .query_parameters = request.query_parameters,
                     .headers = request.headers,
                     .client_address = request.client_address};
  return [gatekeeper = std::move(gatekeeper), head = std::move(head),
          need]() -> std::optional<Caller> {
    try {
      return gatekeeper->admit(head, need);
    } catch (const http::Problem&) {
      return std::nullopt;
    }
  };
}

}  // namespace

Routes::Routes(http::Router& router, std::shared_ptr<Gatekeeper> gatekeeper)
    : router_(router),
      gatekeeper_(std::move(gatekeeper)),
      game_routes_(router, gatekeeper_->club(),
                   [keeper = gatekeeper_](const http::Request& request, Need need) {
                     return keeper->admit(request, need);
                   }) {}

GameRoutes::Handler Routes::with_club(Need need, Handler handler) const {
  return [gatekeeper = gatekeeper_, need, handler = std::move(handler)](const GameCall& call) {
    return handler({call, gatekeeper->club(), readmission(gatekeeper, call.request, need)});
  };
}

void Routes::add(std::string method, const std::string& path, Need need, Names query,
                 Handler handler, std::size_t body_limit) {
  game_routes_.add(std::move(method), path, need, std::move(query),
                   with_club(need, std::move(handler)), body_limit);
}

void Routes::get(const std::string& path, Need need, Names query, Handler handler) {
  add("GET", path, need, std::move(query), std::move(handler));
}

void Routes::post(const std::string& path, Need need, Names query, Handler handler,
                  std::size_t body_limit) {
  add("POST", path, need, std::move(query), std::move(handler), body_limit);
}

void Routes::export_as(const std::string& format, Handler handler) {
  game_routes_.export_as(format, with_club(Need::read, std::move(handler)));
}

}  // namespace adjutant::api
