#include "replay/review/compare.h"

#include <gmock/gmock.h>

#include "replay/error.h"
#include "replay/lines.h"
#include "rules/error.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Line example(const std::string& name) {
  return read_battle(contents("examples/" + name + ".battle"));
}

// The 33rd have 8 dice needing 5. Maryland need 8 with up to 4 casualties, and 5 with 5 or more.
Line skirmish(const std::string& play) {
  return read_battle(R"(game system=fife-and-drum
side id=british name=British
side id=american name=American
unit id=33rd side=british name="33rd Foot" type=regulars figures=32
unit id=1md side=american name="1st Maryland" type=continentals figures=24
unit id=2md side=american name="2nd Maryland" type=continentals figures=24
turn
)" + play);
}

Line what_if(const Line& line, const std::string& at, const std::string& changes,
             std::optional<std::uint64_t> seed = std::nullopt) {
  return suppose(line, {.at = line.find(at).id, .changes = fields(changes), .seed = seed});
}

Comparison judged(const Line& line, const std::string& at, const std::string& changes) {
  return compare(line, what_if(line, at, changes));
}

std::vector<std::string> links(const Comparison& comparison) {
  std::vector<std::string> all;
  for (const Link& link : comparison.chain.links) {
    all.push_back(spell(link.kind) + " " + link.either().play.action.verb);
  }
  return all;
}

std::vector<std::string> doubts(const Comparison& comparison) {
  std::vector<std::string> all;
  for (const Doubt& doubt : comparison.chain.doubts) all.push_back(spell(doubt.kind));
  return all;
}

TEST(Verdict, TheEighthDieMattered) {
  const Comparison result = judged(example("fife-and-drum-dispute"), "volley", "rule.dice=7");
  EXPECT_TRUE(result.mattered);
  EXPECT_TRUE(result.certain());
  EXPECT_EQ(
      result.verdict,
      "It mattered: 1st Maryland hold instead of routing, with 20 figures where there were 19");
  ASSERT_THAT(links(result), ElementsAre("changed fire", "followed morale"));
  const Link& volley = result.chain.links[0];
  EXPECT_THAT(volley.a->told.text, HasSubstr("8 dice needing 5 or less, 5 hits"));
  EXPECT_THAT(volley.b->told.text, HasSubstr("7 dice needing 5 or less, 4 hits"));
  EXPECT_THAT(volley.b->play.working().struck, ElementsAre(rules::Struck{"hit", {2}}));
}

TEST(Verdict, ReadsBothWaysRound) {
  const Line played = example("fife-and-drum-dispute");
  EXPECT_EQ(compare(what_if(played, "volley", "rule.dice=7"), played).verdict,
            "It mattered: 1st Maryland are routed instead of holding, with 19 figures where there "
            "were 20");
}

TEST(Verdict, OtherDiceThatFailJustTheSameDidNotMatter) {
  const Comparison result = judged(example("fife-and-drum-dispute"), "test", "test=9,10");
  EXPECT_FALSE(result.mattered);
  EXPECT_TRUE(result.certain());
  EXPECT_EQ(result.verdict, "It did not matter");
  EXPECT_THAT(links(result), ElementsAre("changed morale"));
}

TEST(Verdict, TheRocksAtTheTreelineSaveThreeWarriors) {
  EXPECT_EQ(judged(example("colonial-wars-treeline"), "volley", "terrain=rugged").verdict,
            "It mattered: War party have 10 figures where there were 7");
}

TEST(Verdict, HeavyCoverInTheDongaSavesABase) {
  EXPECT_EQ(judged(example("pony-wars-donga"), "volley", "cover=heavy").verdict,
            "It mattered: Left horn have 12 figures where there were 8");
}

