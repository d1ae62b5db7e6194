// The club's league table, worked out from the games that have ended.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

inline constexpr int kMaxLeaguePoints = 1'000;

struct LeagueRules {
  int win = 3;
  int draw = 1;
  int loss = 0;
  bool published = false;
  bool operator==(const LeagueRules&) const = default;
};

// An empty member leaves nothing out. The days are "2026-03-14", and both count.
struct LeagueQuery {
  std::string from;
  std::string to;
  std::string system;
  std::string campaign;
};

struct LeagueRow {
  std::string name;
  std::string person;  // empty for a guest, who goes by name
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int points = 0;
  int rank = 0;  // those who are level on points and wins share one

  [[nodiscard]] int played() const { return won + drawn + lost; }
};

LeagueRules league_rules(const Club& club);
// `change` is given the rules as they stand. Only the owner or a deputy may.
void change_league_rules(Club& club, const Membership& caller,
                         const std::function<void(LeagueRules&)>& change);

// Best first. Tests and generated battles do not count, nor does a game for one who played both
// sides.
std::vector<LeagueRow> league_table(Club& club, const LeagueQuery& query);

}  // namespace adjutant::club
