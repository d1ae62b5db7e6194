// Writing to a branch. Changes that arrive together are worked out one after another, each on the
// history that the last one left, and are then stored with one sync.
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "club/batches.h"
#include "club/club.h"
#include "club/club_charts.h"
#include "club/event_spool.h"
#include "club/games/changes.h"
#include "club/history_cache.h"
#include "club/server_dice.h"
#include "club/writer_slot.h"
#include "replay/history/error.h"

namespace adjutant::club {

struct Write {
  const BranchKey& key;
  const Request& request;
  const Command& command;

  Receipt receipt;  // with the umpire's history, unless it is a retry's
  bool retried = false;
  std::string moved_to;  // the line in play, if the request follows it and nothing was done here
  std::exception_ptr failure;

  // Only for a batch, which may be too long to hold as a draft.
  std::optional<EventSpool> spool;
  HandedOver handed_over;
};

namespace {

// Dice that refuse to roll, rather than none, so that nobody else can claim to be the server. The
// seed is looked up only if a die is asked for.
replay::ServerDice dice_for(const BranchKey& key, const MetadataStore& metadata) {
  const auto look_up = [&key, &metadata](replay::ActionId id) {
    const auto seed = metadata.dice_seed(key.game);
    if (seed && !metadata.seed_revealed(key.game)) return server_dice(*seed, key.branch)(id);
    throw replay::Error(
        replay::Error::Kind::conflict,
        fmt::format("the server cannot roll the dice for {}: {}; roll them at the table",
                    to_string(id),
                    seed ? "this game's dice seed has been revealed, so they could be foreseen"
                         : "this game's dice seed stayed on the server that it came from"));
  };
  return [look_up](replay::ActionId id) -> rules::Draw {
    return
        [look_up, id, draw = rules::Draw()](std::string_view step, int index, int sides) mutable {
          if (!draw) draw = look_up(id);
          return draw(step, index, sides);
        };
  };
}

}  // namespace

// The changes to one branch that will share a sync. The game's writer slot must be locked.
class Club::Group {
 public:
  Group(Club& club, WriterSlot& slot, const BranchKey& key) : club_(club), slot_(slot), key_(key) {}

  // Whether the write can be worked out before the changes ahead of it are stored.
  [[nodiscard]] bool admits(const Write& write) const {
    if (write.key != key_ || !history_) return false;
    if (batches_.empty()) return true;
    const auto same_key = [&](const journal::Batch& batch) {
      return batch.idempotency && batch.idempotency->key == write.request.idempotency_key;
    };
    return batches_.back().shelf.empty() && !has_secrets_from(write.request) &&
           std::none_of(batches_.begin(), batches_.end(), same_key);
  }

  void add(Write& write) {
    // Even a refusal may rest on the changes ahead of it, and so falls with them.
    if (!batches_.empty()) dependents_.push_back(&write);
    try {
      work_out(write);
    } catch (...) {
      write.failure = std::current_exception();
    }
  }

  void store() {
    try {
      if (!batches_.empty()) append();
      slot_.summary = std::move(summary_);
    } catch (const journal::Error& error) {
      fail_all([&] { return std::make_exception_ptr(journal::Error(error.kind(), error.what())); });
    } catch (...) {
      fail_all(std::current_exception);
    }
  }

 private:
  void append() {
    const std::vector<journal::Written> written = club_.journal_.append_all(key_, batches_);
    for (std::size_t i = 0; i < written.size(); ++i) writers_[i]->receipt.written = written[i];
    club_.histories_->offer(key_, history_, HistoryCache::Use::written);
  }

  // Each writer throws on a thread of its own, so they do not share an exception if it can be
  // helped.
  void fail_all(const std::function<std::exception_ptr()>& failure) {
    writers_.front()->failure = failure();
    for (Write* write : dependents_) write->failure = failure();
  }

  void read_game() {
    club_.journal_.recover();
    const HistoryPtr loaded = club_.history(key_, replay::Reader::umpire());
    // It leaves the cache until the changes are stored, since a failure leaves it in doubt.
    summary_ = std::exchange(slot_.summary, {});
    if (summary_.id != key_.game) summary_ = club_.metadata_.game(key_.game);
    history_ = loaded;
  }

  [[nodiscard]] bool has_secrets_from(const Request& request) const {
    return history_->has_secrets() && !request.caller.umpires();
  }

