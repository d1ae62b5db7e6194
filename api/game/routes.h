// A game's routes, which the server and the engine both answer. A handler parses, calls one
// function of club::Games, and renders.
//
//   Response state(const GameCall& call) { return Response::json(state_json(*call.history())); }
//   void add_state_routes(GameRoutes& routes) {
//     routes.get(kBranchPath + "/state", Need::read, {"as_of"}, state);
//   }
//
// Name the file in api/game/routes.def, and describe its routes in a fragment under
// schemas/openapi/. Let any layer's error escape: errors.cpp gives it its status. A route that
// needs the journal, or the club's people, is the server's alone: see api/route.h. One that may
// take long is marked as heavy.h shows.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "api/game/call.h"
#include "api/http/router.h"

namespace adjutant::api {

class GameRoutes {
 public:
  using Handler = std::function<Response(const GameCall&)>;
  using Exports = std::map<std::string, Handler>;
  // Says who is calling, or throws to refuse them. It does not look at the body.
  using Admit = std::function<Caller(const http::Request&, Need)>;

  // Adds every route of api/game/ to the router, which the games must outlive.
  GameRoutes(http::Router& router, club::Games& games, Admit admit);

  // The path is under kApiRoot. `query` lists the parameters that it takes; others are refused.
  void add(std::string method, const std::string& path, Need need, Names query, Handler handler,
           std::size_t body_limit = http::kDefaultBodyLimit,
           std::string_view large_body_prefix = "");
  void get(const std::string& path, Need need, Names query, Handler handler);
  void post(const std::string& path, Need need, Names query, Handler handler,
            std::size_t body_limit = http::kDefaultBodyLimit);

  // Serves a branch's /export?format=<format>, to those who may read the game.
  void export_as(const std::string& format, Handler handler);
  [[nodiscard]] std::shared_ptr<const Exports> exports() const { return exports_; }

 private:
  http::Router& router_;
  club::Games& games_;
  Admit admit_;
  std::shared_ptr<Exports> exports_;
};

}  // namespace adjutant::api
