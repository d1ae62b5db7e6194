#include "journal/journal.h"

#include <fmt/core.h>

#include "journal/store/checkpoint_file.h"
#include "journal/store/database.h"
#include "journal/store/per_key.h"
#include "journal/store/staging.h"
#include "journal/store/stored_proofs.h"
#include "journal/store/subscribers.h"

namespace adjutant::journal {
namespace {

// The scope of the idempotency keys that start games.
constexpr std::string_view kNoGame;

using Locks = PerKey<std::mutex>;

// Makes a thread the only writer of one database key.
class KeyLock {
 public:
  KeyLock(Locks& locks, const std::string& key) : use_(locks, key), lock_(*use_) {}

 private:
  Locks::Use use_;
  std::lock_guard<std::mutex> lock_;
};

Time now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

// Each step is durable before the next, so a crash leaves what the next start can finish.
void finish_first_start(const Directory& directory) {
  if (!directory.has(kFormatFile)) directory.write_format();
  directory.require_known_format();
  if (!directory.has(kKeyFile)) directory.write_new_key();
  if (!directory.has(kCheckpointFile)) write_checkpoints(directory, {});
  directory.sync();
}

std::unique_ptr<Directory> claim_directory(const std::string& path, const Tuning& tuning) {
  auto directory = std::make_unique<Directory>(path, tuning.files);
  directory->make();
  directory->lock();
  directory->require_no_unfinished_repair();
  if (!directory->has(kDatabaseFolder)) finish_first_start(*directory);
  directory->require_known_format();
  return directory;
}

class RocksJournal final : public Journal {
 public:
  RocksJournal(const std::string& path, const Tuning& tuning)
      : directory_(claim_directory(path, tuning)),
        database_(*directory_, tuning),
        proofs_(stored_proofs(database_, directory_->read_key())),
        checkpoints_(*directory_, tuning) {}

  Written create(const BranchKey& key, const Batch& batch) override {
    const KeyLock lock(locks_, game_key(key.game));
    return write_batch(kNoGame, batch, [&](const Store& store, Changes& changes) {
      return stage_game(store, key, changes);
    });
  }

  Written append(const BranchKey& key, const Batch& batch) override {
    const KeyLock lock(locks_, branch_key(key));
    return write_batch(key.game, batch,
                       [&](const Store& store, Changes&) { return load_tip(store, key); });
  }

  Written fork(const BranchKey& parent, Position shared, const std::string& name,
               const Batch& batch) override {
    const KeyLock lock(locks_, game_key(parent.game));
    return write_batch(parent.game, batch, [&](const Store& store, Changes& changes) {
      return stage_fork(store, parent, shared, name, changes);
    });
  }

  void import_game(const GameImport& game) override {
    const KeyLock lock(locks_, game_key(game.game));
    write(kNoGame, game.idempotency, game.shelf,
          [&](const Store& store, Changes& changes) { return stage_import(store, game, changes); });
  }

  [[nodiscard]] std::optional<std::string> recall(const std::string& game, const std::string& key,
                                                  std::string_view request) const override {
    const auto value = database_.for_reading()->get(reply_key(game, key));
    if (!value) return std::nullopt;
    Reply reply = decode_reply(*value);
    if (reply.request != sha256(request)) {
      throw Error(Error::Kind::key_reused, "that idempotency key was used for another request");
    }
    return std::move(reply.text);
  }

  void scan(const BranchKey& key, Position after, Position upto,
            const std::function<bool(const Record&)>& visit) const override {
    const auto store = database_.for_reading();
    store->scan(store->lineage(key), after, upto,
                [&](const Envelope& envelope) { return visit(envelope.record); });
  }

  [[nodiscard]] Position head(const BranchKey& key) const override {
    return database_.for_reading()->branch(key).head;
  }

  [[nodiscard]] std::vector<BranchInfo> branches(const std::string& game) const override {
    std::vector<BranchInfo> infos;
    for (const Branch& branch : database_.for_reading()->branches(game)) {
      infos.push_back({branch.key.branch, branch.parent, branch.shared, branch.head});
    }
    if (infos.empty()) {
      throw Error(Error::Kind::not_found, fmt::format(R"(there is no game "{}")", game));
    }
    return infos;
  }

