#include "club/audit/mend.h"

#include "club/upkeep/upkeep.h"
#include "journal/journal.h"
#include "replay/history/error.h"

namespace adjutant::club {
namespace {

std::optional<GameSummary> stored_summary(Club& club, const std::string& game) {
  try {
    return club.summary(game);
  } catch (const replay::Error& error) {
    if (error.kind() != replay::Error::Kind::not_found) throw;
    return std::nullopt;
  }
}

// Where the adoptions that are left have brought play. With some lost there may be several such
// branches, and then it is the latest made.
std::string line_of_play(Club& club, const std::string& game) {
  const std::vector<journal::BranchInfo> branches = club.journal().branches(game);
  rules::Named<int> balance{{kMainBranch, 1}};  // times reached, less times left
  for (const journal::BranchInfo& branch : branches) {
    club.events({game, branch.name}, replay::Reader::umpire(), branch.shared,
                [&](const replay::Logged& logged) {
                  const auto* adopted = std::get_if<replay::Adopted>(&logged.event.body);
                  if (adopted != nullptr && adopted->to == branch.name) {
                    --balance[adopted->from];
                    ++balance[adopted->to];
                  }
                  return true;
                });
  }
  std::string line;
  for (const journal::BranchInfo& branch : branches) {
    if (balance[branch.name] > 0) line = branch.name;
  }
  return line;
}

}  // namespace

std::optional<GameSummary> mend_summary(Club& club, const std::string& game) {
  const BranchKey key{game, line_of_play(club, game)};
  const HistoryPtr history = club.history(key, replay::Reader::umpire());
  GameSummary summary{.id = game, .opening = history->opened().opening, .line = key.branch};
  club.events(key, replay::Reader::umpire(), 0, [&](const replay::Logged& opening) {
    summary.created = opening.time;
    return false;
  });
  summary = with_details(club, with_progress(summary, *history));
  if (summary == stored_summary(club, game)) return std::nullopt;

  BranchSummary branch = club.metadata().branch(key);
  branch.archived = false;
  club.journal().shelve(
      {MetadataStore::game_item(summary), MetadataStore::branch_item(key, branch)});
  return summary;
}

}  // namespace adjutant::club
