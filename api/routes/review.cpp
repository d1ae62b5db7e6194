// Whether a ruling mattered: comparisons, what-ifs, odds and simulations. Nothing here is stored.
#include "api/json/review.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/http/problem.h"
#include "api/route.h"
#include "replay/club/club_charts.h"
#include "replay/review/baseline.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

using replay::LinePtr;
using replay::SimulationJobs;

constexpr int kAccepted = 202;

http::Problem missing_branch(const char* parameter, const std::string& detail) {
  return http::Problem(http::kBadRequest, "Bad parameter", detail).with("field", parameter);
}

std::string parent_of(const Call& call, const std::string& name) {
  for (const journal::BranchInfo& branch : call.club.journal().branches(call.game())) {
    if (branch.name == name && !branch.parent.empty()) return branch.parent;
  }
  throw missing_branch("a", rules::in_quotes(name) + " has no parent, so give a branch as a");
}

// The branch `name`, as the branch `fork` is to be judged against it.
LinePtr baseline(const Call& call, const std::string& name, const std::string& fork,
                 const replay::Line& supposed) {
  LinePtr line = call.club.line({call.game(), name}, call.caller.reader);
  if (call.point().turn) return line;
  for (const replay::Branch& branch : call.club.branches(call.game())) {
    if (branch.info.name != fork || branch.info.parent != name) continue;
    const auto then = replay::baseline_of(branch, supposed, line->head());
    if (then) return call.club.line({call.game(), name}, call.caller.reader, then);
  }
  return line;
}

Response compare_branches(const Call& call) {
  const std::optional<std::string> second = call.text("b");
  if (!second) throw missing_branch("b", "give the branch to judge as b");
  const LinePtr b = call.club.line({call.game(), *second}, call.caller.reader);
  const std::string first = call.text("a") ? *call.text("a") : parent_of(call, *second);
  const LinePtr a = baseline(call, first, *second, *b);

  Json reply = {{"a", first}, {"b", *second}};
  reply.update(comparison_json(a->system(), replay::compare(*a, *b, call.point().turn)));
  return Response::json(reply);
}

Response suppose(const Call& call) {
  const Body body = Body::parse(call.request.body, {"at", "set", "stop", "simulate", "seed"});
  static_cast<void>(body.needed_text("at"));
  const LinePtr line = call.line();
  replay::Draft draft(replay::suppose(*line, what_if_from(body, *line)));
  replay::borrow_cells(draft, call.club.shelves());
  const replay::Line& supposed = draft.line();
  return Response::json(what_if_json(*line, supposed, replay::compare(*line, supposed)));
}

Response past_odds(const Call& call) {
  const LinePtr line = call.line();
  const replay::ActionId id = line->find(call.request.parameter("action")).id;
  return Response::json(odds_json(replay::odds_of_past(*line, id)));
}

Response proposed_odds(const Call& call) {
  const rules::Entry entry = entry_from(http::parse_json(call.request.body));
  const LinePtr line = call.line();
  return Response::json(
      odds_json(replay::odds_of_proposed(*line, rules::read_action(line->system(), entry))));
}

// One person in one game, for as long as they may see the same secrets.
std::string job_owner(const Call& call) {
  const replay::Reader& reader = call.caller.reader;
  std::string owner = fmt::format("{}\n{}\n{}", call.game(), call.caller.name, reader.sees_all);
  for (const rules::Audience& audience : reader.audiences) owner += '\n' + spell(audience);
  return owner;
}

replay::SimulationPlan plan_from(const Body& body, const replay::Line& line) {
  const std::optional<std::string> at = body.text("at");
  return {.from = at ? line.find(*at).id : replay::ActionId{},
          .changes = body.fields("set"),
          .runs = body.number("runs", 1, replay::kMaxRuns),
          .seed = static_cast<std::uint64_t>(body.number("seed", 0, kLargestSeed).value_or(1))};
}

Response start_simulation(SimulationJobs& jobs, const Call& call) {
  const Body body = Body::parse(call.request.body, {"at", "set", "runs", "seed"});
  const LinePtr line = call.line();
  const auto job = jobs.start(job_owner(call), replay::Simulation(*line, plan_from(body, *line)));
  if (!job) {
    throw http::Problem(http::kTooManyRequests, "Too many simulations",
                        fmt::format("each person may run one simulation at a time, and the server "
                                    "{}; wait for one to finish, or cancel yours",
                                    SimulationJobs::kMaxRunning))
        .with_header("Retry-After", "2");
  }
  return Response::json(job_json(*job), kAccepted)
      .with_header("Location",
                   fmt::format("{}/games/{}/simulations/{}", kApiRoot, call.game(), job->id));
}

void add_simulation_routes(Routes& routes) {
  const auto jobs = std::make_shared<SimulationJobs>();
  const std::string job_path = kGamePath + "/simulations/{simulation}";
  routes.post(kBranchPath + "/simulations", Need::read, {"as_of"},
              [jobs](const Call& call) { return start_simulation(*jobs, call); });
  routes.get(job_path, Need::read, {}, [jobs](const Call& call) {
    return Response::json(
        job_json(jobs->report(job_owner(call), call.request.parameter("simulation"))));
  });
  routes.add("DELETE", job_path, Need::read, {}, [jobs](const Call& call) {
    return Response::json(
        job_json(jobs->cancel(job_owner(call), call.request.parameter("simulation"))));
  });
}

}  // namespace

void add_review_routes(Routes& routes) {
  routes.get(kGamePath + "/compare", Need::read, {"a", "b", "turn"}, compare_branches);
  routes.post(kBranchPath + "/whatif", Need::read, {"as_of"}, suppose);
  routes.get(kActionPath + "/odds", Need::read, {"as_of"}, past_odds);
  routes.post(kBranchPath + "/odds", Need::read, {"as_of"}, proposed_odds);
  add_simulation_routes(routes);
}

}  // namespace adjutant::api
