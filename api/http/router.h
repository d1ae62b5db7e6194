// The table of routes, and the one place where exceptions become problems.
//
//   router.get("/games/{game}", [&](const Request& request) {
//     return Response::json(describe(request.parameter("game")));
//   });
//   router.post("/games", import_game, {.body_limit = kImportBodyLimit, .gate = require_owner});
//
// Handlers, gates and the error mapper are called from many threads at once.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/http/limits.h"
#include "api/http/message.h"
#include "api/http/problem.h"

namespace adjutant::api::http {

using Handler = std::function<Response(const Request&)>;

// Sees a request before its body is read, and throws to refuse it.
using Gate = std::function<void(const Request&)>;

// Turns another layer's exception into a problem. One that it does not know becomes a bare 500.
using ErrorMapper = std::function<std::optional<Problem>(const std::exception&)>;

struct RouteOptions {
  std::size_t body_limit = kDefaultBodyLimit;
  Gate gate;
  // If given, a body that starts with these bytes has no limit. A large one is kept in a file, and
  // comes as the request's `large_body`.
  std::string_view large_body_prefix;
};

struct Route {
  std::string method;
  std::string pattern;
  Handler handler;
  RouteOptions options;
};

class Router {
 public:
  // In a pattern, `{name}` stands for one whole segment. Where two patterns fit a path, the first
  // literal segment that only one has decides. Throws std::logic_error for a route added twice.
  void add(Route route);
  void get(std::string pattern, Handler handler, RouteOptions options = {});  // Serves HEAD too.
  void post(std::string pattern, Handler handler, RouteOptions options = {});

  void map_errors(ErrorMapper mapper);

  // In the order they were added.
  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

  // Finds the request's route and fills in its path parameters, or throws a 404 or 405 Problem.
  const Route& match(Request& request) const;

  // Nothing, if the error is neither a Problem nor known to the mapper.
  [[nodiscard]] std::optional<Problem> problem_for(const std::exception& error) const;

 private:
  std::vector<Route> routes_;
  std::vector<std::vector<std::string>> patterns_;  // Each route's pattern, in segments.
  ErrorMapper mapper_;
};

}  // namespace adjutant::api::http
