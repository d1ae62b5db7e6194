#include "journal/journal.h"

#include <fmt/core.h>

#include <list>
#include <set>
#include <span>

#include "journal/attachments.h"
#include "journal/backups/watched_storage.h"
#include "journal/store/checkpoint_file.h"
#include "journal/store/database.h"
#include "journal/store/erasures.h"
#include "journal/store/per_key.h"
#include "journal/store/recent_tips.h"
#include "journal/store/staging.h"
#include "journal/store/stored_proofs.h"
#include "journal/store/subscribers.h"
#include "journal/store/table_files.h"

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

// Locks a write's idempotency keys. They are taken in order, so that two writes cannot deadlock.
class ReplyKeys {
 public:
  ReplyKeys(Locks& locks, std::string_view scope, std::span<const Batch> batches) {
    for (const Batch& batch : batches) {
      if (batch.idempotency && !keys_.insert(reply_key(scope, batch.idempotency->key)).second) {
        refuse();
      }
    }
    for (const std::string& key : keys_) held_.emplace_back(locks, key);
  }

  void require_unused(const Store& store) const {
    for (const std::string& key : keys_) {
      if (store.get(key)) refuse();
    }
  }

 private:
  [[noreturn]] static void refuse() {
    throw Error(Error::Kind::key_reused, "that idempotency key has been used");
  }

