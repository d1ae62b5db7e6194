// Marks a route whose handler only reads, and may take long:
//
//   routes.get(kBranchPath + "/luck", Need::read, {"as_of"}, heavy(get_luck));
//
// The server runs it in its pool (club/heavy_reads.h), and stops it if the client leaves. The
// engine just calls it.
#pragma once

#include <functional>
#include <utility>

#include "api/game/call.h"

namespace adjutant::api {

// The reply when replay::Interrupted has been thrown.
http::Problem stopped();

Response answer_heavy(const GameCall& call, const std::function<Response()>& answer);

template <class Handler>
auto heavy(Handler handler) {
  return [handler = std::move(handler)](const auto& call) {
    return answer_heavy(call, [&] { return handler(call); });
  };
}

}  // namespace adjutant::api
