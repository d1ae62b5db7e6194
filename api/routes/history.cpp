// Reading a branch: its state at any point, its actions in words, and its events.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/json/event.h"
#include "api/json/play.h"
#include "api/json/state.h"
#include "api/route.h"
#include "rules/among.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using replay::ActionId;
using replay::LinePtr;
using replay::Play;
using replay::Position;
using replay::Told;

constexpr std::size_t kEventsPerFlush = 500;

Response get_state(const Call& call) {
  const LinePtr line = call.line();
  const Json state = state_json(*line, replay::moment_at(*line, call.point()));
  return with_head(Response::json(state), line->head());
}

Response get_action(const Call& call) {
  const LinePtr line = call.line();
  const ActionId id = line->find(call.request.parameter("action")).id;
  return with_head(Response::json(play_json(*line, id)), line->head());
}

ActionId first_on_page(const Call& call, const replay::Line& line) {
  return replay::locate(line, {.action = call.text("after").value_or("a0")}).next();
}

Response get_timeline(const Call& call) {
  const LinePtr line = call.line();
  const std::optional<rules::Turn> turn = call.point().turn;
  const std::optional<std::string> named = call.text("unit");
  const rules::UnitId unit = named ? line->battle()[rules::UnitId{*named}].id : rules::UnitId{};
  const ActionId first =
      std::max(first_on_page(call, *line), line->shortly_before(turn.value_or(0)));

  Page page(call);
  replay::walk_timeline(*line, first, [&](const Play& play, const Told& told) {
    if (turn && told.turn != *turn) return told.turn < *turn;
    if (unit && !rules::among(unit, told.units)) return true;
    return page.add(spell(play.id), play_json(line->system(), play, told));
  });
  return with_head(Response::json(page.json()), line->head());
}

Response list_disputes(const Call& call) {
  const LinePtr line = call.line();
  Page page(call);
  for (ActionId id = first_on_page(call, *line); id <= line->last(); id = id.next()) {
    const Play& play = (*line)[id];
    if (!play.action.dispute || play.resolved.standing == replay::Standing::abandoned) continue;
    if (!page.add(spell(id), play_json(*line, id))) break;
  }
  return with_head(Response::json(page.json()), line->head());
}

Position after_position(const Call& call) {
  return call.number("after", 0, journal::kMaxEventsPerBranch).value_or(0);
}

Response list_events(const Call& call) {
  const rules::System& system = call.line()->system();
  Page page(call);
  call.club.events(call.key(), call.caller.reader, after_position(call),
                   [&](const replay::Logged& logged) {
                     return page.add(std::to_string(logged.position), event_json(system, logged));
                   });
  return Response::json(page.json());
}

// A subscriber. It reads from the log, so it can neither miss an event nor be sent one twice.
struct Follower {
  replay::Club& club;
  replay::BranchKey key;
  const rules::System& system;
  std::function<std::optional<Caller>()> readmit;
  Position after = 0;

  http::StreamBatch operator()(std::chrono::milliseconds patience) {
    const Position head = club.journal().wait(key, after, patience);
    const std::optional<Caller> caller = readmit();
    if (!caller) return std::nullopt;
    std::vector<http::StreamEvent> events;
    if (head <= after) return events;
    after = club.events(key, caller->reader, after, [&](const replay::Logged& logged) {
      events.push_back(
          {.id = std::to_string(logged.position), .data = event_json(system, logged).text()});
      return events.size() < kEventsPerFlush;
    });
    return events;
  }
};

// A browser that reconnects repeats the first query, so the header outranks it.
Position resumed_after(const Call& call) {
  const std::string last = call.request.header("Last-Event-ID").value_or("");
  if (last.empty()) return after_position(call);
  const std::optional<int> position = rules::whole_number(last);
  if (!position || *position < 0) throw rules::Error("Last-Event-ID", "expected a log position");
  return *position;
}

Response stream(const Call& call) {
  const LinePtr line = call.line();
  const Position after = resumed_after(call);
  if (after > line->head()) {
    throw rules::Error("after", "the branch has reached only " + std::to_string(line->head()));
  }
  return Response::event_stream(
      Follower{call.club, call.key(), line->system(), call.readmit, after});
}

Response export_battle(const Call& call) {
  return download("text/plain; charset=utf-8", call.game() + "-" + call.key().branch + ".battle",
                  replay::write_battle(*call.line()));
}

Response export_branch(const Call& call, const Routes::Exports& exports) {
  Names formats{"battle"};
  for (const auto& known : exports) {
    if (known.first != formats.front()) formats.push_back(known.first);
  }
  return exports.at(call.choice("format", formats))(call);
}

}  // namespace

void add_history_routes(Routes& routes) {
  routes.get(kBranchPath + "/state", Need::read, {"turn", "phase", "at", "as_of"}, get_state);
  routes.get(kActionPath, Need::read, {"as_of"}, get_action);
  routes.get(kBranchPath + "/timeline", Need::read, {"unit", "turn", "as_of", "after", "limit"},
             get_timeline);
  routes.get(kBranchPath + "/disputes", Need::read, {"as_of", "after", "limit"}, list_disputes);
  routes.get(kBranchPath + "/events", Need::read, {"after", "limit"}, list_events);
  routes.get(kBranchPath + "/stream", Need::read, {"after"}, stream);
  routes.export_as("battle", export_battle);
  routes.get(
      kBranchPath + "/export", Need::read, {"format", "as_of"},
      [exports = routes.exports()](const Call& call) { return export_branch(call, *exports); });
}

}  // namespace adjutant::api
