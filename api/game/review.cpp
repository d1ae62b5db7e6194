// Whether a ruling mattered: comparisons, what-ifs, odds and simulations. Nothing here is stored.
#include "api/json/review.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/game/heavy.h"
#include "api/game/routes.h"
#include "api/http/problem.h"
#include "api/json/comparison.h"
#include "api/json/what_if.h"
#include "club/games/baseline.h"
#include "club/games/changes.h"
#include "club/games/simulations.h"
#include "replay/analysis/question.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

using club::HistoryPtr;

constexpr int kAccepted = 202;

http::Problem missing_branch(const char* parameter, const std::string& detail) {
  return http::Problem(http::kBadRequest, "Bad parameter", detail).with("field", parameter);
}

std::string parent_of(const GameCall& call, const std::string& name) {
  std::string parent = call.games.branch({call.game(), name}).info.parent;
  if (!parent.empty()) return parent;
  throw missing_branch("a", rules::in_quotes(name) + " has no parent, so give a branch as a");
}

// The branch `name`, as the branch `fork` is to be judged against it.
HistoryPtr baseline(const GameCall& call, const std::string& name, const std::string& fork,
                    const replay::History& supposed) {
  HistoryPtr line = call.games.history({call.game(), name}, call.caller.reader);
  if (call.point().turn) return line;
  for (const club::Branch& branch : call.games.branches(call.game())) {
    if (branch.info.name != fork || branch.info.parent != name) continue;
    const auto then = club::baseline_of(branch, supposed, line->head());
    if (then) return call.games.history({call.game(), name}, call.caller.reader, then);
  }
  return line;
}

// With other dice, a what-if may need cells that it has not borrowed.
replay::History with_club_charts(const GameCall& call, const replay::History& history) {
  return history.with_spare_cells(call.games.metadata().charts(history.system()));
}

Response compare_branches(const GameCall& call) {
  const std::optional<std::string> second = call.word("b");
  if (!second) throw missing_branch("b", "give the branch to judge as b");
  const HistoryPtr b = call.games.history({call.game(), *second}, call.caller.reader);
  const std::string first = call.word("a") ? *call.word("a") : parent_of(call, *second);
  const HistoryPtr a = baseline(call, first, *second, *b);

  JsonText reply = JsonText::object({{"a", first}, {"b", *second}});
  const replay::Comparison comparison =
      replay::compare(*a, with_club_charts(call, *b), {.turn = call.point().turn});
  const club::Branch fork = call.games.branch({call.game(), *second});
  reply.merge(
      comparison_json(a->system(), comparison,
                      fork.info.parent == first
                          ? club::question_of(call.games, call.game(), fork, call.caller.reader)
                          : ""));
  return Response::json(reply);
}

Response suppose(const GameCall& call) {
  const Body body =
      Body::parse(call.request.body, {"at", "set", "edits", "stop", "simulate", "seed"});
  if (body.list("edits").empty() && !body.text("at")) {
    if (body.find("edits") != nullptr) throw rules::Error("edits", "give at least one edit");
    static_cast<void>(body.needed_text("at"));
  }
  const HistoryPtr played = call.history();
  const replay::WhatIf what_if = what_if_from(body, *played);
  replay::Draft draft(replay::suppose(*played, what_if, call.games.executor()));
  club::borrow_cells(draft, call.games.metadata());
  const replay::History& supposed = draft.history();
  return Response::json(what_if_json(*played, supposed,
                                     replay::compare(*played, with_club_charts(call, supposed)),
                                     replay::question_of(*played, supposed, what_if)));
}

Response past_odds(const GameCall& call) {
  const HistoryPtr line = call.history();
  const replay::ActionId id = line->find(call.request.parameter("action")).id;
  return Response::json(odds_json(replay::odds_of_past(*line, id)));
}

Response proposed_odds(const GameCall& call) {
  const rules::Entry entry = entry_from(http::parse_json(call.request.body));
  const HistoryPtr line = call.history();
  return Response::json(
      odds_json(replay::odds_of_proposed(*line, rules::read_action(line->system(), entry))));
}

// One person in one game, for as long as they may see the same secrets.
std::string job_owner(const GameCall& call) {
  const replay::Reader& reader = call.caller.reader;
  std::string owner = fmt::format("{}\n{}\n{}", call.game(), call.caller.name, reader.sees_all);
  for (const rules::Audience& audience : reader.audiences) owner += '\n' + to_string(audience);
  return owner;
}

replay::SimulationPlan plan_from(const Body& body, const replay::History& line) {
  const std::optional<std::string> at = body.text("at");
  return {.from = at ? line.find(*at).id : replay::ActionId{},
          .changes = body.fields("set"),
          .runs = body.number("runs", 1, replay::kMaxRuns),
          .seed = static_cast<std::uint64_t>(body.number("seed", 0, kLargestSeed).value_or(1))};
}

Response start_simulation(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"at", "set", "runs", "seed"});
  const HistoryPtr line = call.history();
  const auto job = call.games.simulations().start(
      job_owner(call), replay::Simulation(*line, plan_from(body, *line)));
  if (!job) {
    throw http::Problem(http::kTooManyRequests, "Too many simulations",
                        fmt::format("each person may run one simulation at a time, and the server "
                                    "{}; wait for one to finish, or cancel yours",
                                    club::Simulations::kMaxRunning))
        .with_header("Retry-After", "2");
  }
  return Response::json(job_json(*job), kAccepted)
      .with_header("Location",
                   fmt::format("{}/games/{}/simulations/{}", kApiRoot, call.game(), job->id));
}

Response get_simulation(const GameCall& call) {
  const std::string& id = call.request.parameter("simulation");
  return Response::json(job_json(call.games.simulations().report(job_owner(call), id)));
}

Response cancel_simulation(const GameCall& call) {
  const std::string& id = call.request.parameter("simulation");
  return Response::json(job_json(call.games.simulations().cancel(job_owner(call), id)));
}

}  // namespace

void add_review_routes(GameRoutes& routes) {
  routes.get(kGamePath + "/compare", Need::read, {"a", "b", "turn"}, heavy(compare_branches));
  routes.post(kBranchPath + "/whatif", Need::read, {"as_of"}, heavy(suppose));
  routes.get(kActionPath + "/odds", Need::read, {"as_of"}, heavy(past_odds));
  routes.post(kBranchPath + "/odds", Need::read, {"as_of"}, heavy(proposed_odds));
  const std::string job_path = kGamePath + "/simulations/{simulation}";
  routes.post(kBranchPath + "/simulations", Need::read, {"as_of"}, heavy(start_simulation));
  routes.get(job_path, Need::read, {}, get_simulation);
  routes.add("DELETE", job_path, Need::read, {}, cancel_simulation);
}

}  // namespace adjutant::api
