#include "club/games/games.h"

#include <fmt/core.h>

#include <cstdint>

#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {

Branch Games::branch(const BranchKey& key) const {
  static_cast<void>(metadata().game(key.game));
  const std::vector<journal::BranchInfo> all = tree(key.game);
  for (const journal::BranchInfo& info : all) {
    if (info.name == key.branch) return {info, metadata().branch(key)};
  }
  throw replay::Error(replay::Error::Kind::not_found,
                      rules::unknown("branch", key.branch, rules::names_of(all)));
}

std::vector<Branch> Games::branches(const std::string& game) const {
  static_cast<void>(metadata().game(game));
  std::vector<Branch> all;
  for (const journal::BranchInfo& info : tree(game)) {
    all.push_back({info, metadata().branch({game, info.name})});
  }
  return all;
}

std::string new_game_id(journal::Time now, std::string_view random) {
  constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
  const auto countdown = ~static_cast<std::uint64_t>(now.time_since_epoch().count());
  std::string id;
  for (int shift = 40; shift >= 0; shift -= 5) id += kDigits[(countdown >> shift) % kDigits.size()];
  for (const unsigned char byte : random) id += kDigits[byte % kDigits.size()];
  return id;
}

void check_position(Position position, Position head) {
  if (position > 0 && position <= head) return;
  throw replay::Error(
      replay::Error::Kind::not_found,
      fmt::format("there is no position {}; the branch runs from 1 to {}", position, head));
}

std::vector<Player> Games::players(const GameSummary& game) const {
  std::vector<Player> named;
  for (std::size_t i = 0; i < game.side_players.size(); ++i) {
    if (!game.side_players[i].empty()) named.push_back({game.side_players[i], game.side_ids[i]});
  }
  return named;
}

GameSummary with_progress(GameSummary summary, const replay::History& history) {
  summary.turn = history.battle().turn;
  summary.ended = history.battle().result.has_value();
  summary.sides = rules::names_of(history.battle().sides);
  summary.side_ids.clear();
  summary.side_players.clear();
  for (const rules::Side& side : history.battle().sides) {
    summary.side_ids.push_back(side.id.text);
    summary.side_players.push_back(side.player);
  }
  summary.system_label = history.system().label;
  const std::optional<rules::Result>& result = history.battle().result;
  summary.winner = result ? result->winner.text : "";
  return summary;
}

replay::History with_ids_up_to(replay::ActionId last, replay::History history) {
  if (last <= history.newest()) return history;
  const replay::Logged blank{.position = history.head(),
                             .event = {.action = last, .body = replay::Resolved{}}};
  history.extend([&](const replay::History::Take& take) { take(blank); });
  return history;
}

}  // namespace adjutant::club
