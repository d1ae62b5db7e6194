#include "replay/club/club.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "journal/crypto.h"
#include "replay/club/club_charts.h"
#include "replay/codec/codec.h"
#include "replay/error.h"
#include "replay/server_dice.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// Ids count down with time, so that the shelf lists the newest game first.
std::string new_game_id(journal::Time now) {
  constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
  const auto countdown = ~static_cast<std::uint64_t>(now.time_since_epoch().count());
  std::string id;
  for (int shift = 40; shift >= 0; shift -= 5) id += kDigits[(countdown >> shift) % kDigits.size()];
  for (const unsigned char byte : journal::random_bytes(5)) id += kDigits[byte % kDigits.size()];
  return id;
}

journal::Batch batch_of(const Draft& draft, const BranchKey& key, ActionId action,
                        const Request& request) {
  journal::Batch batch;
  batch.entries.reserve(draft.events().size());
  for (const Event& event : draft.events()) batch.entries.push_back(encode(event, request.author));
  if (!request.idempotency_key.empty()) {
    const Position head = draft.line().head();
    batch.idempotency = {request.idempotency_key, request.fingerprint,
                         fmt::format("{} {} {} {} {}", key.game, key.branch, action.number,
                                     head - draft.events().size(), head)};
  }
  return batch;
}

void check_head(const Request& request, const Line& line) {
  if (!request.expected_head || *request.expected_head == line.head()) return;
  throw journal::Error(
      journal::Error::Kind::head_moved,
      fmt::format("the branch is at {}, not {}", line.head(), *request.expected_head));
}

// Dice that refuse to roll, rather than none, so that nobody else can claim to be the server.
ServerDice dice_for(const BranchKey& key, const Shelves& shelves) {
  const auto seed = shelves.dice_seed(key.game);
  if (seed && !shelves.seed_revealed(key.game)) return server_dice(*seed, key.branch);
  const char* reason = seed ? "this game's dice seed has been revealed, so they could be foreseen"
                            : "this game's dice seed stayed on the server that it came from";
  return [reason](ActionId id) -> rules::Draw {
    return [reason, id](std::string_view, int, int) -> int {
      throw Error(Error::Kind::conflict,
                  fmt::format("the server cannot roll the dice for {}: {}; roll them at the table",
                              spell(id), reason));
    };
  };
}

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

GameCard with_progress(GameCard card, const Line& line) {
  card.turn = line.battle().turn;
  card.ended = line.battle().result.has_value();
  card.sides = rules::names_of(line.battle().sides);
  return card;
}

std::mutex& Club::writing(const std::string& game) {
  return writing_.at(std::hash<std::string>{}(game) % writing_.size());
}

// Gives the error, with the nearest name, for a game or a branch that is not there.
void Club::require(const BranchKey& key) const {
  try {
    static_cast<void>(journal_.head(key));
  } catch (const journal::Error& error) {
    if (error.kind() != journal::Error::Kind::not_found) throw;
    static_cast<void>(shelves_.game(key.game));
    throw Error(Error::Kind::not_found,
                rules::unknown("branch", key.branch, rules::names_of(journal_.branches(key.game))));
  }
}

Reader Club::in_game(const std::string& game, const Reader& reader) const {
  return reader.sees_all || shelves_.game(game).ended ? Reader::umpire() : reader;
}

LinePtr Club::line(const BranchKey& key, const Reader& reader, std::optional<Position> as_of) {
  require(key);
  LinePtr line = lines_.latest(key, Reader::umpire());
  const Reader eyes = line->has_secrets() ? in_game(key.game, reader) : Reader::umpire();
  if (!eyes.sees_all) line = lines_.latest(key, eyes);
  if (!as_of || *as_of == line->head()) return line;
  if (*as_of == 0 || *as_of > line->head()) {
    throw Error(
        Error::Kind::not_found,
        fmt::format("there is no position {}; the branch runs from 1 to {}", *as_of, line->head()));
  }
  return lines_.as_of(key, eyes, *as_of);
}

Position Club::events(const BranchKey& key, const Reader& reader, Position after,
                      const std::function<bool(const Logged&)>& visit) {
  require(key);
  const Reader eyes = in_game(key.game, reader);
  journal_.scan(key, after, journal::kMaxEventsPerBranch, [&](const journal::Record& record) {
    after = record.position;
    return !eyes.sees(rules::read_audience(record.audience)) || visit(decode(record));
  });
  return after;
}

std::vector<Branch> Club::branches(const std::string& game) const {
  static_cast<void>(shelves_.game(game));
  std::vector<Branch> all;
  for (const journal::BranchInfo& info : journal_.branches(game)) {
    all.push_back({info, shelves_.branch({game, info.name})});
  }
  return all;
}

Receipt Club::receipt(const BranchKey& key, const Reader& reader, ActionId action, Position after,
                      Position head) {
  return {key, action, after, line(key, reader, head)};
}

// A retry's reply is made again from the log as it then stood, so it is the first reply.
std::optional<Receipt> Club::recall(const std::string& scope, const Request& request) {
  if (request.idempotency_key.empty()) return std::nullopt;
  const auto reply = journal_.recall(scope, request.idempotency_key, request.fingerprint);
  if (!reply) return std::nullopt;
  BranchKey key;
  ActionId action;
  Position after = 0;
  Position head = 0;
  std::istringstream(*reply) >> key.game >> key.branch >> action.number >> after >> head;
  return receipt(key, request.reader, action, after, head);
}

