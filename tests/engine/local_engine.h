// The engine, compiled natively, called as ServedClub is.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "api/support/served_club.h"
#include "engine/engine.h"

namespace adjutant::test_support {

inline constexpr const char* kTwoRegiments = R"(game system=fife-and-drum title="Two regiments"
side id=british name=British
side id=american name=American
unit id=33rd side=british name="33rd Foot" type=regulars figures=32
unit id=1md side=american name="1st Maryland" type=continentals figures=24
turn
phase name=fire
)";

class LocalEngine {
 public:
  ApiReply request(const std::string& method, const std::string& target,
                   const std::string& body = "", const HttpHeaders& headers = {}) {
    return answer(method, api::kApiRoot + target, body, headers);
  }
  ApiReply get(const std::string& target) { return request("GET", target); }
  ApiReply post(const std::string& target, const std::string& body = "") {
    return request("POST", target, body);
  }
  ApiReply load(const Json& log) { return answer("POST", "/engine/logs", log.dump()); }
  // Gives the game's path: "/games/ID".
  std::string open_game(const std::string& notation) {
    return "/games/" + post("/games", notation).json.at("id").get<std::string>();
  }

  ApiReply answer(const std::string& method, const std::string& target,
                  const std::string& body = "", const HttpHeaders& headers = {}) {
    api::http::Fields fields;
    for (const auto& [name, value] : headers) fields.push_back({name, value});
    const api::Response response = engine_.answer(method, target, fields, body);
    ApiReply reply{{.status = response.status, .body = response.body}};
    for (const auto& [name, value] : response.headers) {
      reply.headers[api::http::lower_case(name)] = value;
    }
    if (response.content_type.ends_with("json")) reply.json = Json::parse(response.body);
    return reply;
  }

 private:
  engine::Engine engine_;
};

}  // namespace adjutant::test_support