  void work_out(Write& write) {
    const Request& request = write.request;
    if (auto first = club_.recall(key_.game, request)) {
      write.receipt = *std::move(first);
      write.retried = true;
      return;
    }
    if (!history_) read_game();
    check_head(request, *history_);
    if (request.follow && summary_.line != key_.branch) {
      write.moved_to = summary_.line;
      return;
    }
    // Tried first on what the writer knows, so that a refusal cannot speak of a secret.
    const journal::Time time = journal::now();
    if (has_secrets_from(request)) preview_here(club_, key_, request, write.command, time);

    const replay::Reader reader = reader_for(request.caller);
    replay::Draft draft(*history_, dice_for(key_, club_.metadata_));
    draft.sign(request.caller.name, time);
    if (summary_.line != key_.branch && !summary_.ended) draft.rerun_only_for(reader);
    if (std::holds_alternative<EnterBatch>(write.command)) {
      write.handed_over.handover =
          write.spool.emplace(*history_, request.caller.name, time).handover();
    }
    const replay::ActionId action =
        check_and_apply(club_, key_, request, write.command, draft, write.handed_over);

    write.receipt = {key_, action, history_->head(), history_,
                     std::move(write.handed_over.touched)};
    const bool all_seen =
        summary_.line == key_.branch ? draft.history().battle().result.has_value() : summary_.ended;
    for (const replay::Event& event : draft.events()) {
      if (all_seen || reader.sees(event.audience)) write.receipt.touched.insert(event.action);
    }
    enqueue(write, std::move(draft), time);
  }

  void keep_cells(journal::Batch& batch, const Write& write, const replay::Draft& draft) const {
    for (const ClubChange& change : cells_to_keep(summary_, *history_, draft,
                                                  write.handed_over.about_cells, club_.metadata_)) {
      batch.club_entries.push_back(entry_for(write.request.caller.name, change));
      batch.shelf.insert(batch.shelf.end(), change.items.begin(), change.items.end());
    }
  }

  void enqueue(Write& write, replay::Draft&& draft, journal::Time time) {
    const StoredChange stored{key_, write.receipt.action, history_->head(), draft.history().head()};
    journal::Batch batch{.entries = entries_of(draft.events(), write.request.caller.name),
                         .expected_head = history_->head(),
                         .idempotency = idempotency_for(write.request, stored),
                         .time = time};
    if (write.spool) batch.earlier = write.spool->events(write.request.caller.name);
    if (stored.head == stored.after && !batch.idempotency) return;
    if (summary_.line == key_.branch) {
      if (!summary_.opening.generated) keep_cells(batch, write, draft);
      GameSummary now = with_progress(summary_, draft.history());
      if (now != summary_) batch.shelf.push_back(MetadataStore::game_item(now));
      summary_ = std::move(now);
    }

    writers_.push_back(&write);
    batches_.push_back(std::move(batch));
    write.receipt.history = history_ =
        std::make_shared<const replay::History>(std::move(draft).into_history());
  }

  Club& club_;
  WriterSlot& slot_;
  const BranchKey& key_;
  // These two are as the changes so far leave them.
  HistoryPtr history_;
  GameSummary summary_;
  std::vector<journal::Batch> batches_;
  std::vector<Write*> writers_;     // of each batch
  std::vector<Write*> dependents_;  // all that came after the first of those
};

Receipt Club::write(const BranchKey& key, const Request& request, const Command& command) {
  if (request.preview) return preview(*this, key, request, command, journal::now());

  Write mine{key, request, command};
  WriterSlot& slot = writer_slot(key.game);
  slot.queue.join(mine, [&](const std::vector<Write*>& waiting) {
    const std::lock_guard lock(slot.writing);
    Group group(*this, slot, key);
    group.add(mine);
    std::size_t taken = 1;
    while (taken < waiting.size() && group.admits(*waiting[taken])) group.add(*waiting[taken++]);
    group.store();
    return taken;
  });
  if (mine.failure) std::rethrow_exception(mine.failure);
  if (!mine.moved_to.empty()) return apply_on_line(*this, key, mine.moved_to, request, command);

  Receipt& done = mine.receipt;
  if (!mine.retried && done.history->has_secrets() && !request.caller.umpires()) {
    done.history = history(key, reader_for(request.caller), done.history->head());
  }
  return std::move(done);
}

}  // namespace adjutant::club