  std::set<std::string> keys_;
  std::list<KeyLock> held_;
};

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
  directory->discard(kImportingFolder);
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
    erasures_.finish_purge(key.game);
    const auto first_tip = [&](const Store& store, Changes& changes) {
      return stage_game(store, key, changes);
    };
    return write(kNoGame, {&batch, 1}, first_tip).batches.front();
  }

  Written append(const BranchKey& key, const Batch& batch) override {
    return append_to(key, {&batch, 1}).front();
  }

  std::vector<Written> append_all(const BranchKey& key,
                                  const std::vector<Batch>& batches) override {
    return append_to(key, batches);
  }

  Written fork(const BranchKey& parent, Position shared, const std::string& name,
               const Batch& batch) override {
    const KeyLock lock(locks_, game_key(parent.game));
    const auto new_tip = [&](const Store& store, Changes& changes) {
      return stage_fork(store, parent, shared, name, changes);
    };
    return write(parent.game, {&batch, 1}, new_tip).batches.front();
  }

  void import_game(const GameImport& game) override {
    const KeyLock lock(locks_, game_key(game.game));
    erasures_.finish_purge(game.game);
    const Batch beside{.idempotency = game.idempotency, .shelf = game.shelf};
    const ReplyKeys keys(locks_, kNoGame, {&beside, 1});
    const auto store = database_.for_writing();
    keys.require_unused(*store);

    Changes changes(directory_.get());
    const std::vector<Branch> branches = stage_import(*store, game, changes);
    stage_beside(*store, kNoGame, branches.front(), beside, changes);
    // Only now is the game known to be new, so that nothing erased from it is brought back.
    if (game.attachments) {
      game.attachments([&](std::string_view file) { attachments_.add(game.game, file); });
    }
    commit(*store, changes, branches);
  }

  void erase_game(const std::string& game, const std::vector<Entry>& club_entries,
                  const std::vector<ShelfItem>& items) override {
    const KeyLock lock(locks_, game_key(game));
    const auto erasing = erasures_.begin();
    const auto store = database_.for_writing();
    Changes changes;
    stage_erasure(*store, game, changes);
    stage_shelf(*store, kNoGame, items, changes);
    for (const Branch& branch : store->branches(game)) {
      static_cast<void>(tips_.take(*store, branch.key));
    }
    // First, since a checkpoint of a branch that is gone would show as damage.
    checkpoints_.forget(game);
    commit(*store, changes, {}, club_entries);
    store->compact();
  }

  void recover() override { static_cast<void>(database_.for_writing()); }

  [[nodiscard]] std::optional<std::string> recall(const std::string& game, const std::string& key,
                                                  std::string_view request) const override {
    bool failed = database_.failed();  // first, since another thread may recover meanwhile
    std::optional<std::string> value;
    // A store that was opened only to read may show a write that was never synced.
    if (const auto store = database_.for_reading(); !store->read_only()) {
      value = store->get(reply_key(game, key));
    } else {
      failed = true;
    }
    // The write that failed may have reached the disk, and only reopening shows whether it did.
    if (!value && failed) value = database_.for_writing()->get(reply_key(game, key));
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
    if (const std::optional<Position> known = tips_.head(key)) return *known;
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

  [[nodiscard]] Attachments& attachments() override { return attachments_; }

  [[nodiscard]] Storage& storage() override { return *storage_; }

  void stop_waiting() override { subscribers_.stop(); }

  void record(const std::vector<Entry>& club_entries,
              const std::vector<ShelfItem>& items) override {
    const auto store = database_.for_writing();
    Changes changes;
    stage_shelf(*store, kNoGame, items, changes);
    commit(*store, changes, {}, club_entries);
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
  // Stages what a write needs before its events, and returns the branch that they are for.
  using StageTip = std::function<Tip(const Store&, Changes&)>;
  struct Done {
    Tip tip;
    std::vector<Written> batches;
  };

  std::vector<Written> append_to(const BranchKey& key, std::span<const Batch> batches) {
    const KeyLock lock(locks_, branch_key(key));
    Done done = write(key.game, batches,
                      [&](const Store& store, Changes&) { return tips_.take(store, key); });
    tips_.keep(std::move(done.tip));
    return std::move(done.batches);
  }

  // No lock that other branches need is held here, so RocksDB can give their writers one sync.
  Done write(std::string_view scope, std::span<const Batch> batches, const StageTip& stage_tip) {
    const ReplyKeys keys(locks_, scope, batches);
    const auto store = database_.for_writing();
    // This comes first: a retry is to be told that it is one, not that the head has moved.
    keys.require_unused(*store);

    Changes changes(directory_.get());
    Tip tip = stage_tip(*store, changes);
    std::vector<Written> written;
    std::vector<Entry> club_entries;
    for (const Batch& batch : batches) {
      club_entries.insert(club_entries.end(), batch.club_entries.begin(), batch.club_entries.end());
      written.push_back(stage_entries(tip, batch, changes));
      stage_beside(*store, scope, tip.branch, batch, changes);
    }
    commit(*store, changes, {tip.branch}, club_entries);
    return {std::move(tip), std::move(written)};
  }

  void commit(Store& store, Changes& changes, std::vector<Branch> branches,
              const std::vector<Entry>& club_entries) {
    if (club_entries.empty()) return commit(store, changes, branches);
    const KeyLock lock(locks_, branch_key(kClubLog));
    Tip tip = store.find_branch(kClubLog) ? tips_.take(store, kClubLog)
                                          : stage_game(store, kClubLog, changes);
    stage_entries(tip, {.entries = club_entries}, changes);
    branches.push_back(tip.branch);
    commit(store, changes, branches);
  }

  void commit(Store& store, const Changes& changes, const std::vector<Branch>& branches) {
    database_.write(store, changes);
    checkpoints_.note(store.sequence(), branches);
    for (const Branch& branch : branches) subscribers_.announce(branch.key, branch.head);
  }

  std::unique_ptr<Directory> directory_;
  mutable Database database_;
  std::unique_ptr<Proofs> proofs_;
  CheckpointKeeper checkpoints_;
  Locks locks_;
  RecentTips tips_;
  mutable Subscribers subscribers_;
  Erasures erasures_{database_};
  Attachments attachments_{*directory_, erasures_};
  std::unique_ptr<Storage> storage_ = watched_storage(*directory_, database_, erasures_);
};

}  // namespace

Time now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

std::unique_ptr<Journal> open_tuned(const std::string& directory, const Tuning& tuning) {
  try {
    return std::make_unique<RocksJournal>(directory, tuning);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::damaged) throw;
    throw Error(error.kind(), fmt::format("{}. Restore a backup, or run: {}", error.what(),
                                          repair_command_for(directory)));
  }
}

std::unique_ptr<Journal> Journal::open(const std::string& directory) {
  return open_tuned(directory, {});
}

}  // namespace adjutant::journal
