// Scores and victory terms. The expected results are worked by hand, beside each test.
#include "rules/victory.h"

#include <gmock/gmock.h>

#include "rules/generator.h"
#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

using testing::HasSubstr;

Played knights_and_levy(const std::string& more) {
  return Played(R"(game system=free-play
side id=red name=Red
side id=blue name=Blue
unit id=knights side=red figures=4
unit id=levy side=blue figures=20
turn
)" + more);
}

std::string leader_in(const Played& played) { return leading(played.battle()).text; }
std::string winner_of(const Played& played) { return played.battle().result.value().winner.text; }

TEST(Victory, WithNoTermsNobodyLeadsAndAnEndIsADraw) {
  const Played played = knights_and_levy("score side=red points=5\nend");
  EXPECT_EQ(played.battle().sides[0].score, 5);
  EXPECT_EQ(leader_in(played), "");
  EXPECT_EQ(winner_of(played), "");
}

TEST(Victory, ByScoreTheMostPointsWinAndEqualPointsDraw) {
  const Played played = knights_and_levy("victory by=score\nscore side=red points=2");
  EXPECT_EQ(winner_of(played.then("end")), "red");
  EXPECT_EQ(winner_of(played.then("score side=blue points=2\nend")), "");
  EXPECT_EQ(winner_of(played.then("score side=red points=-3\nend")), "blue");
}

TEST(Victory, TheUmpireMayNameAnotherWinnerWithAWarning) {
  const Played played =
      knights_and_levy("victory by=score\nscore side=red points=2\nend winner=blue");
  EXPECT_EQ(winner_of(played), "blue");
  EXPECT_THAT(played.remarks(), HasSubstr("victory would go to Red"));
}

TEST(Victory, PointsForAUnitCountOnlyWhileItIsInTheFight) {
  const auto scored = [](const std::string& status) {
    return knights_and_levy("adjust unit=levy status=" + status +
                            "\nscore side=blue points=3 unit=levy")
        .battle()
        .sides[1]
        .score;
  };
  EXPECT_EQ(scored("shaken"), 3);
  EXPECT_EQ(scored("routed"), 0);
  EXPECT_EQ(scored("withdrawn"), 0);
}

// One knight of four is 30 of their 120 points. Five levy of twenty are 10 of their 40.
TEST(Victory, ByLossesFiguresAreWeighedByPointsWhereUnitsHaveThem) {
  const Played played = knights_and_levy(
      "victory by=losses\nadjust unit=knights losses=1\nadjust unit=levy losses=5");
  EXPECT_EQ(leader_in(played), "red");
  const Played costed = played.then("adjust unit=knights points=120\nadjust unit=levy points=40");
  EXPECT_EQ(losses_of(costed.battle(), {"red"}).lost, 30'00);
  EXPECT_EQ(leader_in(costed), "blue");
}

// Half is 2 knights, or 10 levy.
TEST(Victory, TheFirstSideToBreakLosesWhateverFollows) {
  const Played played = knights_and_levy("victory by=break break=50\nadjust unit=levy losses=9");
  EXPECT_EQ(leader_in(played), "");
  const Played broken = played.then("adjust unit=levy losses=1");
  EXPECT_EQ(leader_in(broken), "red");
  EXPECT_EQ(winner_of(broken.then("adjust unit=knights losses=4\nend")), "red");
}

TEST(Victory, SidesThatBreakTogetherDraw) {
  EXPECT_EQ(winner_of(knights_and_levy("adjust unit=levy losses=10\nadjust unit=knights losses=3\n"
                                       "victory by=break break=50\nend")),
            "");
}

TEST(Victory, ABreakPointGoesWithItsTermsOnly) {
  EXPECT_THAT(knights_and_levy("").refusal("victory by=break"), HasSubstr("break=50"));
  EXPECT_THAT(knights_and_levy("").refusal("victory by=score break=50"), HasSubstr("by=break"));
}

TEST(Victory, PointsFollowFiguresThatSplitAndMerge) {
  const Played split =
      knights_and_levy("adjust unit=levy points=40\nsplit unit=levy id=few figures=5");
  EXPECT_EQ(points_of(split.unit("levy")), 30);
  EXPECT_EQ(points_of(split.unit("few")), 10);
  EXPECT_EQ(losses_of(split.then("merge unit=few into=levy").battle(), {"blue"}).fielded, 40'00);
}

TEST(Victory, EverySystemTakesPointsScoresAndTerms) {
  for (const System& system : systems()) {
    SCOPED_TRACE(system.name);
    const Played played(generate_battle(system, {.units = 4, .turns = 1}));
    const Unit& unit = played.battle().units.front();
    const Played won = played.then(
        "unit id=new side=" + unit.side.text + " type=" + unit.type +
        " figures=4 points=120\nvictory by=score\nscore points=1 side=" + unit.side.text + "\nend");
    EXPECT_EQ(points_of(won.unit("new")), 120);
    EXPECT_EQ(winner_of(won), unit.side.text);
  }
}

}  // namespace
}  // namespace adjutant::rules