TEST(Verdict, ASupposedTotalAtCamdenIsCertain) {
  const Comparison result = judged(example("washingtons-wars-camden"), "check", "check.total=6");
  EXPECT_TRUE(result.certain());
  ASSERT_EQ(result.units.size(), 1);
  EXPECT_EQ(result.units[0].b, (Fate{17, "good"}));
  EXPECT_THAT(result.verdict,
              StartsWith("It mattered: Volunteers of Ireland hold instead of being disordered"));
  EXPECT_THAT(result.verdict, HasSubstr("at 0 where it was 2"));
}

TEST(Verdict, NamesStatusesFirstAndCountsTheRest) {
  const auto lost = [](const std::string& name, int figures, const std::string& status) {
    return UnitDifference{.name = name, .a = Fate{10, "shaken"}, .b = Fate{figures, status}};
  };
  EXPECT_EQ(spell({lost("A", 9, "shaken"), lost("B", 1, "shaken"), lost("C", 10, "running"),
                   UnitDifference{.name = "D", .a = Fate{10, "good"}}}),
            "D are not in the battle; C are running instead of shaken; B have 1 figure where there "
            "were 10; and 1 more unit differs");
}

TEST(Chain, ATestThatIsNoLongerOwedIsSetAsideWithItsReason) {
  const Line played = skirmish(
      "fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley\nmorale unit=1md test=9,9");
  const Comparison result = judged(played, "volley", "hit=9,9,9,9,9,9,9,9");
  ASSERT_THAT(links(result), ElementsAre("changed fire", "set-aside morale"));
  EXPECT_EQ(result.chain.links[1].b->play.resolved.reason,
            "1st Maryland owe no morale test (FD-20)");
  EXPECT_TRUE(result.certain());
}

TEST(Chain, ANewlyOwedCheckIsListed) {
  const Line played = skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const Comparison result = judged(played, "volley", "target=2md");
  EXPECT_THAT(links(result), ElementsAre("changed fire"));
  ASSERT_EQ(result.newly_owed.size(), 1);
  EXPECT_EQ(result.newly_owed[0].unit.text, "2md");
  ASSERT_EQ(result.no_longer_owed.size(), 1);
  EXPECT_EQ(result.no_longer_owed[0].unit.text, "1md");
}

TEST(Chain, LinesPlayedOnByHandAreNotPairedById) {
  const Line start = skirmish("");
  Draft a(start);
  enter(a, "fire unit=33rd target=1md class=C hit.count=1\nturn");
  Draft b(suppose(start, {}));
  enter(b, "adjust unit=2md losses=2\nfire unit=33rd target=1md class=C hit.count=1\nturn");
  const Comparison result = compare(a.line(), b.line());
  EXPECT_THAT(links(result), ElementsAre("only-b adjust"));
  EXPECT_THAT(doubts(result), ElementsAre("played-on"));
  EXPECT_EQ(result.verdict, "It mattered: 2nd Maryland have 22 figures where there were 24");
}

TEST(Chain, AWhatIfThatStopsLacksTheLaterActions) {
  const Line played = example("fife-and-drum-dispute");
  const Line stopped = suppose(played, {played.find("volley").id, fields("rule.dice=7"), true});
  EXPECT_THAT(links(compare(played, stopped)), ElementsAre("changed fire", "only-a morale"));
}

TEST(Chain, ALongOneIsCutAndSaysHowLongItWas) {
  std::string notes;
  for (int i = 0; i < 600; ++i) notes += "note text=hello\n";
  const Comparison result = compare(skirmish(""), skirmish(notes));
  EXPECT_EQ(result.chain.links.size(), kMaxLinks);
  EXPECT_EQ(result.chain.length, 600);
  EXPECT_EQ(result.verdict, "It did not matter");
}

TEST(Compare, ADifferenceMayLastOnlyATurn) {
  const Line played = skirmish(
      "fire unit=33rd target=1md class=C hit.count=1\nmorale unit=1md test=1,9 as=test\n"
      "turn\nrally unit=1md test=1,1");
  const Line passed = what_if(played, "test", "test=1,1");
  EXPECT_EQ(compare(played, passed, 1).verdict,
            "It mattered: 1st Maryland hold instead of being shaken");
  EXPECT_FALSE(compare(played, passed, 0).mattered);
  EXPECT_FALSE(compare(played, passed).mattered);
  EXPECT_THROW(compare(played, passed, 3), Error);
}

