#include "club/fairness.h"

#include <algorithm>

#include "club/people/names.h"
#include "replay/history/digest.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

replay::DiceTally::RollerFor roller_among(std::vector<Player> all) {
  return [players = std::move(all)](const rules::Side& side, const replay::ActionRecord& played) {
    std::vector<std::string> team;
    for (const Player& player : players) {
      if (player.side != side.id.text) continue;
      if (same_name(player.name, played.author)) return player.name;
      team.push_back(player.name);
    }
    std::sort(team.begin(), team.end());
    return team.empty() ? side.player : rules::join(team, " and ");
  };
}

struct BranchDice {
  replay::DiceTally tally;
  std::int64_t actions = 0;
  [[nodiscard]] std::size_t weight() const { return tally.weight(); }
};

// It is kept for each set of audiences, so one reader's secret dice never reach another.
std::shared_ptr<const BranchDice> dice_on(Club& club, const BranchKey& key,
                                          const journal::BranchInfo& branch,
                                          const std::vector<Player>& players,
                                          const replay::Reader& viewer) {
  std::string name = viewer.sees_all ? "all dice" : "dice";
  for (const rules::Audience& audience : viewer.audiences) name += '\n' + to_string(audience);
  replay::Digest version;
  version.add(branch.head);
  for (const Player& player : players) version.add(player.name).add(player.side);
  return club.memo(key).value(name, version.value(), [&] {
    const HistoryPtr history = club.history(key, viewer);
    BranchDice dice{.actions = history->newest().number};
    if (branch.parent.empty()) {
      dice.tally.add_game(*history, roller_among(players));
    } else {
      dice.tally.add_fork(*history, roller_among(players));
    }
    return dice;
  });
}

}  // namespace

replay::Fairness club_fairness(Club& club, const replay::Reader& reader,
                               const std::function<bool(const GameSummary&)>& wanted) {
  replay::DiceTally tally;
  int branches = 0;
  std::int64_t actions = 0;
  bool complete = true;
  club.metadata().games("", [&](const GameSummary& game) {
    if (game.opening.generated || game.test || (wanted && !wanted(game))) return true;
    const std::vector<Player> players = club.players(game);
    const replay::Reader viewer = club.in_game(game.id, reader);
    for (const Branch& branch : club.branches(game.id)) {
      complete = branches < kMaxFairnessBranches && actions < kMaxFairnessActions;
      if (!complete) break;
      const auto dice = dice_on(club, {game.id, branch.info.name}, branch.info, players, viewer);
      ++branches;
      actions += dice->actions;
      tally += dice->tally;
    }
    return complete;
  });
  replay::Fairness fairness = tally.judge();
  fairness.complete = complete;
  return fairness;
}

}  // namespace adjutant::club
