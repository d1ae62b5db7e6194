#include "journal/store/staging.h"

#include <fmt/core.h>

#include <map>

#include "journal/bytes.h"

namespace adjutant::journal {
namespace {

void require_name(std::string_view name, std::string_view of_what) {
  if (!name.empty() && name.size() <= kMaxNameBytes) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("a {}'s name is 1 to {} bytes long", of_what, kMaxNameBytes));
}

void require_new_game(const Store& store, std::string_view game) {
  require_name(game, "game");
  if (store.branch_count(game) == 0) return;
  throw Error(Error::Kind::exists, fmt::format(R"(there is already a game "{}")", game));
}

void require_branches_within_limit(std::uint64_t count) {
  if (count <= kMaxBranchesPerGame) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("a game holds at most {} branches", kMaxBranchesPerGame));
}

void require_events_within_limit(Position head) {
  if (head <= kMaxEventsPerBranch) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("a branch holds at most {} events", kMaxEventsPerBranch));
}

Record record_of(const Entry& entry, Time time, const Salt& salt) {
  return {.time = time,
          .audience = entry.audience,
          .author = entry.author,
          .salt = salt,
          .payload = entry.payload};
}

// Stages an import's branches in order, remembering enough of each to grow its forks from.
class ImportStager {
 public:
  ImportStager(std::string game, Changes& changes) : game_(std::move(game)), changes_(changes) {}

  Branch stage(const ImportedBranch& branch) {
    require_fits(branch);
    Tip tip{.branch = {.key = {game_, branch.name},
                       .ordinal = staged_.size(),
                       .parent = branch.parent,
                       .shared = branch.shared},
            .tree = tree_at(branch.parent, branch.shared)};
    Staged& staged = staged_[branch.name];
    staged.branch = &branch;

    const std::vector<ImportedEvent>& events = branch.events;
    for (std::size_t i = 0; i < events.size(); ++i) {
      // The events of a batch share their time.
      const bool ends_batch = i + 1 == events.size() || events[i + 1].time != events[i].time;
      const Record record = record_of(events[i].entry, events[i].time, events[i].salt);
      staged.nodes.push_back(changes_.add_event(tip, record, ends_batch));
    }
    changes_.put_branch(tip);
    if (branch.root && *branch.root != tip.branch.root) refuse(branch, "does not match its root");
    return tip.branch;
  }

 private:
  struct Staged {
    const ImportedBranch* branch = nullptr;
    std::vector<std::vector<Hash>> nodes;  // by event, then by level
  };

  [[noreturn]] void refuse(const ImportedBranch& branch, std::string_view why) const {
    throw Error(Error::Kind::damaged,
                fmt::format("the imported {} {}", describe({game_, branch.name}), why));
  }

  void require_fits(const ImportedBranch& branch) const {
    require_name(branch.name, "branch");
    if (staged_.contains(branch.name)) refuse(branch, "is there twice");
    Position parent_head = 0;
    if (!staged_.empty() || !branch.parent.empty()) {
      const auto parent = staged_.find(branch.parent);
      if (parent == staged_.end()) refuse(branch, "has no earlier branch as its parent");
      parent_head = parent->second.branch->shared + parent->second.nodes.size();
    }
    if (branch.shared > parent_head) refuse(branch, "shares more events than its parent has");
    require_events_within_limit(branch.shared + branch.events.size());
  }

  [[nodiscard]] merkle::Frontier tree_at(const std::string& name, Position size) const {
    const auto nodes = [&](Position end, int level) {
      const Staged* owner = &staged_.at(name);
      while (end <= owner->branch->shared) owner = &staged_.at(owner->branch->parent);
      return owner->nodes[end - owner->branch->shared - 1][static_cast<std::size_t>(level)];
    };
    return {nodes, size};
  }

  std::string game_;
  Changes& changes_;
  std::map<std::string, Staged> staged_;
};

}  // namespace

Tip stage_game(const Store& store, const BranchKey& key, Changes& changes) {
  require_new_game(store, key.game);
  require_name(key.branch, "branch");
  changes.put_branch_count(key.game, 1);
  return {.branch = {.key = key}};
}

Tip stage_fork(const Store& store, const BranchKey& parent, Position shared,
               const std::string& name, Changes& changes) {
  require_name(name, "branch");
  const Lineage lineage = store.lineage(parent);
  if (shared > lineage.front().head) {
    throw Error(Error::Kind::not_found,
                fmt::format("{} has no event {}", describe(parent), shared));
  }
  const BranchKey key{parent.game, name};
  if (store.find_branch(key)) {
    throw Error(Error::Kind::exists, "there is already a " + describe(key));
  }
  const std::uint64_t count = store.branch_count(key.game);
  require_branches_within_limit(count + 1);
  changes.put_branch_count(key.game, count + 1);
  return {.branch = {.key = key, .ordinal = count, .parent = parent.branch, .shared = shared},
          .tree = merkle::Frontier(store.nodes(lineage), shared)};
}

Written stage_entries(Tip& tip, const Batch& batch, Changes& changes) {
  const Time time = batch.time ? *batch.time : now();
  const Position head = tip.tree.size();
  if (batch.expected_head && *batch.expected_head != head) {
    throw Error(Error::Kind::head_moved,
                fmt::format("{} is at event {}, not {}", describe(tip.branch.key), head,
                            *batch.expected_head));
  }
  require_events_within_limit(head + batch.entries.size());

  const std::string randomness = random_bytes(batch.entries.size() * sizeof(Salt));
  ByteReader salts(randomness);
  for (const Entry& entry : batch.entries) {
    const bool ends_batch = &entry == &batch.entries.back();
    changes.add_event(tip, record_of(entry, time, salts.array<Salt>()), ends_batch);
  }
  changes.put_branch(tip);
  return {tip.branch.head, time, tip.branch.root};
}

void stage_beside(const Store& store, std::string_view scope, const Branch& written_to,
                  const Batch& batch, Changes& changes) {
  stage_shelf(store, written_to.key.game, batch.shelf, changes);
  if (!batch.idempotency) return;
  const Reply reply{.request = sha256(batch.idempotency->request),
                    .written_to = written_to.key,
                    .head = written_to.head,
                    .text = batch.idempotency->reply};
  changes.put(reply_key(scope, batch.idempotency->key), encode_reply(reply));
}

void stage_shelf(const Store& store, std::string_view game, const std::vector<ShelfItem>& items,
                 Changes& changes) {
  for (const ShelfItem& item : items) {
    changes.put(shelf_key(item.key), encode_shelved({store.sequence(), game, item.value}));
  }
}

std::vector<Branch> stage_import(const Store& store, const GameImport& game, Changes& changes) {
  require_new_game(store, game.game);
  require_branches_within_limit(game.branches.size());
  if (game.branches.empty()) throw Error(Error::Kind::damaged, "the imported game has no branch");

  ImportStager stager(game.game, changes);
  std::vector<Branch> branches;
  for (const ImportedBranch& branch : game.branches) branches.push_back(stager.stage(branch));
  changes.put_branch_count(game.game, branches.size());
  return branches;
}

}  // namespace adjutant::journal
