// A game's tree of branches, and forking a what-if.
#include <nlohmann/json.hpp>
#include <set>

#include "api/json/audit.h"
#include "api/json/body.h"
#include "api/json/club.h"
#include "api/json/review.h"
#include "api/json/state.h"
#include "api/route.h"
#include "journal/proofs.h"
#include "replay/club/permissions.h"

namespace adjutant::api {
namespace {

Json describe(const Call& call, const replay::BranchKey& key) {
  return branch_json(call.club.shelves().game(key.game), call.club.branch(key));
}

Response list_branches(const Call& call) {
  const replay::GameCard game = call.club.shelves().game(call.game());
  const auto render = [&](const replay::Branch& branch) { return branch_json(game, branch); };
  return Response::json(page_of(call, list_json(call.club.branches(game.id), render)));
}

Response get_branch(const Call& call) { return Response::json(describe(call, call.key())); }

Response change_branch(const Call& call) {
  const Body body = Body::parse(call.request.body, {"title", "archived", "adopt"});
  const replay::BranchUpdate update{body.text("title"), body.flag("archived"),
                                    body.flag("adopt").value_or(false)};
  replay::permit(call.club, call.caller, call.key(), *call.line(),
                 replay::deed::UpdateBranch{update});
  call.club.update_branch(call.key(), update, call.caller.name);
  Json reply = describe(call, call.key());
  if (update.adopt) {
    const auto head = reply["head"].get<replay::Position>();
    reply["receipt"] = call.club.journal().proofs().checkpoint(call.key(), head);
  }
  return Response::json(reply);
}

std::string unused_name(const Call& call) {
  std::set<std::string> taken;
  for (const auto& branch : call.club.journal().branches(call.game())) taken.insert(branch.name);
  for (int number = 1;; ++number) {
    std::string name = "what-if-" + std::to_string(number);
    if (!taken.contains(name)) return name;
  }
}

replay::Receipt make_fork(const Call& call, const Body& body) {
  const replay::GameCard game = call.club.shelves().game(call.game());
  const replay::BranchKey parent{game.id, body.text("from").value_or(game.line)};
  const auto what_if = [&](const replay::Line& line) {
    replay::WhatIf supposed = what_if_from(body, line);
    replay::permit(call.club, call.caller, parent, line, replay::deed::Fork{supposed});
    return supposed;
  };
  const std::string name = body.text("name").value_or("");
  for (;;) {
    try {
      return call.club.fork(parent, name.empty() ? unused_name(call) : name,
                            body.text("title").value_or(""), call.writer(), what_if);
    } catch (const journal::Error& error) {
      // Someone else's fork may take a made-up name first.
      if (!name.empty() || error.kind() != journal::Error::Kind::exists) throw;
    }
  }
}

Response fork_branch(const Call& call) {
  const Body body = Body::parse(call.request.body,
                                {"name", "title", "from", "at", "set", "stop", "simulate", "seed"});
  const replay::Receipt receipt = make_fork(call, body);
  Json reply = describe(call, receipt.branch);
  reply["head"] = receipt.line->head();
  if (const auto seed = receipt.line->seed()) reply["seed"] = *seed;
  const replay::LinePtr parent = call.club.line({call.game(), reply["parent"].get<std::string>()},
                                                call.caller.reader, receipt.after);
  reply.update(verdict_json(replay::compare(*parent, *receipt.line)));
  reply["receipt"] = signed_receipt(call.club, receipt);
  reply["state"] = state_json(*receipt.line);
  return with_head(Response::json(reply, http::kCreated), receipt.line->head());
}

}  // namespace

void add_branches_routes(Routes& routes) {
  routes.get(kGamePath + "/branches", Need::read, {"after", "limit"}, list_branches);
  routes.post(kGamePath + "/branches", Need::play, {}, fork_branch);
  routes.get(kBranchPath, Need::read, {}, get_branch);
  routes.add("PATCH", kBranchPath, Need::play, {}, change_branch);
}

}  // namespace adjutant::api
