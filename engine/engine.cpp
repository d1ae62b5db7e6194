#include "engine/engine.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "api/http/too_large.h"
#include "api/http/url.h"
#include "api/json/body.h"

namespace adjutant::engine {
namespace {

namespace http = api::http;

rules::Charts read_cells(const http::Json& list) {
  rules::Charts cells;
  for (const http::Json& item : list) {
    const api::Body cell(item, {"chart", "row", "column", "value", "made_up"});
    const std::string text = cell.needed_text("value");
    const http::Json& value = item.at("value");
    cells[{cell.needed_text("chart"), cell.text("row").value_or(""),
           cell.text("column").value_or("")}] = {
        value.is_number() ? rules::Value(value.get<int>()) : text,
        cell.flag("made_up").value_or(false)};
  }
  return cells;
}

void add_store_routes(http::Router& router, MemoryStore& store) {
  const auto add = [&](const char* method, const char* pattern, auto change) {
    const auto handler = [change](const http::Request& request) {
      change(request);
      return http::Response::empty();
    };
    router.add({method, pattern, handler, {.body_limit = http::kImportBodyLimit}});
  };
  add("POST", "/engine/logs", [&store](const http::Request& request) {
    store.load(api::read_log(http::parse_json(request.body)));
  });
  add("POST", "/engine/games/{game}/rewind",
      [&store](const http::Request& request) { store.rewind(request.parameter("game")); });
  add("DELETE", "/engine/games/{game}",
      [&store](const http::Request& request) { store.forget(request.parameter("game")); });
  add("PUT", "/engine/charts/{system}", [&store](const http::Request& request) {
    store.set_charts(request.parameter("system"), read_cells(http::parse_json(request.body)));
  });
}

}  // namespace

Engine::Engine()
    : routes_(router_, games_,
              [this](const http::Request& request, api::Need) { return caller_of(request); }) {
  add_store_routes(router_, games_.store());
}

api::Caller Engine::caller_of(const http::Request& request) {
  club::Membership member = club::Membership::owner();
  for (const http::Field& parameter : request.path_parameters) {
    if (parameter.name == "game") member = games_.store().held(parameter.value).reader;
  }
  api::Caller caller{member};
  caller.reader = reader_for(member);
  return caller;
}

api::Response Engine::answer(std::string method, std::string_view target, http::Fields headers,
                             std::string body) {
  const std::size_t question = target.find('?');
  http::Request request{.method = std::move(method),
                        .path = std::string(target.substr(0, question)),
                        .headers = std::move(headers),
                        .body = std::move(body)};
  try {
    if (question != std::string_view::npos) {
      request.query_parameters = http::parse_query(target.substr(question + 1));
    }
    const http::Route& route = router_.match(request);
    if (route.options.gate) route.options.gate(request);
    if (request.body.size() > route.options.body_limit) {
      throw http::body_too_large(route.options.body_limit);
    }
    return route.handler(request);
  } catch (const std::exception& error) {
    // The engine holds no secret from its caller, so it can give the cause.
    return router_.problem_for(error)
        .value_or(http::Problem(http::kInternalServerError, "Internal error", error.what()))
        .response();
  }
}

}  // namespace adjutant::engine
