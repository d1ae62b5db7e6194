#include "club/site/published.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "club/log/club_log.h"
#include "club/upkeep/upkeep.h"
#include "replay/report/report.h"

namespace adjutant::club {
namespace {

std::string published_key(const std::string& game) { return "published/" + game; }

}  // namespace

bool is_published(const Club& club, const std::string& game) {
  return kept(club, published_key(club.metadata().game(game).id)).has_value();
}

void set_published(Club& club, const std::string& author, const std::string& game, bool published) {
  const std::lock_guard lock(club.changing());
  if (is_published(club, game) == published) return;
  const std::string title = game_in_words(club.metadata().game(game));
  record(club, author,
         {.kind = "site",
          .text = published ? fmt::format("chose {} for the site", title)
                            : fmt::format("took {} off the site", title),
          .game = game,
          .items = {{published_key(game),
                     published ? std::optional<std::string>("yes") : std::nullopt}}});
}

std::string day_of(const GameSummary& game) {
  return game.opening.date.empty() ? replay::date_of(game.created) : game.opening.date;
}

std::vector<GameSummary> published_games(Club& club) {
  std::vector<GameSummary> games;
  club.metadata().games("", [&](const GameSummary& game) {
    if (kept(club, published_key(game.id))) games.push_back(game);
    return true;
  });
  for (GameSummary& game : games) game = club.completed(game);
  std::stable_sort(games.begin(), games.end(), [](const GameSummary& a, const GameSummary& b) {
    return day_of(a) > day_of(b);
  });
  return games;
}

}  // namespace adjutant::club
