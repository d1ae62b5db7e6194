// `Prefer: return=minimal`, of RFC 7240: a write's reply that says only what was stored and where.
// The change is on disk just as it is for the full reply.
#pragma once

#include <string>

#include "api/game/call.h"

namespace adjutant::api {

[[nodiscard]] bool prefers_minimal(const http::Request& request);

// `fields` are a few of the full reply's, and gain `head`. `path` is under the API's root.
Response minimal_reply(JsonText fields, int status, const club::Receipt& receipt,
                       const std::string& path);

[[nodiscard]] std::string path_of(const club::BranchKey& branch);

}  // namespace adjutant::api
