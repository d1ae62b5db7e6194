// Luck: what the dice did against what could be expected of them, in the worth of worth.h.
//
// Each action is weighed against its own odds, from the battle as it then stood. So what the
// players brought about is in the expectation, and only the dice are in the difference.
#pragma once

#include <string>
#include <vector>

#include "replay/analysis/memo/memoized_history.h"

namespace adjutant::replay {

inline constexpr int kMaxWeighedRolls = 5'000;  // actions with dice; later ones are left out
inline constexpr std::size_t kMaxTurningPoints = 5;

struct Harm {
  double actual = 0;
  double expected = 0;
};

// One side's luck, over an action, a turn or the battle.
struct SideLuck {
  Harm dealt;  // to every other side
  Harm taken;
  double variance = 0;  // of the lead

  [[nodiscard]] double lead() const { return dealt.actual - taken.actual; }
  [[nodiscard]] double expected_lead() const { return dealt.expected - taken.expected; }
  [[nodiscard]] double luck() const { return lead() - expected_lead(); }
  [[nodiscard]] double spread() const;  // one standard deviation
  SideLuck& operator+=(const SideLuck& more);
};

// Here and below, sides are in the order of the battle's.
struct TurnLuck {
  rules::Turn turn = 0;
  std::vector<SideLuck> sides;
};

struct TurningPoint {
  ActionId action;
  rules::Turn turn = 0;
  std::string text;
  std::vector<std::string> results;
  rules::SideId favoured;
  double swing = 0;   // that side's luck in this action
  double chance = 0;  // of its doing at least this well
  bool exact = true;
};

// How many actions count towards luck, and why the others do not.
struct LuckCoverage {
  int exact = 0;
  int sampled = 0;
  int estimated = 0;  // from a chart's stand-in, or without an unlikely end that is not known
  int simulated = 0;
  int stated = 0;
  int unknown = 0;  // its odds hang on a chart cell or a decision that was never given
  int over_limit = 0;

  [[nodiscard]] int counted() const { return exact + sampled + estimated; }
  [[nodiscard]] int left_out() const { return simulated + stated + unknown + over_limit; }
};

struct LuckVerdict {
  enum class Kind {
    none,       // no real dice bore on the battle
    level,      // a draw, or nobody leads
    dice,       // with average luck, the side would have had no lead
    decisions,  // it would have led anyway, or it won against the dice
    unclear,
  };
  Kind kind = Kind::none;
  rules::SideId side;  // the winner, or else the side that leads
  std::string text;
};
std::string to_string(LuckVerdict::Kind kind);

struct Luck {
  std::vector<SideLuck> sides;
  std::vector<TurnLuck> turns;               // every turn from the first, and 0 if it had dice
  std::vector<TurningPoint> turning_points;  // the greatest first
  LuckCoverage weighed;
  LuckVerdict verdict;
};

Luck luck_of(const MemoizedHistory& history);
// How a generated battle's dice ran, which is nobody's luck and is only charted. Nothing for a
// battle that people played, or one with more than kMaxWeighedRolls.
std::vector<TurnLuck> simulated_luck_of(const MemoizedHistory& history);

// "Weighed: 12 actions with dice, 2 of them by sampling. Left out: 1 with simulated dice."
std::string to_string(const LuckCoverage& weighed);
// "worth 4.5 to British; the chance of as much was 25%"
std::string format_swing(const TurningPoint& point, const rules::Battle& battle);
// To one decimal place and with its sign, but "0.0" for next to nothing.
std::string format_signed(double worth);

// Whether any die that the action used was simulated or supposed.
bool used_simulated_dice(const ActionRecord& record);

}  // namespace adjutant::replay
