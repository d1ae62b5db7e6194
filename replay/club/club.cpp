// Reading a club's games, and starting one. Writing and forking have files of their own.
#include "replay/club/club.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "journal/crypto.h"
#include "replay/club/batches.h"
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

}  // namespace

GameCard with_progress(GameCard card, const Line& line) {
  card.turn = line.battle().turn;
  card.ended = line.battle().result.has_value();
  card.sides = rules::names_of(line.battle().sides);
  return card;
}

Club::Desk& Club::desk(const std::string& game) {
  return desks_.at(std::hash<std::string>{}(game) % desks_.size());
}

// Gives the error, with the nearest name, for a game or a branch that is not there.
Position Club::head(const BranchKey& key) const {
  try {
    return journal_.head(key);
  } catch (const journal::Error& error) {
    if (error.kind() != journal::Error::Kind::not_found) throw;
    return branch(key).info.head;
  }
}

Branch Club::branch(const BranchKey& key) const {
  static_cast<void>(shelves_.game(key.game));
  const std::vector<journal::BranchInfo> all = journal_.branches(key.game);
  for (const journal::BranchInfo& info : all) {
    if (info.name == key.branch) return {info, shelves_.branch(key)};
  }
  throw Error(Error::Kind::not_found, rules::unknown("branch", key.branch, rules::names_of(all)));
}

Reader Club::in_game(const std::string& game, const Reader& reader) const {
  return reader.sees_all || shelves_.game(game).ended ? Reader::umpire() : reader;
}

LinePtr Club::line(const BranchKey& key, const Reader& reader, std::optional<Position> as_of) {
  const Position latest = head(key);
  LinePtr line = lines_.reaching(key, Reader::umpire(), latest);
  const Reader eyes = line->has_secrets() ? in_game(key.game, reader) : Reader::umpire();
  if (!eyes.sees_all) line = lines_.reaching(key, eyes, latest);
  if (!as_of || *as_of == line->head()) return line;
  if (*as_of == 0 || *as_of > line->head()) {
    throw Error(
        Error::Kind::not_found,
        fmt::format("there is no position {}; the branch runs from 1 to {}", *as_of, line->head()));
  }
  return lines_.as_of(*line, key, eyes, *as_of);
}

Position Club::events(const BranchKey& key, const Reader& reader, Position after,
                      const std::function<bool(const Logged&)>& visit) {
  const Position latest = head(key);
  const Reader eyes = in_game(key.game, reader);
  journal_.scan(key, after, latest, [&](const journal::Record& record) {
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
  const Stored first = read_stored(*reply);
  Receipt again = receipt(first.branch, request.reader, first.action, first.after, first.head);
  // Only a write's receipt says what it touched, and a new game may be very long.
  if (scope.empty()) return again;
  events(first.branch, request.reader, first.after, [&](const Logged& logged) {
    if (logged.position <= first.head) again.touched.insert(logged.event.action);
    return logged.position < first.head;
  });
  return again;
}

Receipt Club::open_game(BattleFile battle, const Request& request) {
  if (auto first = recall("", request)) return *std::move(first);
  const std::string seed = new_dice_seed();
  // A long battle is encoded as it is played, since that form is a fraction of the size.
  journal::Batch batch{.time = journal::now()};
  const std::shared_ptr<const Log> log = log_of(batch.entries);
  Line line;
  const auto encode_draft = [&](const Draft& draft) {
    std::vector<journal::Entry> more = entries_of(draft, request.author);
    std::move(more.begin(), more.end(), std::back_inserter(batch.entries));
    line.read_on(log, batch.entries.size());
    return line;
  };
  Draft rest = play_through(std::move(battle), commitment_to(seed), encode_draft);
  if (rest.line().battle().turn == 0) borrow_house_cells(rest, shelves_);
  encode_draft(rest);

  const BranchKey key{new_game_id(*batch.time), kMainBranch};
  const GameCard card{key.game, line.opened().opening, *batch.time};
  batch.idempotency = idempotency_for(request, {key, {}, 0, line.head()});
  batch.shelf = {Shelves::game_item(with_progress(card, line)),
                 Shelves::dice_seed_item(key.game, seed)};
  const std::lock_guard lock(desk("").writing);
  if (auto first = recall("", request)) return *std::move(first);
  return receipt(key, request.reader, {}, 0, journal_.create(key, batch).head);
}

Draft Club::preview(const BranchKey& key, const Reader& reader, const Change& change) {
  Draft draft(*line(key, reader));
  change(draft);
  borrow_cells(draft, shelves_);
  return draft;
}

std::optional<std::string> Club::reveal_dice_seed(const std::string& game) {
  const std::lock_guard lock(desk(game).writing);
  const bool ended = shelves_.game(game).ended;
  std::optional<std::string> seed = shelves_.dice_seed(game);
  if (!seed || shelves_.seed_revealed(game)) return seed;
  if (!ended) return std::nullopt;
  journal_.shelve({Shelves::seed_revealed_item(game)});
  return seed;
}

}  // namespace adjutant::replay
