// A game's tree of branches: forking a what-if, and adopting one.
#include "api/game/minimal_reply.h"
#include "api/game/routes.h"
#include "api/json/body.h"
#include "api/json/club.h"
#include "api/json/comparison.h"
#include "api/json/state.h"
#include "api/json/what_if.h"
#include "club/games/baseline.h"

namespace adjutant::api {
namespace {

club::Branch with_question(const GameCall& call, club::Branch branch) {
  branch.summary.question = club::question_of(call.games, call.game(), branch, call.caller.reader);
  return branch;
}

// As the change left it, whatever has been written since.
JsonText changed_branch_json(const GameCall& call, const club::Receipt& receipt) {
  club::Branch branch = with_question(call, call.games.branch(receipt.branch));
  branch.info.head = receipt.history->head();
  return branch_json(call.games.metadata().game(call.game()), branch);
}

Response list_branches(const GameCall& call) {
  const club::GameSummary game = call.games.metadata().game(call.game());
  const auto render = [&](const club::Branch& branch) {
    return branch_json(game, with_question(call, branch));
  };
  return Response::json(page_of(call, call.games.branches(game.id), render));
}

Response get_branch(const GameCall& call) {
  return Response::json(branch_json(call.games.metadata().game(call.game()),
                                    with_question(call, call.games.branch(call.key()))));
}

Response update_branch(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"title", "archived", "adopt"});
  const club::UpdateBranch update{body.text("title"), body.flag("archived"),
                                  body.flag("adopt").value_or(false)};
  club::Request request{.caller = call.caller, .preview = call.flag("preview")};
  if (update.adopt) request.expected_heads = call.expected_heads(/*of_two_branches=*/true);
  const club::Receipt receipt = call.games.apply(call.key(), request, update);
  JsonText reply = changed_branch_json(call, receipt);
  if (receipt.adoption) {
    reply.add({{"adoption", adoption_json(*receipt.adoption, receipt.after)}});
    if (!request.preview) reply.add({{"receipt", call.games.proof_of(receipt)}});
  }
  return Response::json(reply);
}

Response fork_branch(const GameCall& call) {
  const Body body = Body::parse(call.request.body, {"name", "title", "from", "at", "set", "edits",
                                                    "stop", "simulate", "seed"});
  const club::BranchKey parent{
      call.game(),
      as_stored(body.text("from").value_or(call.games.metadata().game(call.game()).line))};
  const club::Fork fork{what_if_from(body, *call.games.history(parent, call.caller.reader)),
                        body.text("name").value_or(""), body.text("title").value_or("")};
  const club::Receipt receipt = call.games.apply(parent, call.club_request(), fork);
  if (prefers_minimal(call.request)) {
    return minimal_reply(JsonText::object({{"name", receipt.branch.branch}}), http::kCreated,
                         receipt, path_of(receipt.branch));
  }

  const replay::History& supposed = *receipt.history;
  // A retry's parent may no longer be the line in play, so the branch is asked for its own.
  const club::HistoryPtr played =
      call.games.history({call.game(), call.games.branch(receipt.branch).info.parent},
                         call.caller.reader, receipt.after);
  JsonText reply = changed_branch_json(call, receipt);
  if (const auto seed = supposed.seed()) reply.add({{"seed", *seed}});
  // The club's charts are read only if the fork can differ from its parent.
  const bool edited = !edits_of(fork.what_if).empty();
  const rules::Charts charts =
      edited ? call.games.metadata().charts(supposed.system()) : rules::Charts{};
  reply.merge(verdict_json(
      replay::compare(*played, supposed.with_spare_cells(charts), {.earlier_turns = false})));
  reply.add({{"receipt", call.games.proof_of(receipt)}, {"state", state_json(supposed)}});
  return with_head(Response::json(reply, http::kCreated), supposed.head());
}

}  // namespace

void add_branches_routes(GameRoutes& routes) {
  routes.get(kGamePath + "/branches", Need::read, {"after", "limit"}, list_branches);
  routes.post(kGamePath + "/branches", Need::play, {}, fork_branch);
  routes.get(kBranchPath, Need::read, {}, get_branch);
  routes.add("PATCH", kBranchPath, Need::play, {"preview"}, update_branch);
}

}  // namespace adjutant::api
