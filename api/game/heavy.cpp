#include "api/game/heavy.h"

#include <string>

#include "club/games/busy.h"
#include "replay/history/interruption.h"

namespace adjutant::api {

http::Problem stopped() {
  return http::Problem(http::kServiceUnavailable, "Stopped",
                       "The work was stopped, because the server is shutting down or the "
                       "connection was closed.")
      .with_header("Retry-After", std::to_string(club::Busy::kRetryAfterSeconds));
}

Response answer_heavy(const GameCall& call, const std::function<Response()>& answer) {
  try {
    Response response;
    call.games.run_heavy(call.request.client_gone, [&] { response = answer(); });
    return response;
  } catch (const replay::Interrupted&) {
    // It is not thrown, since the server's log would then call it a failure.
    return stopped().response();
  }
}

}  // namespace adjutant::api
