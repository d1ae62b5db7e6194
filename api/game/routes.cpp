#include "api/game/routes.h"

#include <utility>

#include "api/game/errors.h"
#include "rules/among.h"
#include "rules/error.h"

namespace adjutant::api {

#define ROUTES(name) void add_##name##_routes(GameRoutes& routes);
#include "api/game/routes.def"
#undef ROUTES

namespace {

void check_query(const http::Request& request, const Names& known) {
  for (const http::Field& given : request.query_parameters) {
    if (rules::among(given.name, known)) continue;
    throw bad_parameter(given.name, rules::unknown("query parameter", given.name, known));
  }
}

}  // namespace

GameRoutes::GameRoutes(http::Router& router, club::Games& games, Admit admit)
    : router_(router),
      games_(games),
      admit_(std::move(admit)),
      exports_(std::make_shared<Exports>()) {
  router.map_errors(problem_for);
#define ROUTES(name) add_##name##_routes(*this);
#include "api/game/routes.def"
#undef ROUTES
}

void GameRoutes::add(std::string method, const std::string& path, Need need, Names query,
                     Handler handler, std::size_t body_limit, std::string_view large_body_prefix) {
  auto gate = [admit = admit_, need, query = std::move(query)](const http::Request& request) {
    static_cast<void>(admit(request, need));
    check_query(request, query);
  };
  auto serve = [&games = games_, admit = admit_, need,
                handler = std::move(handler)](const http::Request& request) {
    return handler({games, request, admit(request, need)});
  };
  router_.add({std::move(method),
               kApiRoot + path,
               std::move(serve),
               {body_limit, std::move(gate), large_body_prefix}});
}

void GameRoutes::get(const std::string& path, Need need, Names query, Handler handler) {
  add("GET", path, need, std::move(query), std::move(handler));
}

void GameRoutes::post(const std::string& path, Need need, Names query, Handler handler,
                      std::size_t body_limit) {
  add("POST", path, need, std::move(query), std::move(handler), body_limit);
}

void GameRoutes::export_as(const std::string& format, Handler handler) {
  (*exports_)[format] = std::move(handler);
}

}  // namespace adjutant::api