TEST(Compare, RefusesTwoSystems) {
  EXPECT_THROW(compare(skirmish(""), example("pony-wars-donga")), rules::Error);
}

TEST(Compare, AForkWithNoChangeDiffersInNothing) {
  for (const rules::System& system : rules::systems()) {
    const Line played = read_battle(rules::generate_battle(system, {.units = 4, .turns = 2}));
    const Comparison result = compare(played, suppose(played, {}));
    EXPECT_EQ(result.verdict, "It did not matter") << system.name;
    EXPECT_THAT(links(result), IsEmpty()) << system.name;
  }
}

// The struck die was a hit or it was not: 4 hits and a pass, or 5 and a rout.
TEST(Bounds, ACountOfFewerDiceCouldHaveMattered) {
  const Line played =
      skirmish("fire unit=33rd target=1md class=C hit.count=5 as=volley\nmorale unit=1md test=7,6");
  const Comparison result = judged(played, "volley", "rule.dice=7");
  EXPECT_TRUE(result.mattered);
  EXPECT_THAT(doubts(result), ElementsAre("recounted"));
  EXPECT_TRUE(result.every_count_tried);
  ASSERT_EQ(result.bounds.size(), 1);
  EXPECT_EQ(result.bounds[0].figures, (rules::Bounds{19, 20}));
  EXPECT_EQ(result.verdict, "It could have mattered: 1st Maryland end at 19 to 20, good or routed");
}

// Of 7 hits from 8 dice, 4 dice keep at least 3.
TEST(Bounds, ItMatteredIfEveryCountDiffers) {
  const Line played = skirmish("fire unit=33rd target=1md class=C hit.count=7 as=volley");
  const Comparison result = judged(played, "volley", "rule.dice=4");
  EXPECT_EQ(result.verdict, "It mattered: 1st Maryland end at 20 to 21, good");
  EXPECT_FALSE(result.certain());
}

TEST(Bounds, ItDidNotMatterIfNoCountDiffers) {
  const Line played = skirmish(
      "adjust unit=1md figures=2\nfire unit=33rd target=1md class=C hit.count=5 as=volley");
  const Comparison result = judged(played, "volley", "rule.dice=7");
  EXPECT_FALSE(result.mattered);
  EXPECT_EQ(result.verdict, "It did not matter, however the unrecorded dice fell");
}

// Any of the 5 misses may have been a 6.
TEST(Bounds, AnEasierNumberOnlyAddsHits) {
  const Line played = skirmish("fire unit=33rd target=1md class=C hit.count=3 as=volley");
  EXPECT_EQ(judged(played, "volley", "rule.need=6").bounds.at(0).figures, (rules::Bounds{16, 21}));
}

// A loss of 4 leaves 7 dice for both of the later volleys, so each may lose a hit.
TEST(Bounds, LaterCountsAreRecountedTogether) {
  const Line played = skirmish(
      "adjust unit=33rd losses=0 as=straggle\nfire unit=33rd target=1md class=C hit.count=2\n"
      "turn\nfire unit=33rd target=1md class=C hit.count=3");
  const Comparison result = judged(played, "straggle", "losses=4");
  ASSERT_EQ(result.bounds.size(), 2);
  EXPECT_EQ(spell(result.bounds[0]), "19 to 21, good");
  EXPECT_EQ(spell(result.bounds[1]), "28, good");
}

TEST(Bounds, TooManyCombinationsStillReachTheExtremes) {
  std::string volleys = "adjust unit=33rd losses=0 as=straggle\n";
  for (int i = 0; i < 10; ++i) volleys += "fire unit=33rd target=1md class=C hit.count=1\n";
  const Comparison result = judged(skirmish(volleys), "straggle", "losses=4");
  EXPECT_FALSE(result.every_count_tried);
  EXPECT_EQ(result.bounds.at(0).figures, (rules::Bounds{14, 24}));
}

