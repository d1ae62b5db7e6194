#include "club/games/game_filter.h"

#include <algorithm>

#include "replay/report/report.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

// A phone's keyboard curls the apostrophe, and many people leave it out.
std::string searchable(const std::string& text) {
  std::string plain = rules::caseless(text);
  for (const std::string_view mark : {"'", "\u2019"}) {
    for (auto at = plain.find(mark); at != std::string::npos; at = plain.find(mark, at)) {
      plain.erase(at, mark.size());
    }
  }
  return plain;
}

// A short search, such as "3", would match nearly any day.
bool is_its_day(const GameSummary& game, const std::string& wanted) {
  constexpr std::size_t kLeastLength = 7;
  if (wanted.size() < kLeastLength) return false;
  const std::string day =
      game.opening.date.empty() ? replay::date_of(game.created) : game.opening.date;
  return searchable(day + '\n' + replay::date_in_words(day)).find(searchable(wanted)) !=
         std::string::npos;
}

bool has_words(const GameSummary& game, const std::vector<Player>& players,
               const std::string& wanted) {
  if (wanted.empty() || is_its_day(game, wanted)) return true;
  std::vector<std::string> parts = game.sides;
  parts.insert(parts.end(), {game.id, game.opening.title, game.opening.date, game.opening.system,
                             game.system_label});
  for (const Player& one : players) parts.push_back(one.name);
  const std::string text = searchable(rules::join(parts, " "));
  const std::vector<std::string> words = rules::split(searchable(wanted), " ");
  return std::all_of(words.begin(), words.end(),
                     [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

bool is_called(const Player& one, const std::string& name) {
  return one.person == name || searchable(one.name) == searchable(name);
}

bool was_won_by(const GameSummary& game, const std::vector<Player>& players,
                const std::string& name) {
  if (!game.ended) return false;
  if (game.winner.empty()) return rules::same_word(name, "draw");
  for (std::size_t i = 0; i < game.side_ids.size(); ++i) {
    if (game.side_ids[i] == game.winner && searchable(game.sides[i]) == searchable(name))
      return true;
  }
  return rules::same_word(game.winner, name) ||
         std::any_of(players.begin(), players.end(), [&](const Player& one) {
           return one.side == game.winner && is_called(one, name);
         });
}

}  // namespace

bool GameFilter::admits(const GameSummary& game, const std::vector<Player>& players) const {
  const auto is_the_player = [&](const Player& one) { return is_called(one, player); };
  return archived.value_or(game.archived) == game.archived &&
         test.value_or(game.test) == game.test &&
         (player.empty() || std::any_of(players.begin(), players.end(), is_the_player)) &&
         (winner.empty() || was_won_by(game, players, winner)) && has_words(game, players, words);
}

}  // namespace adjutant::club
