// Luck, strength and the fairness of dice. Expected values are worked by hand in the comments.
#include "replay/analysis/luck/luck.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "lines.h"
#include "replay/analysis/luck/fairness.h"
#include "replay/analysis/luck/strength.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = LuckVerdict::Kind;
using Verdict = DiceTest::Verdict;

constexpr double kClose = 1e-9;

// The 33rd fire 7 dice needing 5 or less, so expect 3.5 hits with a variance of 7/4.
const std::string kField = R"(game system=fife-and-drum
side id=british name=British player=Ann
side id=american name=American player=Bob
unit id=33rd side=british name="33rd Foot" type=regulars figures=28
unit id=1md side=american name="1st Maryland" type=continentals figures=28
turn
)";
const std::string kVolley = "fire unit=33rd target=1md class=C ";
const std::string kReply = "fire unit=1md target=33rd class=C rule.dice=7 rule.need=5 ";

History battle(const std::string& actions) { return read_battle(kField + actions); }

std::string times(int count, const std::string& line) {
  std::string lines;
  for (int i = 0; i < count; ++i) lines += line + '\n';
  return lines;
}

TEST(Luck, IsTheHitsLessThoseExpected) {
  const Luck luck = luck_of(battle(kVolley + "hit=1,2,3,4,5,6,7"));
  const SideLuck& british = luck.sides.at(0);
  EXPECT_NEAR(british.dealt.actual, 5, kClose);
  EXPECT_NEAR(british.dealt.expected, 3.5, kClose);
  EXPECT_NEAR(british.variance, 1.75, kClose);
  EXPECT_NEAR(luck.sides.at(1).luck(), -1.5, kClose);
  EXPECT_EQ(luck.weighed.exact, 1);
  ASSERT_EQ(luck.turning_points.size(), 1);
  EXPECT_EQ(luck.turning_points[0].favoured.text, "british");
  EXPECT_NEAR(luck.turning_points[0].chance, (21 + 7 + 1) / 128.0, kClose);
}

TEST(Luck, WeighsAChangeOfStatusByTheFiguresItBefalls) {
  // The volley's 8 dice expect 4 hits and score 5. Then 19 figures rout, losing 3/4 of their worth,
  // where they expected to lose 1/2 * 1/4 + 1/4 * 3/4 = 5/16 of it.
  const Luck luck = luck_of(read_battle(contents("examples/fife-and-drum-dispute.battle")));
  EXPECT_NEAR(luck.sides.at(1).taken.actual, 5 + 19 * 0.75, kClose);
  EXPECT_NEAR(luck.sides.at(1).taken.expected, 4 + 19 * 5 / 16.0, kClose);
  ASSERT_FALSE(luck.turning_points.empty());
  EXPECT_THAT(luck.turning_points[0].text, HasSubstr("1st Maryland"));
  EXPECT_NEAR(luck.turning_points[0].chance, 0.25, kClose);
}

TEST(Luck, IsKeptTurnByTurnAndCountsCountsToo) {
  const Luck luck =
      luck_of(battle(kVolley + "hit.count=7\nturn\nturn\n" + kVolley + "hit.count=1"));
  ASSERT_EQ(luck.turns.size(), 3);
  EXPECT_NEAR(luck.turns[0].sides.at(0).luck(), 3.5, kClose);
  EXPECT_NEAR(luck.turns[1].sides.at(0).luck(), 0, kClose);
  EXPECT_NEAR(luck.turns[2].sides.at(0).luck(), -2.5, kClose);
  EXPECT_NEAR(luck.sides.at(0).spread(), std::sqrt(3.5), kClose);
}

TEST(Luck, AnEvenExchangeIsWonByTheDiceAndAnUnansweredVolleyByDecisions) {
  const std::string exchange = kVolley + "hit.count=6\n" + kReply + "hit.count=1\n";
  const LuckVerdict even = luck_of(battle(exchange + "end winner=british")).verdict;
  EXPECT_EQ(even.kind, Kind::dice);
  EXPECT_THAT(even.text, HasSubstr("British won by the dice"));
  EXPECT_EQ(luck_of(battle(kVolley + "hit.count=6")).verdict.kind, Kind::decisions);

  const LuckVerdict against = luck_of(battle(exchange + "end winner=american")).verdict;
  EXPECT_EQ(against.kind, Kind::decisions);
  EXPECT_EQ(against.side.text, "american");
  EXPECT_EQ(luck_of(battle(kVolley + "hit.count=3\n" + kReply + "hit.count=3")).verdict.kind,
            Kind::level);
}

