#include "replay/analysis/compare.h"

#include <gmock/gmock.h>

#include "replay/history/error.h"
#include "replay/review/what_ifs.h"
#include "rules/error.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Verdict, TheEighthDieMattered) {
  const Comparison result = judged(example("fife-and-drum-dispute"), "volley", "rule.dice=7");
  EXPECT_TRUE(result.mattered);
  EXPECT_TRUE(result.certain());
  EXPECT_THAT(
      result.verdict,
      StartsWith("1st Maryland hold instead of routing, with 20 figures where there were 19. "));
  ASSERT_THAT(links(result), ElementsAre("changed fire", "followed morale"));
  const Link& volley = result.chain.links[0];
  EXPECT_THAT(volley.a->narration.text, HasSubstr("8 dice needing 5 or less, 5 hits"));
  EXPECT_THAT(volley.b->narration.text, HasSubstr("7 dice needing 5 or less, 4 hits"));
  EXPECT_THAT(volley.b->record.working().struck, ElementsAre(rules::Struck{"hit", {2}}));
}

TEST(Verdict, ReadsBothWaysRound) {
  const History played = example("fife-and-drum-dispute");
  EXPECT_THAT(
      compare(what_if(played, "volley", "rule.dice=7"), played).verdict,
      StartsWith(
          "1st Maryland are routed instead of holding, with 19 figures where there were 20. "));
}

TEST(Verdict, OtherDiceThatFailJustTheSameDidNotMatter) {
  const Comparison result = judged(example("fife-and-drum-dispute"), "test", "test=9,10");
  EXPECT_FALSE(result.mattered);
  EXPECT_TRUE(result.certain());
  EXPECT_EQ(result.verdict, "It changes nothing: 1st Maryland rout either way");
  EXPECT_THAT(links(result), ElementsAre("changed morale"));
}

TEST(Verdict, TheRocksAtTheTreelineSaveThreeWarriors) {
  EXPECT_THAT(judged(example("colonial-wars-treeline"), "volley", "terrain=rugged").verdict,
              StartsWith("War party end with 10 figures where there were 7"));
}

TEST(Verdict, HeavyCoverInTheDongaSavesABase) {
  EXPECT_THAT(judged(example("pony-wars-donga"), "volley", "cover=heavy").verdict,
              StartsWith("Left horn end with 12 figures where there were 8"));
}

TEST(Verdict, ASupposedTotalAtCamdenIsCertain) {
  const Comparison result = judged(example("washingtons-wars-camden"), "check", "check.total=6");
  EXPECT_TRUE(result.certain());
  ASSERT_EQ(result.units.size(), 1);
  EXPECT_EQ(result.units[0].b, (UnitOutcome{17, "good"}));
  EXPECT_THAT(result.verdict, StartsWith("Volunteers of Ireland hold instead of being disordered"));
  EXPECT_THAT(result.verdict, HasSubstr("where there were 2"));
}

TEST(Verdict, NamesStatusesFirstAndCountsTheRest) {
  const auto lost = [](const std::string& name, int figures, const std::string& status) {
    return UnitDifference{
        .name = name, .a = UnitOutcome{10, "shaken"}, .b = UnitOutcome{figures, status}};
  };
  EXPECT_EQ(to_string({lost("A", 9, "shaken"), lost("B", 1, "shaken"), lost("C", 10, "running"),
                       UnitDifference{.name = "D", .a = UnitOutcome{10, "good"}}},
                      rules::system_named("free-play")),
            "D are not in the battle; C are running instead of shaken; B have 1 figure where there "
            "were 10; and 1 more unit differs");
}

TEST(Chain, ATestThatIsNoLongerOwedIsSetAsideWithItsReason) {
  const History played = skirmish(
      "fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley\nmorale unit=1md test=9,9");
  const Comparison result = judged(played, "volley", "hit=9,9,9,9,9,9,9,9");
  ASSERT_THAT(links(result), ElementsAre("changed fire", "set-aside morale"));
  EXPECT_EQ(result.chain.links[1].b->record.resolved.reason,
            "1st Maryland owe no morale test (FD-20)");
  EXPECT_TRUE(result.certain());
}

