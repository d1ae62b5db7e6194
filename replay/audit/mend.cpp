#include "replay/audit/mend.h"

#include "replay/error.h"

namespace adjutant::replay {
namespace {

std::optional<GameCard> shelved_card(const Club& club, const std::string& game) {
  try {
    return club.shelves().game(game);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::not_found) throw;
    return std::nullopt;
  }
}

// Where the adoptions that are left have brought play. With some lost there may be several such
// branches, and then it is the latest made.
std::string line_of_play(Club& club, const std::string& game) {
  const std::vector<journal::BranchInfo> branches = club.journal().branches(game);
  rules::Named<int> stays{{kMainBranch, 1}};  // times reached, less times left
  for (const journal::BranchInfo& branch : branches) {
    club.events({game, branch.name}, Reader::umpire(), branch.shared, [&](const Logged& logged) {
      const auto* adopted = std::get_if<Adopted>(&logged.event.body);
      if (adopted != nullptr && adopted->to == branch.name) {
        --stays[adopted->from];
        ++stays[adopted->to];
      }
      return true;
    });
  }
  std::string line;
  for (const journal::BranchInfo& branch : branches) {
    if (stays[branch.name] > 0) line = branch.name;
  }
  return line;
}

}  // namespace

std::optional<GameCard> mend_card(Club& club, const std::string& game) {
  const BranchKey key{game, line_of_play(club, game)};
  const LinePtr line = club.line(key, Reader::umpire());
  GameCard card{.id = game, .opening = line->opened().opening, .line = key.branch};
  club.events(key, Reader::umpire(), 0, [&](const Logged& opening) {
    card.created = opening.time;
    return false;
  });
  card = with_progress(card, *line);
  if (card == shelved_card(club, game)) return std::nullopt;

  BranchCard branch = club.shelves().branch(key);
  branch.archived = false;
  club.journal().shelve({Shelves::game_item(card), Shelves::branch_item(key, branch)});
  return card;
}

}  // namespace adjutant::replay