TEST(Luck, LeavesOutSimulatedStatedAndRetractedActions) {
  Draft draft(battle(kVolley + "hit=1,1,1,1,1,1,1 hit.source=simulated\n" + kVolley +
                     "hit.count=2 hit.source=simulated\n" + kVolley + "outcome.losses=3"));
  draft.retract(enter(draft, kVolley + "hit.count=7"), "");
  const Luck luck = luck_of(draft.history());
  EXPECT_EQ(luck.weighed.simulated, 2);
  EXPECT_EQ(luck.weighed.stated, 1);
  EXPECT_EQ(luck.weighed.counted(), 0);
  EXPECT_EQ(luck.sides.at(0).dealt.actual, 0);
}

TEST(Luck, GivesNoVerdictWhenMostOfTheBattleIsLeftOut) {
  const History line = battle(kVolley + "hit.count=7\n" + times(2, kVolley + "outcome.losses=1"));
  EXPECT_EQ(luck_of(line).verdict.kind, Kind::unclear);
}

// 600 dice have 601 counts of hits. That is within the 1,000 runs of an ordinary roll, but these
// count as 7 rolls, and have 142.
TEST(Luck, SpendsFewerRunsOnALargePool) {
  const std::string volley = kVolley + "rule.need=5 hit.count=20 rule.dice=";
  EXPECT_EQ(luck_of(battle(volley + "99")).weighed.exact, 1);
  const Luck large = luck_of(battle(volley + "600"));
  EXPECT_EQ(large.weighed.sampled, 1);
  EXPECT_NEAR(large.sides.at(0).dealt.expected, 28, kClose);
}

TEST(Luck, AGeneratedBattleSaysThatItHasNone) {
  for (const rules::System& system : rules::systems()) {
    SCOPED_TRACE(system.name);
    const History line = read_battle(rules::generate_battle(system, {.units = 4, .turns = 2}));
    EXPECT_THAT(luck_of(line).verdict.text, HasSubstr("Every die in this battle was simulated"));
    DiceTally tally;
    tally.add_game(line);
    EXPECT_TRUE(tally.judge().tests.empty());
  }
}

TEST(Luck, AGeneratedBattlesDiceAreChartedApart) {
  const std::string volley = kVolley + "hit=1,2,3,4,5,6,7 hit.source=simulated";
  BattleFile file = read_battle_file(kField + volley);
  file.opening.generated = true;
  const History generated = play_through(std::move(file)).history();
  const std::vector<TurnLuck> turns = simulated_luck_of(generated);
  ASSERT_EQ(turns.size(), 1);
  EXPECT_NEAR(turns[0].sides.at(0).luck(), 1.5, kClose);
  EXPECT_EQ(luck_of(generated).sides.at(0).luck(), 0);
  EXPECT_TRUE(simulated_luck_of(battle(volley)).empty());
}

TEST(Strength, IsCountedAfterEachTurnAndEachLoss) {
  const Strengths strengths =
      strengths_of(battle(kVolley + "hit.count=4\nturn\nadjust unit=1md status=routed"));
  ASSERT_EQ(strengths.by_turn.size(), 3);
  EXPECT_THAT(strengths.by_turn[0].sides, ElementsAre(Strength{28, 28}, Strength{28, 28}));
  EXPECT_EQ(strengths.by_turn[1].sides.at(1), (Strength{24, 24}));
  EXPECT_EQ(strengths.by_turn[2].sides.at(1), (Strength{24, 6}));
  EXPECT_EQ(strengths.by_action.size(), 2);
}

TEST(Strength, CountsAStatusThatItDoesNotKnowAsASetback) {
  const auto worth_when = [](const std::string& status) {
    const History line = read_battle(
        "game system=free-play\nside id=a\nunit id=x side=a type=spears figures=8\n"
        "adjust unit=x status=" +
        status);
    return strengths_of(line).by_turn.back().sides.at(0).worth;
  };
  EXPECT_EQ(worth_when("wavering"), 6);
  EXPECT_EQ(worth_when("steady"), 8);
  EXPECT_EQ(worth_when("Routing"), 2);
}

TEST(Statistics, WeldonsDiceAreNotFair) {
  // The chances of 0 to 12 fives and sixes. His "10 or more" is put at 10, and is pooled again.
  std::vector<double> chances{std::pow(2.0 / 3, 12)};
  for (int k = 0; k < 12; ++k) chances.push_back(chances.back() * (12 - k) / (k + 1) / 2);
  const Fit fit =
      goodness_of_fit({185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18, 0, 0}, chances)
          .value_or(Fit{});
  EXPECT_NEAR(fit.chi_squared, 35.49, 0.005);
  EXPECT_EQ(fit.degrees_of_freedom, 10);
  // On 10 degrees the tail is exp(-h) (1 + h + h^2/2 + h^3/6 + h^4/24), where h is half of it.
  EXPECT_NEAR(fit.p, 0.000103, 0.000001);
}

