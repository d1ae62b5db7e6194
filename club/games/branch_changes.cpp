#include "club/games/branch_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "club/games/branch_tree.h"
#include "club/games/changes.h"
#include "club/games/permissions.h"
#include "replay/analysis/question.h"
#include "replay/history/error.h"

namespace adjutant::club {
namespace {

std::string checked(const rules::FieldType& type, const std::string& text) {
  return rules::to_string(rules::read_value(type, type.name, text));
}

void check_heads(const Request& request, Position adopted_head, const Adoption& adoption) {
  if (request.expected_heads.empty() || request.preview) return;
  for (const auto& [head, line_head] : request.expected_heads) {
    const bool as_seen = line_head ? head == adopted_head && line_head == adoption.from_head
                                   : head == adopted_head || head == adoption.from_head;
    if (as_seen) return;
  }
  throw journal::Error(journal::Error::Kind::head_moved,
                       fmt::format("the game has moved on: {} is now at {}, and the what-if at {}",
                                   adoption.from, adoption.from_head, adopted_head));
}

}  // namespace

ForkPlan plan_fork(Games& games, const BranchKey& parent, const Request& request,
                   const Fork& fork) {
  const replay::WhatIf& what_if = fork.what_if;
  const std::string name =
      fork.name.empty() ? "" : checked(rules::field::word("name", ""), fork.name);
  BranchSummary summary{.title = checked(rules::field::text("title", ""), fork.title)};
  const replay::Reader reader = reader_for(request.caller);
  const HistoryPtr seen = games.history(parent, reader);
  check_head(request, *seen);
  Permissions(games, request.caller, parent, *seen).check(fork);

  const HistoryPtr whole =
      reader.sees_all ? seen : games.history(parent, replay::Reader::umpire(), seen->head());
  // A new action must not take the id of a secret one.
  replay::Draft draft(with_ids_up_to(whole->newest(), *seen));
  draft.fork(what_if);
  borrow_cells(draft, games.metadata());
  summary.at = what_if.at;
  if (!summary.at && !what_if.edits.empty()) {
    summary.at = seen->id_at(std::min(reach_of(*seen, what_if).first, seen->last_place()));
  }
  if (is_public(*seen, draft.history(), what_if)) {
    summary.question = replay::question_of(*seen, draft.history(), what_if);
  }
  if (what_if.at && !seen->load(what_if.at).action.audience.secret()) {
    summary.change = rules::to_string(what_if.changes);
  }
  return {name, std::move(summary), seen, whole, std::move(draft)};
}

std::string unused_name(const std::vector<journal::BranchInfo>& branches) {
  std::set<std::string> taken;
  for (const journal::BranchInfo& branch : branches) taken.insert(branch.name);
  for (int number = 1;; ++number) {
    std::string name = "what-if-" + std::to_string(number);
    if (!taken.contains(name)) return name;
  }
}

UpdatePlan plan_update(Games& games, const BranchKey& key, const Request& request,
                       const UpdateBranch& update) {
  const HistoryPtr whole = games.history(key, replay::Reader::umpire());
  Permissions(games, request.caller, key, *whole).check(update);

  UpdatePlan plan{games.metadata().game(key.game), games.metadata().branch(key), whole->head()};
  if (update.title) plan.branch.title = checked(rules::field::text("title", ""), *update.title);
  plan.branch.archived = update.archived.value_or(plan.branch.archived && !update.adopt);
  if (update.adopt) {
    const BranchKey left{key.game, plan.game.line};
    AdoptionPlan adopting = plan_adoption(games, left, key);
    if (left != key) {
      check_heads(request, whole->head(), adopting.adoption);
      plan.events = std::move(adopting.disputes);
      plan.events.insert(plan.events.begin(),
                         replay::Event{.body = replay::Adopted{left.branch, key.branch}});
    }
    plan.adoption = std::move(adopting.adoption);
    plan.game = with_progress(plan.game, *whole);
    plan.game.line = key.branch;
  }
  if (plan.branch.archived && plan.game.line == key.branch) {
    throw replay::Error(replay::Error::Kind::conflict,
                        "play continues on this branch, so it cannot be archived");
  }
  return plan;
}

}  // namespace adjutant::club