TEST(Doubts, AStatedOutcomeForAUnitThatNowDiffersIsUncertain) {
  const Line played = skirmish(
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
  EXPECT_THAT(result.verdict, StartsWith("It cannot be told yet. 33rd Foot fire on 1st Maryland"));
}

TEST(Doubts, MissingDiceAreNotSimulatedPastAMissingCell) {
  const Line played = skirmish(
      "fire unit=33rd target=1md class=C hit=9,9,9,9,9,9,9 as=volley\n"
      "fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9");
  const Comparison result =
      judged(played, "volley", "option.example-fire-cell=unknown rule.need=5 rule.dice=9");
  EXPECT_FALSE(result.likelihood);
  EXPECT_THAT(result.verdict, StartsWith("It cannot be told yet"));
}

// Nobody has entered the morale of a unit that has lost as many as 16.
TEST(Doubts, ACellThatOnlySomeCountsNeedIsAskedFor) {
  const Line played =
      skirmish("fire unit=33rd target=1md class=C hit.count=4 as=volley\nmorale unit=1md test=1,1");
  const Comparison result = judged(played, "volley", "rule.dice=20");
  EXPECT_THAT(doubts(result), ElementsAre("recounted", "waiting"));
  EXPECT_THAT(result.verdict, HasSubstr("waits for an answer"));
}

TEST(Doubts, AnActionThatWaitsAlikeInBothLinesRaisesNone) {
  const Line played = skirmish(
      "fire unit=33rd target=1md class=C hit.count=1 as=volley\nfire unit=2md target=33rd class=A");
  EXPECT_TRUE(judged(played, "volley", "hit.count=2").certain());
}

// The ninth die hits on 5 of its 10 faces, and nothing else is in doubt.
TEST(Likelihood, AMissingDieMattersAsOftenAsItHits) {
  const Line played = skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const Comparison asked = judged(played, "volley", "rule.dice=9");
  EXPECT_THAT(links(asked), ElementsAre("waiting fire"));
  EXPECT_THAT(doubts(asked), ElementsAre("missing-dice"));
  const Comparison simulated = compare(played, what_if(played, "volley", "rule.dice=9", 7));
  EXPECT_THAT(doubts(simulated), ElementsAre("simulated-dice"));
  EXPECT_THAT(simulated.verdict, HasSubstr("of 1000 simulated runs"));
  EXPECT_THAT(simulated.verdict, HasSubstr("seed 7"));
  for (const Comparison* result : {&asked, &simulated}) {
    EXPECT_NEAR(result->likelihood.value().mattered.p(), 0.5, 0.06);
  }
}

TEST(Likelihood, SupposedDiceAreKeptWhileMissingOnesVary) {
  const Line played = skirmish("fire unit=33rd target=1md class=C hit=1,9,9,9,9,9,9,9 as=volley");
  const Line supposed = what_if(played, "volley", "hit=1,1", 7);
  EXPECT_EQ(compare(played, supposed).likelihood.value().mattered.times, 1000);
}

// With no successes the upper bound solves (1 - p)^10 = 0.025.
TEST(Likelihood, TheIntervalIsClopperPearson) {
  EXPECT_EQ(share_of(0, 10).low, 0);
  EXPECT_NEAR(share_of(0, 10).high, 0.308497, 1e-6);
  EXPECT_NEAR(share_of(10, 10).low, 0.691503, 1e-6);
  EXPECT_EQ(share_of(10, 10).high, 1);
}

TEST(Likelihood, OnlyACertaintyIsAHundredPercent) {
  EXPECT_EQ(spell_percent(0.9999), ">99.9%");
  EXPECT_EQ(spell_percent(0.996), "99.6%");
  EXPECT_EQ(spell_percent(0.25), "25%");
  EXPECT_EQ(spell_percent(0.0001), "<0.1%");
}

}  // namespace
}  // namespace adjutant::replay
