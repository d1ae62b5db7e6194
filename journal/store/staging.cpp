#include "journal/store/staging.h"

#include <fmt/core.h>

#include <map>

#include "journal/bytes.h"
#include "journal/store/erasures.h"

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

void stage_earlier(Tip& tip, const Batch& batch, Time time, Changes& changes) {
  constexpr std::size_t kSaltsAtATime = 1'024;
  const Position last = tip.tree.size() + batch.earlier.count + batch.entries.size();
  std::string randomness;
  ByteReader salts(randomness);
  batch.earlier.read([&](Record record) {
    if (salts.rest().empty()) {
      randomness = random_bytes(kSaltsAtATime * sizeof(Salt));
      salts = ByteReader(randomness);
    }
    record.time = time;
    record.salt = salts.array<Salt>();
    changes.add_event(tip, record, /*ends_batch=*/tip.tree.size() + 1 == last);
    changes.spill_if_large();
  });
}

// Stages an import's branches in order, keeping each one's tree at the points where it is forked.
class ImportStager {
 public:
  ImportStager(const GameImport& game, Changes& changes) : game_(game), changes_(changes) {
    for (const ImportedBranch& branch : game.branches) {
      trees_[owner_of_shared(branch)][branch.shared];
    }
  }

  Branch stage(const ImportedBranch& branch) {
    require_fits(branch);
    Tip tip{.branch = {.key = {game_.game, branch.name},
                       .ordinal = heads_.size(),
                       .parent = branch.parent,
                       .shared = branch.shared},
            .tree = trees_.at(owner_of_shared(branch)).at(branch.shared)};
    stage_events(branch, tip);
    changes_.put_branch(tip);
    if (branch.root && *branch.root != tip.branch.root) refuse(branch, "does not match its root");
    heads_[branch.name] = tip.branch.head;
    return tip.branch;
  }

 private:
  // The ancestor on which the last event that the branch shares was written.
  [[nodiscard]] std::string owner_of_shared(const ImportedBranch& branch) const {
    std::string owner = branch.parent;
    for (auto other = game_.branches.rbegin(); other != game_.branches.rend(); ++other) {
      if (other->name == owner && branch.shared <= other->shared) owner = other->parent;
    }
    return owner;
  }

  // The events of a batch share their time, so each is held until the next one's is known.
  void stage_events(const ImportedBranch& branch, Tip& tip) {
    std::map<Position, merkle::Frontier>& forks = trees_[branch.name];
    Entry entry;
    std::optional<Record> held;
    const auto add_held = [&](bool ends_batch) {
      changes_.add_event(tip, *held, ends_batch);
      changes_.spill_if_large();
      if (const auto fork = forks.find(tip.tree.size()); fork != forks.end()) {
        fork->second = tip.tree;
      }
    };
    branch.events.read([&](const Record& record) {
      if (held) add_held(record.time != held->time);
      entry.audience = record.audience;
      entry.author = record.author;
      entry.payload = record.payload;
      held = record_of(entry, record.time, record.salt);
    });
    if (held) add_held(true);
  }

  [[noreturn]] void refuse(const ImportedBranch& branch, std::string_view why) const {
    throw Error(Error::Kind::damaged,
                fmt::format("the imported {} {}", describe({game_.game, branch.name}), why));
  }

  void require_fits(const ImportedBranch& branch) const {
    require_name(branch.name, "branch");
    if (heads_.contains(branch.name)) refuse(branch, "is there twice");
    Position parent_head = 0;
    if (!heads_.empty() || !branch.parent.empty()) {
      const auto parent = heads_.find(branch.parent);
      if (parent == heads_.end()) refuse(branch, "has no earlier branch as its parent");
      parent_head = parent->second;
    }
    if (branch.shared > parent_head) refuse(branch, "shares more events than its parent has");
    require_events_within_limit(branch.shared + branch.events.count);
  }

  const GameImport& game_;
  Changes& changes_;
  std::map<std::string, Position> heads_;  // of the branches so far
  std::map<std::string, std::map<Position, merkle::Frontier>> trees_;
};

}  // namespace

Tip stage_game(const Store& store, const BranchKey& key, Changes& changes) {
  require_new_game(store, key.game);
  require_name(key.branch, "branch");
  changes.put_branch_count(key.game, 1);
  stage_return(store, key.game, changes);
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
  require_events_within_limit(head + batch.earlier.count + batch.entries.size());
  if (batch.earlier.count > 0) stage_earlier(tip, batch, time, changes);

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

  ImportStager stager(game, changes);
  std::vector<Branch> branches;
  for (const ImportedBranch& branch : game.branches) branches.push_back(stager.stage(branch));
  changes.put_branch_count(game.game, branches.size());
  stage_return(store, game.game, changes);
  return branches;
}

void stage_erasure(const Store& store, std::string_view game, Changes& changes) {
  changes.erase(game_key(game));
  stage_erasure_record(store, game, "", changes);
  for (const Section section :
       {Section::branches, Section::events, Section::nodes, Section::replies}) {
    store.visit(game_prefix(section, game), "", [&](std::string_view key, std::string_view) {
      changes.erase(key);
      return true;
    });
  }
  // The request that started the game had no game as its scope.
  store.visit(reply_key("", ""), "", [&](std::string_view key, std::string_view value) {
    if (decode_reply(value).written_to.game == game) changes.erase(key);
    return true;
  });
}

}  // namespace adjutant::journal