TEST(Statistics, ASmallSampleIsPooledOrRefused) {
  const std::vector<double> d10(10, 0.1);
  EXPECT_FALSE(goodness_of_fit({29, 0, 0, 0, 0, 0, 0, 0, 0, 0}, d10));
  // Pairs of faces expect 6 each: (16 + 4 + 0 + 4 + 16) / 6.
  const Fit fit = goodness_of_fit({5, 5, 4, 4, 3, 3, 2, 2, 1, 1}, d10).value_or(Fit{});
  EXPECT_EQ(fit.degrees_of_freedom, 4);
  EXPECT_NEAR(fit.chi_squared, 40.0 / 6, kClose);
}

TEST(Statistics, HolmMultipliesByTheTestsRemaining) {
  EXPECT_THAT(holm_adjusted({0.04, 0.01, 0.03, 0.6}),
              testing::Pointwise(testing::DoubleNear(kClose), {0.09, 0.04, 0.09, 0.6}));
}

TEST(Statistics, FewClubsOfFairDiceHaveASetAccused) {
  constexpr unsigned kSeed = 1894;
  constexpr int kClubs = 1000;
  SCOPED_TRACE(kSeed);
  std::mt19937 random(kSeed);
  int accused = 0;
  for (int club = 0; club < kClubs; ++club) {
    std::vector<double> p_values;
    for (int dice = 30; dice < 80; dice += 5) {
      std::vector<std::int64_t> faces(10);
      for (int die = 0; die < dice; ++die) ++faces[random() % 10];
      p_values.push_back(goodness_of_fit(faces, std::vector(10, 0.1)).value_or(Fit{}).p);
    }
    const std::vector<double> adjusted = holm_adjusted(p_values);
    if (*std::min_element(adjusted.begin(), adjusted.end()) < kFalseAlarmRate) ++accused;
  }
  // One in twenty, within three standard deviations. Unadjusted, it would be two in five.
  EXPECT_NEAR(accused, 50, 21);
}

// These volleys need a 1, so that the target outlasts them.
const std::string kLongShots = "fire unit=33rd target=1md class=C rule.need=1 rule.dice=10 ";
const std::string kEachFace = "hit=1,2,3,4,5,6,7,8,9,10";

std::vector<DiceTest> tests_of(const std::vector<History>& games) {
  DiceTally tally;
  for (const History& game : games) tally.add_game(game);
  return tally.judge().tests;
}

TEST(Fairness, TellsALoadedSetFromItsPlayersOwnDiceAcrossGames) {
  const History game = battle(times(3, kLongShots + kEachFace) +
                              times(3, kLongShots + "hit=9,9,9,9,9,9,9,9,2,3 hit.by=Red"));
  const std::vector<DiceTest> tests = tests_of({game, game});
  ASSERT_EQ(tests.size(), 2);
  EXPECT_EQ(tests[0].name, "Ann");
  EXPECT_THAT(tests[0].faces, testing::Each(6));
  EXPECT_EQ(tests[0].verdict, Verdict::fair);
  EXPECT_EQ(tests[1].name, "Red");
  EXPECT_EQ(tests[1].verdict, Verdict::suspect);
}

TEST(Fairness, GivesEachRollToWhoeverThrewIt) {
  std::vector<std::string> found;
  for (const DiceTest& test :
       tests_of({battle("initiative roll-british=3 roll-american=8\n" + kReply +
                        "hit=6,6,6,6,6,6,6\n" + kLongShots + kEachFace + " hit.source=server\n" +
                        kLongShots + kEachFace + " hit.source=simulated")})) {
    found.push_back(test.name + " " + std::to_string(test.dice) + " " + to_string(test.verdict));
  }
  EXPECT_THAT(found, ElementsAre("Ann 1 too-few", "Bob 8 too-few", "The server 10 too-few"));
}

TEST(Fairness, TestsCountsForRollingHighOrLow) {
  // No 1 in 100 dice: (10 - 1/2)^2 / 9.
  const std::vector<DiceTest> tests = tests_of({battle(times(10, kLongShots + "hit.count=0"))});
  ASSERT_EQ(tests.size(), 1);
  EXPECT_EQ(tests[0].high, 100);
  EXPECT_NEAR(tests[0].expected_high, 90, kClose);
  EXPECT_NEAR(tests[0].fit.value_or(Fit{}).chi_squared, 9.5 * 9.5 / 9, kClose);
  EXPECT_EQ(tests[0].verdict, Verdict::suspect);
}

TEST(Fairness, AForkAddsOnlyTheDiceThrownOnIt) {
  const History game = battle(kLongShots + kEachFace);
  Draft fork(game);
  fork.fork({game.newest(), fields("rule.need=2")});
  enter(fork, kVolley + "hit=6,6,6,6,6,6,6");
  DiceTally tally;
  tally.add_game(game);
  tally.add_fork(fork.history());
  EXPECT_EQ(tally.judge().tests.at(0).dice, 17);
}

}  // namespace
}  // namespace adjutant::replay
