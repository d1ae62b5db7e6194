// Looking after a club's games: their titles, dates and marks, the bin, and purging. Each change is
// an event of the club's log, and none touches a game's own log, so its receipts still hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

struct GameUpdate {
  std::optional<std::string> title;
  std::optional<std::string> date;  // empty for none
  std::optional<bool> archived;
  std::optional<bool> test;
};

GameSummary update_game(Club& club, const std::string& author, const std::string& game,
                        const GameUpdate& update);

// A game in the bin is whole, but is not listed, counted or served.
void bin_game(Club& club, const std::string& author, const std::string& game);
// Newest first.
std::vector<GameSummary> binned_games(Club& club);
// These two throw not_found unless the game is in the bin.
GameSummary restore_game(Club& club, const std::string& author, const std::string& game);
// Erases the game from the disk. The club's log keeps its title, and who came to it.
void purge_game(Club& club, const std::string& author, const std::string& game);

// Throws rules::Error for a bad title or date.
GameSummary updated(GameSummary summary, const GameUpdate& update);
// A game's details are its title, date and marks. They are kept only once they have been changed.
bool has_details(const Club& club, const std::string& game);
journal::ShelfItem details_item(const GameSummary& summary);
// A summary made from a game's log alone, with what the club has since said of the game.
GameSummary with_details(const Club& club, GameSummary summary);
// The title in quotes, for the club's trail.
std::string game_in_words(const GameSummary& summary);

}  // namespace adjutant::club
