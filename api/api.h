// The HTTP API: every route under /api/v1, as the OpenAPI document in schemas/openapi/ gives them.
//
//   http::Router router = api::make_router(club, api::load_owner_token(directory));
//   http::Server server(std::move(router), options);
#pragma once

#include <string>

#include "api/access/addresses.h"
#include "api/access/owner_token.h"
#include "api/http/router.h"
#include "replay/club/club.h"

namespace adjutant::api {

// The club must outlive the router. Routes of the caller's own, such as pages, may be added to it.
http::Router make_router(replay::Club& club, const std::string& owner_token,
                         const Listening& listening = {});

}  // namespace adjutant::api
