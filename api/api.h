// The HTTP API: every route under /api/v1, as the OpenAPI document in schemas/openapi/ gives them.
//
//   http::Router router = api::make_router(club, owner_token, listening, options.metrics);
//   http::Server server(std::move(router), options);
#pragma once

#include <memory>
#include <string>

#include "api/access/addresses.h"
#include "api/access/owner_token.h"
#include "api/http/router.h"
#include "api/http/transport/metrics.h"
#include "club/club.h"

namespace adjutant::api {

// The club must outlive the router. The metrics are those of the server that will serve it.
http::Router make_router(
    club::Club& club, const std::string& owner_token, const Listening& listening = {},
    std::shared_ptr<const http::Metrics> metrics = std::make_shared<http::Metrics>());

}  // namespace adjutant::api
