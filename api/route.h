// What a file of the server's own routes builds on. They are written as api/game/routes.h shows,
// but are given the whole club. Name the file in api/routes.def.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "api/access/gatekeeper.h"
#include "api/game/routes.h"

namespace adjutant::api {

struct Call : GameCall {
  club::Club& club;
  // For a stream, which may keep a copy: the caller as they stand now, or nothing once revoked.
  std::function<std::optional<Caller>()> readmit;
};

// Its functions are those of GameRoutes, whose routes it adds too.
class Routes {
 public:
  using Handler = std::function<Response(const Call&)>;

  Routes(http::Router& router, std::shared_ptr<Gatekeeper> gatekeeper);

  void add(std::string method, const std::string& path, Need need, Names query, Handler handler,
           std::size_t body_limit = http::kDefaultBodyLimit);
  void get(const std::string& path, Need need, Names query, Handler handler);
  void post(const std::string& path, Need need, Names query, Handler handler,
            std::size_t body_limit = http::kDefaultBodyLimit);
  void export_as(const std::string& format, Handler handler);

  [[nodiscard]] const std::shared_ptr<Gatekeeper>& gatekeeper() const { return gatekeeper_; }
  [[nodiscard]] http::Router& router() const { return router_; }

 private:
  [[nodiscard]] GameRoutes::Handler with_club(Need need, Handler handler) const;

  http::Router& router_;
  std::shared_ptr<Gatekeeper> gatekeeper_;
  GameRoutes game_routes_;
};

}  // namespace adjutant::api