TEST(Chain, ANewlyOwedCheckIsListed) {
  const History played =
      skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const Comparison result = judged(played, "volley", "target=2md");
  EXPECT_THAT(links(result), ElementsAre("changed fire"));
  ASSERT_EQ(result.newly_owed.size(), 1);
  EXPECT_EQ(result.newly_owed[0].unit.text, "2md");
  ASSERT_EQ(result.no_longer_owed.size(), 1);
  EXPECT_EQ(result.no_longer_owed[0].unit.text, "1md");
}

TEST(Chain, LinesPlayedOnByHandAreNotPairedById) {
  const History start = skirmish("");
  Draft a(start);
  enter(a, "fire unit=33rd target=1md class=C hit.count=1\nturn");
  Draft b(suppose(start, {}));
  enter(b, "adjust unit=2md losses=2\nfire unit=33rd target=1md class=C hit.count=1\nturn");
  const Comparison result = compare(a.history(), b.history());
  EXPECT_THAT(links(result), ElementsAre("only-b adjust"));
  EXPECT_THAT(doubts(result), ElementsAre("played-on"));
  EXPECT_THAT(result.verdict, StartsWith("2nd Maryland end with 22 figures where there were 24"));
}

TEST(Chain, AWhatIfThatStopsIsNotChargedWithTheLaterActions) {
  const History played = example("fife-and-drum-dispute");
  const History stopped = suppose(played, {played.find("volley").id, fields("rule.dice=7"), true});
  EXPECT_THAT(links(compare(played, stopped)), ElementsAre("changed fire"));
}

TEST(Chain, ALongOneIsCutAndSaysHowLongItWas) {
  std::string notes;
  for (int i = 0; i < 600; ++i) notes += "note text=hello\n";
  const Comparison result = compare(skirmish(""), skirmish(notes));
  EXPECT_EQ(result.chain.links.size(), kMaxLinks);
  EXPECT_EQ(result.chain.length, 600);
  EXPECT_EQ(result.verdict, "It changes nothing");
}

TEST(Compare, ADifferenceMayLastOnlyATurn) {
  const History played = skirmish(
      "fire unit=33rd target=1md class=C hit.count=1\nmorale unit=1md test=1,9 as=test\n"
      "turn\nrally unit=1md test=1,1");
  const History passed = what_if(played, "test", "test=1,1");
  EXPECT_THAT(compare(played, passed, {.turn = 1}).verdict,
              StartsWith("1st Maryland hold instead of being shaken. "));
  EXPECT_FALSE(compare(played, passed, {.turn = 0}).mattered);
  EXPECT_FALSE(compare(played, passed).mattered);
  EXPECT_THROW(compare(played, passed, {.turn = 3}), Error);
}

TEST(Compare, RefusesTwoSystems) {
  EXPECT_THROW(compare(skirmish(""), example("pony-wars-donga")), rules::Error);
}

TEST(Compare, AForkWithNoChangeDiffersInNothing) {
  for (const rules::System& system : rules::systems()) {
    const History played = read_battle(rules::generate_battle(system, {.units = 4, .turns = 2}));
    const Comparison result = compare(played, suppose(played, {}));
    EXPECT_EQ(result.verdict, "It changes nothing") << system.name;
    EXPECT_THAT(links(result), IsEmpty()) << system.name;
  }
}

