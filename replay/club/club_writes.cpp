// Writing to a branch. Changes that arrive together are worked out one after another, each on the
// line that the last one left, and are then stored with one sync.
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "replay/club/batches.h"
#include "replay/club/club.h"
#include "replay/club/club_charts.h"
#include "replay/error.h"
#include "replay/server_dice.h"

namespace adjutant::replay {

struct Write {
  const BranchKey& key;
  const Request& request;
  const Change& change;

  Receipt receipt;  // with the whole line, unless it is a retry's
  bool retried = false;
  std::exception_ptr failure;
};

namespace {

// Dice that refuse to roll, rather than none, so that nobody else can claim to be the server. The
// seed is looked up only if a die is asked for.
ServerDice dice_for(const BranchKey& key, const Shelves& shelves) {
  const auto look_up = [&key, &shelves](ActionId id) {
    const auto seed = shelves.dice_seed(key.game);
    if (seed && !shelves.seed_revealed(key.game)) return server_dice(*seed, key.branch)(id);
    throw Error(
        Error::Kind::conflict,
        fmt::format("the server cannot roll the dice for {}: {}; roll them at the table", spell(id),
                    seed ? "this game's dice seed has been revealed, so they could be foreseen"
                         : "this game's dice seed stayed on the server that it came from"));
  };
  return [look_up](ActionId id) -> rules::Draw {
    return
        [look_up, id, draw = rules::Draw()](std::string_view step, int index, int sides) mutable {
          if (!draw) draw = look_up(id);
          return draw(step, index, sides);
        };
  };
}

}  // namespace

// The changes to one branch that will share a sync. The game's desk must be locked.
class Club::Group {
 public:
  Group(Club& club, Desk& desk, const BranchKey& key) : club_(club), desk_(desk), key_(key) {}

  // Whether the write can be worked out before the changes ahead of it are stored.
  [[nodiscard]] bool admits(const Write& write) const {
    if (write.key != key_ || !line_) return false;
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
      desk_.card = std::move(card_);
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
    club_.lines_.offer(key_, line_, LineCache::Use::written);
  }

  // Each writer throws on a thread of its own, so they do not share an exception if it can be
  // helped.
  void fail_all(const std::function<std::exception_ptr()>& failure) {
    writers_.front()->failure = failure();
    for (Write* write : dependents_) write->failure = failure();
  }

  void read_game() {
    club_.journal_.recover();
    const LinePtr line = club_.line(key_, Reader::umpire());
    // It is off the desk until the changes are stored, since a failure leaves it in doubt.
    card_ = std::exchange(desk_.card, {});
    if (card_.id != key_.game) card_ = club_.shelves_.game(key_.game);
    line_ = line;
  }

  [[nodiscard]] bool has_secrets_from(const Request& request) const {
    return line_->has_secrets() && !request.reader.sees_all;
  }

  void work_out(Write& write) {
    const Request& request = write.request;
    if (auto first = club_.recall(key_.game, request)) {
      write.receipt = *std::move(first);
      write.retried = true;
      return;
    }
    if (!line_) read_game();
    check_head(request, *line_);
    // Tried first on what the writer knows, so that a refusal cannot speak of a secret.
    if (has_secrets_from(request)) club_.preview(key_, request.reader, write.change);

    const Reader eyes = card_.ended ? Reader::umpire() : request.reader;
    Draft draft(*line_, dice_for(key_, club_.shelves_));
    const journal::Time time = journal::now();
    draft.sign(request.author, time);
    if (card_.line != key_.branch) draft.rerun_only_for(eyes);
    const ActionId action = write.change(draft);
    borrow_cells(draft, club_.shelves_);

    write.receipt = {key_, action, line_->head(), line_};
    const bool all_seen =
        card_.line == key_.branch ? draft.line().battle().result.has_value() : card_.ended;
    for (const Event& event : draft.events()) {
      if (all_seen || request.reader.sees(event.audience))
        write.receipt.touched.insert(event.action);
    }
    enqueue(write, std::move(draft), time);
  }

  void enqueue(Write& write, Draft&& draft, journal::Time time) {
    const Stored stored{key_, write.receipt.action, line_->head(), draft.line().head()};
    journal::Batch batch{.entries = entries_of(draft, write.request.author),
                         .expected_head = line_->head(),
                         .idempotency = idempotency_for(write.request, stored),
                         .time = time};
    if (batch.entries.empty() && !batch.idempotency) return;
    if (card_.line == key_.branch) {
      if (!card_.opening.generated) batch.shelf = cells_to_keep(*line_, draft, club_.shelves_);
      GameCard now = with_progress(card_, draft.line());
      if (now != card_) batch.shelf.push_back(Shelves::game_item(now));
      card_ = std::move(now);
    }

    writers_.push_back(&write);
    batches_.push_back(std::move(batch));
    write.receipt.line = line_ = std::make_shared<const Line>(std::move(draft).into_line());
  }

  Club& club_;
  Desk& desk_;
  const BranchKey& key_;
  // These two are as the changes so far leave them.
  LinePtr line_;
  GameCard card_;
  std::vector<journal::Batch> batches_;
  std::vector<Write*> writers_;     // of each batch
  std::vector<Write*> dependents_;  // all that came after the first of those
};

Receipt Club::write(const BranchKey& key, const Request& request, const Change& change) {
  Write mine{key, request, change};
  Desk& ours = desk(key.game);
  ours.queue.join(mine, [&](const std::vector<Write*>& waiting) {
    const std::lock_guard lock(ours.writing);
    Group group(*this, ours, key);
    group.add(mine);
    std::size_t taken = 1;
    while (taken < waiting.size() && group.admits(*waiting[taken])) group.add(*waiting[taken++]);
    group.store();
    return taken;
  });
  if (mine.failure) std::rethrow_exception(mine.failure);

  Receipt& done = mine.receipt;
  if (!mine.retried && done.line->has_secrets() && !request.reader.sees_all) {
    done.line = line(key, request.reader, done.line->head());
  }
  return std::move(done);
}

}  // namespace adjutant::replay