Receipt Club::open_game(BattleFile battle, const Request& request) {
  if (auto first = recall("", request)) return *std::move(first);
  const std::string seed = new_dice_seed();
  Draft draft = play_through(std::move(battle), commitment_to(seed));
  if (draft.line().battle().turn == 0) borrow_house_cells(draft, shelves_);

  const std::lock_guard lock(writing(""));
  if (auto first = recall("", request)) return *std::move(first);
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  const BranchKey key{new_game_id(now), kMainBranch};
  journal::Batch batch = batch_of(draft, key, {}, request);
  batch.shelf = {Shelves::game_item(
                     with_progress({key.game, draft.line().opened().opening, now}, draft.line())),
                 Shelves::dice_seed_item(key.game, seed)};
  return receipt(key, request.reader, {}, 0, journal_.create(key, batch).head);
}

Draft Club::preview(const BranchKey& key, const Reader& reader, const Change& change) {
  Draft draft(*line(key, reader));
  change(draft);
  borrow_cells(draft, shelves_);
  return draft;
}

Receipt Club::write(const BranchKey& key, const Request& request, const Change& change) {
  const std::lock_guard lock(writing(key.game));
  const LinePtr before = line(key, Reader::umpire());
  if (auto first = recall(key.game, request)) return *std::move(first);
  check_head(request, *before);
  // Tried first on what the writer knows, so that a refusal cannot speak of a secret.
  if (before->has_secrets() && !request.reader.sees_all) preview(key, request.reader, change);

  Draft draft(*before, dice_for(key, shelves_));
  const GameCard card = shelves_.game(key.game);
  if (card.line != key.branch) draft.rerun_only_for(in_game(key.game, request.reader));
  const ActionId action = change(draft);
  borrow_cells(draft, shelves_);

  journal::Batch batch = batch_of(draft, key, action, request);
  batch.expected_head = before->head();
  if (card.line == key.branch) {
    if (!card.opening.generated) batch.shelf = cells_to_keep(*before, draft, shelves_);
    const GameCard now = with_progress(card, draft.line());
    if (now != card) batch.shelf.push_back(Shelves::game_item(now));
  }
  if (!batch.entries.empty() || batch.idempotency) journal_.append(key, batch);
  return receipt(key, request.reader, action, before->head(), draft.line().head());
}

Receipt Club::fork(const BranchKey& parent, const std::string& name, const std::string& title,
                   const Request& request, const std::function<WhatIf(const Line&)>& what_if) {
  const BranchKey key{parent.game, checked(rules::field::word("name", ""), name)};
  BranchCard card{.title = checked(rules::field::text("title", ""), title)};
  const LinePtr seen = line(parent, request.reader);
  if (auto first = recall(key.game, request)) return *std::move(first);
  check_head(request, *seen);

  // The re-run may be long, and holds up no scribe: the fork shares the log only up to `seen`.
  const WhatIf supposed = what_if(*seen);
  Draft draft(with_places_up_to(line(parent, Reader::umpire(), seen->head())->last(), *seen));
  draft.fork(supposed);
  borrow_cells(draft, shelves_);
  card.at = supposed.at;
  if (supposed.at && !(*seen)[supposed.at].action.audience.secret())
    card.change = rules::spell(supposed.changes);
  journal::Batch batch = batch_of(draft, key, supposed.at, request);
  batch.shelf = {Shelves::branch_item(key, card)};

  const std::lock_guard lock(writing(key.game));
  if (auto first = recall(key.game, request)) return *std::move(first);
  const Position head = journal_.fork(parent, seen->head(), key.branch, batch).head;
  if (request.reader.sees_all) lines_.adopt(key, seen);
  return receipt(key, request.reader, supposed.at, seen->head(), head);
}

std::optional<std::string> Club::reveal_dice_seed(const std::string& game) {
  const std::lock_guard lock(writing(game));
  const bool ended = shelves_.game(game).ended;
  std::optional<std::string> seed = shelves_.dice_seed(game);
  if (!seed || shelves_.seed_revealed(game)) return seed;
  if (!ended) return std::nullopt;
  journal_.shelve({Shelves::seed_revealed_item(game)});
  return seed;
}

void Club::update_branch(const BranchKey& key, const BranchUpdate& update) {
  const std::lock_guard lock(writing(key.game));
  const LinePtr branch = line(key, Reader::umpire());
  GameCard game = shelves_.game(key.game);
  BranchCard card = shelves_.branch(key);
  if (update.title) card.title = checked(rules::field::text("title", ""), *update.title);
  card.archived = update.archived.value_or(card.archived && !update.adopt);
  if (update.adopt) {
    game = with_progress(game, *branch);
    game.line = key.branch;
  }
  if (card.archived && game.line == key.branch) {
    throw Error(Error::Kind::conflict, "play continues on this branch, so it cannot be archived");
  }
  journal_.shelve({Shelves::branch_item(key, card), Shelves::game_item(game)});
}

}  // namespace adjutant::replay
