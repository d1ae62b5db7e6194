// Storing a fork, and a branch's new title, archiving or adoption.
#include <utility>

#include "club/batches.h"
#include "club/club.h"
#include "club/games/branch_changes.h"
#include "club/games/changes.h"
#include "club/history_cache.h"
#include "club/writer_slot.h"

namespace adjutant::club {

Receipt Club::fork(const BranchKey& parent, const Request& request, const Fork& fork) {
  if (auto first = recall(parent.game, request)) return *std::move(first);
  ForkPlan plan = plan_fork(*this, parent, request, fork);
  const replay::ActionId at = plan.summary.at;
  if (request.preview) return preview_receipt(parent, at, plan.seen, std::move(plan.draft));
  const Position shared = plan.seen->head();
  journal::Batch batch{.entries = entries_of(plan.draft.events(), request.caller.name)};

  WriterSlot& slot = writer_slot(parent.game);
  const std::lock_guard lock(slot.writing);
  if (auto first = recall(parent.game, request)) return *std::move(first);
  const BranchKey key{parent.game, plan.name.empty() ? unused_name(tree(parent.game)) : plan.name};
  batch.idempotency = idempotency_for(request, {key, at, shared, plan.draft.history().head()});
  batch.shelf = {MetadataStore::branch_item(key, plan.summary)};
  const Position head = journal_.fork(parent, shared, key.branch, batch).head;
  ++slot.branches_version;
  histories_->offer(key, plan.whole, HistoryCache::Use::read);
  return receipt(key, request, at, shared, head);
}

Receipt Club::update_branch(const BranchKey& key, const Request& request,
                            const UpdateBranch& update) {
  WriterSlot& slot = writer_slot(key.game);
  const std::lock_guard lock(slot.writing);
  slot.summary = {};
  journal_.recover();
  const UpdatePlan plan = plan_update(*this, key, request, update);
  if (!request.preview) {
    const std::string& author = request.caller.name;
    const std::vector<journal::ShelfItem> summaries{MetadataStore::branch_item(key, plan.branch),
                                                    MetadataStore::game_item(plan.game)};
    if (plan.adoption && !plan.events.empty()) {
      journal_.append(key, {.entries = entries_of(plan.events, author), .shelf = summaries});
      ++slot.branches_version;
      // The first write has moved play. If this one is lost, `verify` and the trail do without it.
      journal_.append({key.game, plan.adoption->from},
                      {.entries = entries_of({plan.events.front()}, author)});
    } else {
      journal_.shelve(summaries);
      ++slot.branches_version;
    }
  }
  Receipt done = receipt(key, request, {}, plan.head, head(key));
  done.adoption = plan.adoption;
  return done;
}

}  // namespace adjutant::club
