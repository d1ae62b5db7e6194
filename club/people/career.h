// A member's games, results, luck and dice.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/people/people.h"
#include "replay/analysis/luck/fairness.h"
#include "replay/analysis/luck/luck.h"

namespace adjutant::club {

// Luck takes a while to weigh, so it is given for this many of a member's latest games.
inline constexpr int kMaxGamesWithLuck = 50;

struct Appearance {
  enum class Result { none, won, drawn, lost };  // none until the end, or with no side

  GameSummary game;
  Membership place;
  Result result = Result::none;
  std::optional<replay::SideLuck> luck;  // their side's, once the game has ended
};
const char* to_string(Appearance::Result result);

// The counts, the luck and the dice leave out tests and generated battles.
struct Career {
  std::vector<Appearance> games;  // newest first
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int games_with_luck = 0;
  replay::SideLuck luck;
  replay::Fairness dice;
};

// The same for every reader: it is worked out from no secret.
Career career_of(Club& club, const Person& person);

}  // namespace adjutant::club