  [[nodiscard]] const Proofs& proofs() const override { return *proofs_; }

  [[nodiscard]] Position wait(const BranchKey& key, Position after,
                              std::chrono::milliseconds timeout) const override {
    return subscribers_.wait(key, after, timeout, [&] { return head(key); });
  }

  void stop_waiting() override { subscribers_.stop(); }

  void shelve(const std::vector<ShelfItem>& items) override {
    write(kNoGame, std::nullopt, items,
          [](const Store&, Changes&) { return std::vector<Branch>(); });
  }

  [[nodiscard]] std::optional<std::string> shelved(const std::string& key) const override {
    const auto value = database_.for_reading()->get(shelf_key(key));
    if (!value) return std::nullopt;
    return std::optional<std::string>(decode_shelved(*value).value);
  }

  void browse(const std::string& prefix, const std::string& after,
              const Store::Visitor& visit) const override {
    const std::string first = shelf_key(after) + '\0';
    database_.for_reading()->visit(shelf_key(prefix), first,
                                   [&](std::string_view key, std::string_view value) {
                                     const Shelved item = decode_shelved(value);
                                     return !item.value || visit(key.substr(1), *item.value);
                                   });
  }

 private:
  // Each stages part of a write, and returns the branch or branches that it is to.
  using StageTip = std::function<Tip(const Store&, Changes&)>;
  using StageBranches = std::function<std::vector<Branch>(const Store&, Changes&)>;

  Written write_batch(std::string_view scope, const Batch& batch, const StageTip& stage_tip) {
    Written written;
    write(scope, batch.idempotency, batch.shelf, [&](const Store& store, Changes& changes) {
      Tip tip = stage_tip(store, changes);
      written.time = now();
      stage_entries(tip, batch, written.time, changes);
      written.head = tip.branch.head;
      return std::vector{tip.branch};
    });
    return written;
  }

  // No lock that other branches need is held here, so RocksDB can give their writers one sync.
  void write(std::string_view scope, const std::optional<Idempotency>& idempotency,
             const std::vector<ShelfItem>& shelf, const StageBranches& stage_branches) {
    std::optional<KeyLock> key_lock;
    if (idempotency) key_lock.emplace(locks_, reply_key(scope, idempotency->key));
    const auto store = database_.for_writing();
    // This comes first: a retry is to be told that it is one, not that the head has moved.
    if (idempotency && store->get(reply_key(scope, idempotency->key))) {
      throw Error(Error::Kind::key_reused, "that idempotency key has been used");
    }

    Changes changes;
    const std::vector<Branch> branches = stage_branches(*store, changes);
    stage_shelf(*store, branches.empty() ? kNoGame : branches.front().key.game, shelf, changes);
    if (idempotency) {
      const Reply reply{.request = sha256(idempotency->request),
                        .written_to = branches.front().key,
                        .head = branches.front().head,
                        .text = idempotency->reply};
      changes.put(reply_key(scope, idempotency->key), encode_reply(reply));
    }
    database_.write(*store, changes);

    checkpoints_.note(store->sequence(), branches);
    for (const Branch& branch : branches) subscribers_.announce(branch.key, branch.head);
  }

  std::unique_ptr<Directory> directory_;
  Database database_;
  std::unique_ptr<Proofs> proofs_;
  CheckpointKeeper checkpoints_;
  Locks locks_;
  mutable Subscribers subscribers_;
};

}  // namespace

std::unique_ptr<Journal> open_tuned(const std::string& directory, const Tuning& tuning) {
  try {
    return std::make_unique<RocksJournal>(directory, tuning);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::damaged) throw;
    throw Error(error.kind(), fmt::format("{}. Restore a backup, or run: adjutant repair --data {}",
                                          error.what(), directory));
  }
}

std::unique_ptr<Journal> Journal::open(const std::string& directory) {
  return open_tuned(directory, {});
}

}  // namespace adjutant::journal
