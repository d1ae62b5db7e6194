// A game's routes with no server: what the page runs as WebAssembly.
//
// Beside the routes of api/game/, it answers these, which say what it holds:
//
//   POST   /engine/logs                 loads a BranchLog
//   POST   /engine/games/{game}/rewind  drops the changes that were tried on a copy
//   DELETE /engine/games/{game}
//   PUT    /engine/charts/{system}      takes a list of the club's cells
//
// It needs no token. In a game that was loaded, the caller is the reader of its log.
#pragma once

#include <string>
#include <string_view>

#include "api/game/routes.h"
#include "engine/memory_games.h"

namespace adjutant::engine {

class Engine {
 public:
  Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // The target is a path and a query. Every failure is a reply, as from the server.
  api::Response answer(std::string method, std::string_view target, api::http::Fields headers = {},
                       std::string body = "");

 private:
  [[nodiscard]] api::Caller caller_of(const api::http::Request& request);

  MemoryGames games_;
  api::http::Router router_;
  api::GameRoutes routes_;
};

}  // namespace adjutant::engine
