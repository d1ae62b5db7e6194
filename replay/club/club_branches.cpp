// Forking a game, and what may then be done with its branches.
#include "replay/club/batches.h"
#include "replay/club/club.h"
#include "replay/club/club_charts.h"
#include "replay/codec/codec.h"
#include "replay/error.h"

namespace adjutant::replay {
namespace {

// A reader's line ends at the last action of which they know anything. Blank places for the secret
// ones after it stop a new action taking one of their ids.
Line with_places_up_to(ActionId last, Line line) {
  if (last <= line.last()) return line;
  const Logged blank{.position = line.head(), .event = {.action = last, .body = Resolved{}}};
  line.extend([&](const Line::Take& take) { take(blank); });
  return line;
}

std::string checked(const rules::FieldType& type, const std::string& text) {
  return rules::spell(rules::read_value(type, type.name, text));
}

}  // namespace

Receipt Club::fork(const BranchKey& parent, const std::string& name, const std::string& title,
                   const Request& request, const std::function<WhatIf(const Line&)>& what_if) {
  const BranchKey key{parent.game, checked(rules::field::word("name", ""), name)};
  BranchCard card{.title = checked(rules::field::text("title", ""), title)};
  const LinePtr seen = line(parent, request.reader);
  if (auto first = recall(key.game, request)) return *std::move(first);
  check_head(request, *seen);

  // The re-run may be long, and holds up no scribe: the fork shares the log only up to `seen`.
  const WhatIf supposed = what_if(*seen);
  const LinePtr whole =
      request.reader.sees_all ? seen : line(parent, Reader::umpire(), seen->head());
  Draft draft(with_places_up_to(whole->last(), *seen));
  draft.fork(supposed);
  borrow_cells(draft, shelves_);
  card.at = supposed.at;
  if (supposed.at && !(*seen)[supposed.at].action.audience.secret())
    card.change = rules::spell(supposed.changes);
  journal::Batch batch{.entries = entries_of(draft, request.author),
                       .idempotency = idempotency_for(
                           request, {key, supposed.at, seen->head(), draft.line().head()})};
  batch.shelf = {Shelves::branch_item(key, card)};

  const std::lock_guard lock(desk(key.game).writing);
  if (auto first = recall(key.game, request)) return *std::move(first);
  const Position head = journal_.fork(parent, seen->head(), key.branch, batch).head;
  lines_.offer(key, whole, LineCache::Use::read);
  return receipt(key, request.reader, supposed.at, seen->head(), head);
}

void Club::update_branch(const BranchKey& key, const BranchUpdate& update,
                         const std::string& author) {
  Desk& ours = desk(key.game);
  const std::lock_guard lock(ours.writing);
  ours.card = {};
  journal_.recover();
  const LinePtr branch = line(key, Reader::umpire());
  GameCard game = shelves_.game(key.game);
  BranchCard card = shelves_.branch(key);
  const BranchKey left{key.game, game.line};
  if (update.title) card.title = checked(rules::field::text("title", ""), *update.title);
  card.archived = update.archived.value_or(card.archived && !update.adopt);
  if (update.adopt) {
    game = with_progress(game, *branch);
    game.line = key.branch;
  }
  if (card.archived && game.line == key.branch) {
    throw Error(Error::Kind::conflict, "play continues on this branch, so it cannot be archived");
  }
  const std::vector<journal::ShelfItem> cards{Shelves::branch_item(key, card),
                                              Shelves::game_item(game)};
  if (game.line == left.branch) return journal_.shelve(cards);

  // The first write moves play. If the second is lost, `verify` and the trail do without it.
  const journal::Entry adoption = encode({.body = Adopted{left.branch, key.branch}}, author);
  journal_.append(key, {.entries = {adoption}, .shelf = cards});
  journal_.append(left, {.entries = {adoption}});
}

}  // namespace adjutant::replay
