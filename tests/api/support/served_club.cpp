#include "api/support/served_club.h"

#include <gtest/gtest.h>

#include "api/api.h"
#include "api/http/transport/server.h"
#include "api/route.h"
#include "api/support/contract.h"
#include "journal/journal.h"

namespace adjutant::test_support {
namespace {

std::string route_of(const api::http::Router& router, const std::string& method,
                     const std::string& target) {
  api::http::Request request{.method = method,
                             .path = api::kApiRoot + target.substr(0, target.find('?'))};
  try {
    return router.match(request).pattern.substr(api::kApiRoot.size());
  } catch (const api::http::Problem&) {
    return "";
  }
}

}  // namespace

struct ServedClub::Running {
  Running(const std::string& directory, const std::optional<api::http::PublicUrl>& public_url)
      : journal(journal::Journal::open(directory)),
        club(*journal),
        token(api::load_owner_token(directory)),
        options{.public_url = public_url},
        router(api::make_router(club, token, {.public_url = public_url}, options.metrics)),
        server(router, options),
        client(server.port(), {{"Authorization", "Bearer " + token}}) {}

  std::unique_ptr<journal::Journal> journal;
  club::Club club;
  std::string token;
  api::http::ServerOptions options;
  api::http::Router router;
  api::http::Server server;
  HttpClient client;
};

ServedClub::ServedClub(std::string public_url) : public_url_(std::move(public_url)) { restart(); }

ServedClub::~ServedClub() = default;

void ServedClub::restart() {
  running_.reset();
  running_ = std::make_unique<Running>(
      directory_,
      public_url_.empty() ? std::nullopt : std::optional(api::http::read_public_url(public_url_)));
}

ApiReply ServedClub::request(const std::string& method, const std::string& target,
                             const std::string& body, HttpHeaders headers) const {
  ApiReply reply{
      running_->client.request(method, api::kApiRoot + target, body, std::move(headers))};
  EXPECT_EQ(breach_of_contract(method, route_of(router(), method, target), reply), "")
      << method << ' ' << target << " gave " << reply.status;
  if (reply.header("Content-Type").ends_with("json")) reply.json = Json::parse(reply.body);
  return reply;
}

ApiReply ServedClub::get(const std::string& target, HttpHeaders headers) const {
  return request("GET", target, "", std::move(headers));
}

ApiReply ServedClub::post(const std::string& target, const std::string& body,
                          HttpHeaders headers) const {
  headers.try_emplace("Content-Type", "application/json");
  return request("POST", target, body, std::move(headers));
}

HttpStream ServedClub::stream(const std::string& target, HttpHeaders headers) const {
  return running_->client.stream(api::kApiRoot + target, std::move(headers));
}

std::string ServedClub::open_game(const std::string& notation) const {
  const ApiReply reply = post("/games", notation, {{"Content-Type", "text/plain"}});
  if (reply.status != api::http::kCreated) throw std::runtime_error(reply.body);
  return "/games/" + reply.json.at("id").get<std::string>();
}

club::Club& ServedClub::club() const { return running_->club; }
const api::http::Router& ServedClub::router() const { return running_->router; }
int ServedClub::port() const { return running_->server.port(); }
const std::string& ServedClub::owner_token() const { return running_->token; }

}  // namespace adjutant::test_support
