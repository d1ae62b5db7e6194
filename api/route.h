// What a file of routes builds on. A handler parses, calls one function of replay/, and renders.
//
//   Response get_luck(const Call& call) { return Response::json(luck_json(*call.line())); }
//   void add_luck_routes(Routes& routes) {
//     routes.get(kBranchPath + "/luck", Need::read, {"as_of"}, get_luck);
//   }
//
// Name the file in api/routes.def, and describe its routes in a fragment under schemas/openapi/.
// Let any layer's error escape: api/errors.cpp gives it its status.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/access/gatekeeper.h"
#include "api/http/router.h"
#include "replay/moment.h"

namespace adjutant::api {

using http::Json;
using http::Response;
using Names = std::vector<std::string>;

inline const std::string kApiRoot = "/api/v1";
inline const std::string kGamePath = "/games/{game}";
inline const std::string kBranchPath = "/games/{game}/branches/{branch}";
inline const std::string kActionPath = "/games/{game}/branches/{branch}/actions/{action}";

inline constexpr std::size_t kDefaultPageSize = 200;
inline constexpr std::size_t kMaxPageSize = 1000;

// One request, admitted. A query parameter that cannot be read is a 400 Problem naming it.
struct Call {
  replay::Club& club;
  const http::Request& request;
  Caller caller;
  // For a stream, which may keep a copy: the caller as they stand now, or nothing once shut out.
  std::function<std::optional<Caller>()> readmit;

  [[nodiscard]] const std::string& game() const { return request.parameter("game"); }
  [[nodiscard]] replay::BranchKey key() const { return {game(), request.parameter("branch")}; }
  // The path's rule system. Throws not_found, with the nearest name.
  [[nodiscard]] const rules::System& system() const;
  // The path's branch as the caller may see it, as of the query's `as_of` if there is one.
  [[nodiscard]] replay::LinePtr line() const;
  // The query's `turn`, `phase` and `at`.
  [[nodiscard]] replay::Point point() const;
  // The caller as a writer, on the terms of the If-Match and Idempotency-Key headers.
  [[nodiscard]] replay::Request writer() const;

  // An empty parameter counts as left out, except that a bare flag is true.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t min,
                                                   std::int64_t max) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  // The first of the choices, if the parameter is left out.
  [[nodiscard]] std::string choice(const std::string& name, const Names& choices) const;
  // The query's `limit`.
  [[nodiscard]] std::size_t page_size() const;

  // Whether the body is JSON, by its media type or, where that says nothing, by its first mark.
  [[nodiscard]] bool sent_json() const;
};

// One page of a list: {"items": [...], "next": the `after` of the next page, or null}.
class Page {
 public:
  explicit Page(const Call& call);
  ~Page();

  // `cursor` is the `after` that would start just past this item. Says false, and adds nothing,
  // once the page is full.
  bool add(std::string cursor, Json item);
  [[nodiscard]] Json json() const;

 private:
  std::size_t size_;
  std::unique_ptr<Json> items_;
  std::string last_;
  bool more_ = false;
};

// For a short list that is held whole, whose `after` is a count of items.
Json page_of(const Call& call, const Json& items);

// Gives the response the ETag that If-Match is compared with.
Response with_head(Response response, replay::Position head);
// A file to save. Only letters, digits, "-", "_" and "." of its name are kept.
Response download(std::string content_type, const std::string& name, std::string body);

class Routes {
 public:
  using Handler = std::function<Response(const Call&)>;
  using Exports = std::map<std::string, Handler>;

  Routes(http::Router& router, std::shared_ptr<Gatekeeper> gatekeeper);

  // The path is under kApiRoot. `query` lists the parameters that it takes; others are refused.
  void add(std::string method, const std::string& path, Need need, Names query, Handler handler,
           std::size_t body_limit = http::kDefaultBodyLimit);
  void get(const std::string& path, Need need, Names query, Handler handler);
  void post(const std::string& path, Need need, Names query, Handler handler,
            std::size_t body_limit = http::kDefaultBodyLimit);

  // Serves a branch's /export?format=<format>, to those who may read the game.
  void export_as(const std::string& format, Handler handler);

  [[nodiscard]] std::shared_ptr<const Exports> exports() const { return exports_; }
  [[nodiscard]] const std::shared_ptr<Gatekeeper>& gatekeeper() const { return gatekeeper_; }
  [[nodiscard]] http::Router& router() const { return router_; }

 private:
  http::Router& router_;
  std::shared_ptr<Gatekeeper> gatekeeper_;
  std::shared_ptr<Exports> exports_;
};

}  // namespace adjutant::api
