// The engine as web/src/engine/instance.ts calls it. A message is one line of JSON, then its body.
//
//   Request: {"method": "GET", "target": "/api/v1/systems", "headers": [["name", "value"]]}
//   Reply:   {"status": 200, "headers": [["name", "value"]]}
#include <nlohmann/json.hpp>
#include <string>

#include "api/json/values.h"
#include "engine/engine.h"

namespace adjutant::engine {
namespace {

// The request, and then its reply.
std::string& message() {
  static std::string bytes;
  return bytes;
}

std::string reply_to(const std::string& request) {
  static Engine engine;
  const std::size_t line_end = request.find('\n');
  const api::http::Json head = api::http::parse_json(std::string_view(request).substr(0, line_end));
  api::http::Fields headers;
  for (const api::http::Json& header : head.at("headers")) {
    headers.push_back({header.at(0).get<std::string>(), header.at(1).get<std::string>()});
  }
  api::Response reply =
      engine.answer(head.at("method").get<std::string>(), head.at("target").get<std::string>(),
                    std::move(headers), request.substr(line_end + 1));

  if (!reply.content_type.empty()) reply.headers.push_back({"Content-Type", reply.content_type});
  const auto pair = [](const api::http::Field& field) {
    return std::vector{field.name, field.value};
  };
  const api::JsonText reply_head = api::JsonText::object(
      {{"status", reply.status}, {"headers", api::array_of(reply.headers, pair)}});
  return reply_head.text() + '\n' + reply.body;
}

}  // namespace

extern "C" {

// Makes the message this long, and says where it is.
char* engine_message(std::size_t size) {
  message().resize(size);
  return message().data();
}

// Replaces the request with its reply, and gives the length of that.
std::size_t engine_answer() {
  message() = reply_to(message());
  return message().size();
}
}

}  // namespace adjutant::engine
