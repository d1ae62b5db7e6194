// A club served on loopback from a directory of its own, for tests of routes. Link api_support.
//
// Every reply is held against the OpenAPI document, and one that departs from it fails the test.
// A target is under /api/v1. Requests carry the owner's token, unless they give their own
// Authorization. Threads may share one, except to restart it.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "api/http/json.h"
#include "api/http/router.h"
#include "club/club.h"
#include "support/http_client.h"
#include "support/scratch.h"

namespace adjutant::test_support {

using api::http::Json;

struct ApiReply : HttpReply {
  Json json;  // null unless the body is JSON
};

class ServedClub {
 public:
  // With a public URL it is served as if behind a proxy.
  explicit ServedClub(std::string public_url = "");
  ~ServedClub();

  ApiReply request(const std::string& method, const std::string& target,
                   const std::string& body = "", HttpHeaders headers = {}) const;
  ApiReply get(const std::string& target, HttpHeaders headers = {}) const;
  // Content-Type is application/json, unless given.
  ApiReply post(const std::string& target, const std::string& body = "",
                HttpHeaders headers = {}) const;
  [[nodiscard]] HttpStream stream(const std::string& target, HttpHeaders headers = {}) const;

  // Imports a battle, and gives its path: "/games/ID".
  [[nodiscard]] std::string open_game(const std::string& notation) const;
  // Stops the server, closes the journal, and starts both again.
  void restart();

  [[nodiscard]] club::Club& club() const;
  [[nodiscard]] const api::http::Router& router() const;
  [[nodiscard]] int port() const;
  [[nodiscard]] const std::string& owner_token() const;
  [[nodiscard]] const std::string& directory() const { return directory_; }

 private:
  struct Running;
  std::string public_url_;
  Scratch scratch_;
  std::string directory_ = scratch_ / "data";
  std::unique_ptr<Running> running_;
};

}  // namespace adjutant::test_support
