#include "club/campaigns/league.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "club/campaigns/campaign.h"
#include "club/codec/packed.h"
#include "club/games/permissions.h"
#include "club/log/club_log.h"
#include "club/site/published.h"
#include "rules/text.h"
#include "schemas/campaigns.capnp.h"

namespace adjutant::club {
namespace {

constexpr const char* kLeagueKey = "league";

bool counts_in(const LeagueQuery& query, const GameSummary& game) {
  const std::string day = day_of(game);
  return game.ended && !game.test && !game.opening.generated && day >= query.from &&
         (query.to.empty() || day <= query.to) &&
         (query.system.empty() || rules::same_word(query.system, game.opening.system));
}

// A member by their id, and a guest by their name.
using RowKey = std::pair<std::string, std::string>;
RowKey row_key(const Player& player) {
  return {player.person, player.person.empty() ? rules::caseless(player.name) : ""};
}

void count_game(std::map<RowKey, LeagueRow>& rows, const GameSummary& game,
                const std::vector<Player>& players) {
  std::map<RowKey, std::set<std::string>> sides;
  for (const Player& player : players) sides[row_key(player)].insert(player.side);
  for (const Player& player : players) {
    // Taken out, so that they count once.
    if (std::exchange(sides[row_key(player)], {}).size() != 1) continue;
    LeagueRow& row =
        rows.try_emplace(row_key(player), LeagueRow{player.name, player.person}).first->second;
    ++(game.winner.empty() ? row.drawn : game.winner == player.side ? row.won : row.lost);
  }
}

}  // namespace

LeagueRules league_rules(const Club& club) {
  const std::optional<std::string> bytes = kept(club, kLeagueKey);
  if (!bytes) return {};
  return unpack<schemas::League>(*bytes, "the league's rules", [](schemas::League::Reader in) {
    return LeagueRules{in.getWin(), in.getDraw(), in.getLoss(), in.getPublished()};
  });
}

void change_league_rules(Club& club, const Membership& caller,
                         const std::function<void(LeagueRules&)>& change) {
  require_deputy(caller);
  const std::lock_guard lock(club.changing());
  const LeagueRules was = league_rules(club);
  LeagueRules now = was;
  change(now);
  if (now == was) return;
  const std::string bytes = pack<schemas::League>([&](schemas::League::Builder out) {
    out.setWin(now.win);
    out.setDraw(now.draw);
    out.setLoss(now.loss);
    out.setPublished(now.published);
  });
  record(club, caller.name,
         {.kind = "league",
          .text = fmt::format("set the league's points to {} for a win, {} for a draw and {} for a "
                              "loss, and its table {} the club's site",
                              now.win, now.draw, now.loss, now.published ? "on" : "off"),
          .items = {{kLeagueKey, bytes}}});
}

std::vector<LeagueRow> league_table(Club& club, const LeagueQuery& query) {
  std::set<std::string> linked;
  if (!query.campaign.empty()) {
    for (const CampaignGame& game : campaign_named(club, query.campaign).games)
      linked.insert(game.id);
  }
  std::vector<GameSummary> games;
  club.metadata().games("", [&](const GameSummary& game) {
    if (counts_in(query, game) && (query.campaign.empty() || linked.contains(game.id)))
      games.push_back(game);
    return true;
  });
  std::map<RowKey, LeagueRow> rows;
  for (GameSummary& game : games) {
    game = club.completed(std::move(game));
    count_game(rows, game, club.players(game));
  }

  const LeagueRules points = league_rules(club);
  std::vector<LeagueRow> table;
  for (auto& [key, row] : rows) {
    row.points = row.won * points.win + row.drawn * points.draw + row.lost * points.loss;
    table.push_back(std::move(row));
  }
  const auto standing = [](const LeagueRow& row) { return std::pair(-row.points, -row.won); };
  std::sort(table.begin(), table.end(), [&](const LeagueRow& a, const LeagueRow& b) {
    return std::pair(standing(a), rules::caseless(a.name)) <
           std::pair(standing(b), rules::caseless(b.name));
  });
  for (std::size_t i = 0; i < table.size(); ++i) {
    const bool level = i > 0 && standing(table[i]) == standing(table[i - 1]);
    table[i].rank = level ? table[i - 1].rank : static_cast<int>(i) + 1;
  }
  return table;
}

}  // namespace adjutant::club