// The struck die was a hit or it was not: 4 hits and a pass, or 5 and a rout.
TEST(Bounds, ACountOfFewerDiceCouldHaveMattered) {
  const History played =
      skirmish("fire unit=33rd target=1md class=C hit.count=5 as=volley\nmorale unit=1md test=7,6");
  const Comparison result = judged(played, "volley", "rule.dice=7");
  EXPECT_TRUE(result.mattered);
  EXPECT_THAT(doubts(result), ElementsAre("recounted"));
  EXPECT_TRUE(result.every_count_tried);
  ASSERT_EQ(result.bounds.size(), 1);
  EXPECT_EQ(result.bounds[0].figures, (rules::Bounds{19, 20}));
  EXPECT_EQ(to_string(result.bounds[0]), "19 to 20, good or routed");
  // The struck die is one of the 5 hits in 5 cases of 8.
  EXPECT_NEAR(result.grades.value()[Grade::fate], 625, 50);
  EXPECT_THAT(result.verdict, StartsWith("1st Maryland stay in the fight instead of routing in "));
}

// Of 7 hits from 8 dice, 4 dice keep at least 3.
TEST(Bounds, ItMatteredIfEveryCountDiffers) {
  const History played = skirmish("fire unit=33rd target=1md class=C hit.count=7 as=volley");
  const Comparison result = judged(played, "volley", "rule.dice=4");
  EXPECT_EQ(to_string(result.bounds.at(0)), "20 to 21, good");
  EXPECT_THAT(result.verdict, StartsWith("It saves 1st Maryland three or four figures. "));
  EXPECT_FALSE(result.certain());
}

TEST(Bounds, ItDidNotMatterIfNoCountDiffers) {
  const History played = skirmish(
      "adjust unit=1md figures=2\nfire unit=33rd target=1md class=C hit.count=5 as=volley");
  const Comparison result = judged(played, "volley", "rule.dice=7");
  EXPECT_FALSE(result.mattered);
  EXPECT_THAT(result.verdict,
              StartsWith("It changes nothing in any run: 1st Maryland are destroyed either way"));
}

// Any of the 5 misses may have been a 6.
TEST(Bounds, AnEasierNumberOnlyAddsHits) {
  const History played = skirmish("fire unit=33rd target=1md class=C hit.count=3 as=volley");
  EXPECT_EQ(judged(played, "volley", "rule.need=6").bounds.at(0).figures, (rules::Bounds{16, 21}));
}

// A loss of 4 leaves 7 dice for both of the later volleys, so each may lose a hit.
TEST(Bounds, LaterCountsAreRecountedTogether) {
  const History played = skirmish(
      "adjust unit=33rd losses=0 as=straggle\nfire unit=33rd target=1md class=C hit.count=2\n"
      "turn\nfire unit=33rd target=1md class=C hit.count=3");
  const Comparison result = judged(played, "straggle", "losses=4");
  ASSERT_EQ(result.bounds.size(), 2);
  EXPECT_EQ(to_string(result.bounds[0]), "19 to 21, good");
  EXPECT_EQ(to_string(result.bounds[1]), "28, good");
}

TEST(Bounds, TooManyCombinationsStillReachTheExtremes) {
  std::string volleys = "adjust unit=33rd losses=0 as=straggle\n";
  for (int i = 0; i < 10; ++i) volleys += "fire unit=33rd target=1md class=C hit.count=1\n";
  const Comparison result = judged(skirmish(volleys), "straggle", "losses=4");
  EXPECT_FALSE(result.every_count_tried);
  EXPECT_EQ(result.bounds.at(0).figures, (rules::Bounds{14, 24}));
}

TEST(Doubts, AStatedOutcomeForAUnitThatNowDiffersIsUncertain) {
  const History played = skirmish(
      "fire unit=33rd target=1md class=C hit=5,5,4,4,8,9,7,2 as=volley\n"
      "morale unit=1md outcome.status=routed as=test");
  const Comparison result = judged(played, "volley", "rule.dice=7");
  ASSERT_THAT(doubts(result), ElementsAre("stated-outcome"));
  EXPECT_EQ(result.chain.doubts[0].action, played.find("test").id);
  EXPECT_TRUE(judged(played, "test", "outcome.status=good").certain());
}

