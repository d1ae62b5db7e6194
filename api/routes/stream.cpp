// A branch's events as they are written.
#include "api/json/event.h"
#include "api/route.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using club::HistoryPtr;
using replay::Position;

constexpr std::size_t kEventsPerFlush = 500;

// It reads from the log, so it can neither miss an event nor be sent one twice.
struct Subscriber {
  club::Club& club;
  club::BranchKey key;
  rules::SystemPtr system;
  std::function<std::optional<Caller>()> readmit;
  Position after = 0;
  bool wants_branches = false;
  std::optional<std::uint64_t> branches_announced;  // the version that it was last told of

  [[nodiscard]] bool branches_changed() const {
    return wants_branches && branches_announced != club.branches_version(key.game);
  }

  // A new branch does not end the wait, so it is announced within one timeout.
  http::StreamBatch operator()(std::chrono::milliseconds timeout) {
    const Position head =
        club.wait(key, after, branches_changed() ? std::chrono::milliseconds(0) : timeout);
    const std::optional<Caller> caller = readmit();
    if (!caller) return std::nullopt;
    std::vector<http::StreamEvent> events;
    if (head > after) {
      after = club.events(key, caller->reader, after, [&](const replay::Logged& logged) {
        events.push_back(
            {.id = std::to_string(logged.position), .data = event_json(*system, logged).text()});
        return events.size() < kEventsPerFlush;
      });
    }
    if (branches_changed()) {
      branches_announced = club.branches_version(key.game);
      const JsonText news = JsonText::object({{"line", club.metadata().game(key.game).line}});
      events.push_back({.name = "branches", .data = news.text()});
    }
    return events;
  }
};

// A browser that reconnects repeats the first query, so the header outranks it.
Position resumed_after(const Call& call) {
  const std::string last = call.request.header("Last-Event-ID").value_or("");
  if (last.empty()) return call.after_position();
  const std::optional<int> position = rules::whole_number(last);
  if (!position || *position < 0) throw rules::Error("Last-Event-ID", "expected a log position");
  return *position;
}

Response stream(const Call& call) {
  const HistoryPtr history = call.history();
  const Position after = resumed_after(call);
  if (after > history->head()) {
    throw rules::Error("after", "the branch has reached only " + std::to_string(history->head()));
  }
  return Response::event_stream(Subscriber{call.club, call.key(), call.club.system(call.key()),
                                           call.readmit, after, call.flag("branches")});
}

}  // namespace

void add_stream_routes(Routes& routes) {
  routes.get(kBranchPath + "/stream", Need::read, {"after", "branches"}, stream);
}

}  // namespace adjutant::api