TEST(Doubts, AMissingCellLeavesTheVerdictOpen) {
  const Comparison result = judged(example("fife-and-drum-dispute"), "volley", "class=A");
  EXPECT_THAT(doubts(result), ElementsAre("waiting"));
  EXPECT_THAT(result.verdict, HasSubstr("To settle it, enter the missing cell (fire chart"));
}

TEST(Doubts, MissingDiceGiveNoLikelihoodPastAMissingCell) {
  const History played = skirmish(
      "fire unit=33rd target=1md class=C hit=9,9,9,9,9,9,9 as=volley\n"
      "fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9");
  const Comparison result =
      judged(played, "volley", "option.example-fire-cell=unknown rule.need=5 rule.dice=9");
  EXPECT_FALSE(result.likelihood);
  EXPECT_THAT(result.verdict, StartsWith("It changes nothing so far"));
  EXPECT_THAT(result.verdict, HasSubstr("waits for an answer"));
}

// Nobody has entered the morale of a unit that has lost as many as 16.
TEST(Doubts, ACellThatOnlySomeCountsNeedIsAskedFor) {
  const History played =
      skirmish("fire unit=33rd target=1md class=C hit.count=4 as=volley\nmorale unit=1md test=1,1");
  const Comparison result = judged(played, "volley", "rule.dice=20");
  EXPECT_THAT(doubts(result), ElementsAre("recounted", "waiting"));
  EXPECT_THAT(result.verdict, HasSubstr("the missing cell (morale"));
}

TEST(Doubts, AnActionThatWaitsAlikeInBothLinesRaisesNone) {
  const History played = skirmish(
      "fire unit=33rd target=1md class=C hit.count=1 as=volley\nfire unit=2md target=33rd class=A");
  EXPECT_TRUE(judged(played, "volley", "hit.count=2").certain());
}

// The ninth die hits on 5 of its 10 faces, and nothing else is in doubt.
TEST(Likelihood, AMissingDieMattersAsOftenAsItHits) {
  const History played =
      skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const Comparison asked = judged(played, "volley", "rule.dice=9");
  EXPECT_THAT(links(asked), ElementsAre("waiting fire"));
  EXPECT_THAT(doubts(asked), ElementsAre("missing-dice"));
  const Comparison simulated = compare(played, what_if(played, "volley", "rule.dice=9", 7));
  EXPECT_THAT(doubts(simulated), ElementsAre("simulated-dice"));
  EXPECT_EQ(simulated.likelihood.value().of, 1000);
  EXPECT_EQ(simulated.seed, 7);
  for (const Comparison* result : {&asked, &simulated}) {
    EXPECT_NEAR(result->likelihood.value().p(), 0.5, 0.06);
  }
}

TEST(Likelihood, SupposedDiceAreKeptWhileMissingOnesVary) {
  const History played =
      skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const History supposed = what_if(played, "volley", "hit=1,1", 7);
  EXPECT_EQ(compare(played, supposed).likelihood.value().times, 1000);
}

// With no successes the upper bound solves (1 - p)^10 = 0.025.
TEST(Likelihood, TheIntervalIsClopperPearson) {
  EXPECT_EQ(share_of(0, 10).low, 0);
  EXPECT_NEAR(share_of(0, 10).high, 0.308497, 1e-6);
  EXPECT_NEAR(share_of(10, 10).low, 0.691503, 1e-6);
  EXPECT_EQ(share_of(10, 10).high, 1);
}

TEST(Likelihood, OnlyACertaintyIsAHundredPercent) {
  EXPECT_EQ(format_percent(0.9999), ">99.9%");
  EXPECT_EQ(format_percent(0.996), "99.6%");
  EXPECT_EQ(format_percent(0.25), "25%");
  EXPECT_EQ(format_percent(0.0001), "<0.1%");
}

}  // namespace
}  // namespace adjutant::replay
