// Each way of throwing dice: logged, told, stored, supposed and weighed. Every figure is worked by
// hand. oddments.cpp has the rules.
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "club/codec/codec.h"
#include "replay/analysis/luck/fairness.h"
#include "replay/analysis/luck/luck.h"
#include "replay/analysis/odds.h"
#include "replay/dice/oddments.h"
#include "replay/history/narration.h"
#include "replay/review/what_ifs.h"
#include "rules/mechanisms/amount.h"

namespace adjutant::replay {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

int lost(const History& history) { return history.battle()[rules::UnitId{"b"}].casualties; }
int lost(const std::string& notation) { return lost(oddments(notation).history()); }

const ActionRecord& last(const Draft& draft) {
  return draft.history().load(draft.history().newest());
}

std::string asked(const std::string& notation) {
  const Draft draft = oddments(notation);
  return last(draft).resolution().prompt.value().text;
}

std::string told(const std::string& notation) {
  const Draft draft = oddments(notation);
  const History& history = draft.history();
  return narrate(history.system(), history.before(history.newest()), last(draft)).text;
}

std::string refusal(const std::string& notation) {
  try {
    oddments(notation);
  } catch (const rules::Error& error) {
    return error.what();
  }
  return "accepted";
}

Prospects odds(const std::string& line, const std::string& before = "") {
  const Draft draft = oddments(before);
  return odds_of_proposed(draft.history(), action_to_add(draft.history().system(), line));
}

std::map<int, std::string> fractions(const std::string& line) {
  const Prospects all = odds(line);
  EXPECT_TRUE(all.exact && !all.rounded) << line;
  std::map<int, std::string> chances;
  for (const Prospect& outcome : all.outcomes) {
    chances[outcome.units.empty() ? 0 : outcome.units.front().casualties] = outcome.fraction;
  }
  return chances;
}

Comparison had(const std::string& line, const std::string& changes) {
  return judged(oddments(line + " as=it").history(), "it", changes);
}

// The fewest and the most that could be lost.
std::pair<int, int> bounds(const std::string& line, const std::string& changes) {
  const rules::Bounds figures = had(line, changes).bounds.at(0).figures;
  return {200 - figures.high, 200 - figures.low};
}

TEST(Rerolls, AreAskedForApartAndNoDieIsRolledAThirdTime) {
  EXPECT_EQ(asked("volley dice=4 again=1 roll=1,5,1,2"),
            "Roll (re-rolls): roll 2 d6, needing 4 or more");
  EXPECT_EQ(lost("volley dice=4 again=1 roll=1,5,1,2 roll-again=1,4"), 2);
  EXPECT_EQ(lost("volley dice=4 again=1 roll=1,5,1,2 roll-again.count=2"), 3);
  EXPECT_EQ(lost("volley dice=4 again=1 roll.count=3"), 3);
  EXPECT_EQ(told("volley dice=4 again=1 roll=1,5,1,2 roll-again=1,4"),
            "volley: 4 dice needing 4 or more (re-rolling any 1), 2 hits");
}

TEST(Rerolls, ThatAreAwaitedLeaveTheTotalAsTheDiceLie) {
  EXPECT_THAT(told("add dice=2 again=1 roll=1,4"), HasSubstr("(re-rolling any 1), total 5"));
}

TEST(Rerolls, GiveUpAHitThatIsRolledAgainAndLeaveExtraDiceAlone) {
  EXPECT_EQ(lost("volley dice=2 again=5 roll=4,6 roll-again=2"), 1);
  EXPECT_EQ(lost("volley dice=2 again=1 extra=yes roll=6,1,1 roll-again=6,4"), 3);
}

TEST(Rerolls, HaveExactOdds) {
  // 4/6 + 1/6 * 4/6, and for a total 1/36 of ending on the 1.
  EXPECT_THAT(fractions("volley need=3 again=1"), ElementsAre(Pair(0, "2/9"), Pair(1, "7/9")));
  EXPECT_THAT(fractions("add again=1"), Contains(Pair(1, "1/36")));
  // It ends on a 6 in 7 of 36, and the extra die then hits half the time.
  EXPECT_THAT(fractions("volley again=1 extra=yes"), Contains(Pair(2, "7/72")));
}

TEST(Rerolls, ThatWereForgottenCanOnlyHaveAddedToACount) {
  EXPECT_THAT(bounds("volley dice=5 roll.count=2", "again=1"), Pair(2, 5));
  EXPECT_THAT(bounds("volley dice=5 again=3 roll.count=2", "again=0"), Pair(0, 2));
  // Each of the 3 misses was a 1 in a third of cases, and then hits in half: (5/6)^3 for none.
  const GradeCounts grades = had("volley dice=5 roll.count=2", "again=1").grades.value();
  EXPECT_NEAR(static_cast<double>(grades[Grade::nothing]) / grades.total(), 125.0 / 216, 0.06);
}

TEST(Rerolls, KeepTheirOwnDiceWhenAWhatIfTakesOneAway) {
  const Draft draft = oddments("volley dice=3 again=1 roll=1,2,6 roll-again=2 as=it");
  EXPECT_EQ(lost(what_if(draft.history(), "it", "dice=2")), 0);
}

TEST(Criticals, AreReadFromFacesOrAskedForWithACount) {
  EXPECT_EQ(lost("shoot dice=4 roll=6,4,6,1"), 23);
  EXPECT_EQ(told("shoot dice=4 roll.count=3 roll.criticals=2"),
            "shoot: 4 dice needing 4 or more, 3 hits (2 critical)");
  EXPECT_EQ(asked("shoot dice=4 roll.count=3"), "Roll: how many of the 3 hits were critical (6)?");
  Draft draft = oddments("shoot dice=4 roll.count=3");
  draft.answer(draft.history().newest(), fields("roll.criticals=1"));
  EXPECT_EQ(lost(draft.history()), 13);
  EXPECT_EQ(lost("shoot dice=4 need=7 roll.count=2"), 22);
  EXPECT_THAT(refusal("shoot dice=4 roll.count=1 roll.criticals=2"),
              HasSubstr("more criticals than hits"));
  EXPECT_THAT(refusal("shoot dice=4 roll.criticals=2"), HasSubstr("give the hits too"));
}

TEST(Criticals, HaveExactOddsAndBoundsOfTheirOwn) {
  EXPECT_THAT(fractions("shoot"), ElementsAre(Pair(0, "1/2"), Pair(1, "1/3"), Pair(11, "1/6")));
  // The die that goes may be the critical, or a miss.
  EXPECT_THAT(bounds("shoot dice=4 roll.count=3 roll.criticals=1", "dice=3"), Pair(2, 13));
}

TEST(KeptDice, AreTheHighestOrTheLowestAfterAnyRerolls) {
  EXPECT_EQ(lost("add dice=3 keep=2 roll=2,6,4"), 10);
  EXPECT_EQ(lost("add dice=3 keep=-1 again=1 roll=1,6,4 roll-again=5"), 4);
  EXPECT_EQ(told("add dice=3 keep=2 roll.total=9"), "add: 3 dice, keeping the highest 2, total 9");
  EXPECT_THAT(refusal("add dice=3 keep=2 roll.total=13"), HasSubstr("cannot total 13"));
  EXPECT_THAT(fractions("add dice=2 keep=-1"), Contains(Pair(1, "11/36")));
  EXPECT_THAT(fractions("add dice=4 keep=3"), Contains(Pair(18, "7/432")));
  EXPECT_THAT(bounds("add dice=2 keep=1 roll.total=4", "dice=3"), Pair(4, 6));
}

TEST(MarkedDice, AddUpTheirOwnNumbers) {
  EXPECT_EQ(lost("odd dice=3 roll=-1,5,0"), 14);
  EXPECT_EQ(lost("odd dice=2 roll.total=-2"), 8);
  EXPECT_THAT(fractions("odd"), ElementsAre(Pair(9, "1/4"), Pair(10, "1/2"), Pair(15, "1/4")));
}

TEST(MarkedDice, GiveTheirSymbolsFromFacesOrCounts) {
  EXPECT_EQ(asked("skulls dice=3"), "Roll: roll 3 combat dice");
  EXPECT_EQ(told("skulls dice=3 roll=Double,shield,skull"),
            "skulls: 3 dice, 3 skulls and 1 shield");
  EXPECT_EQ(lost("skulls dice=2 again=1 roll=shield,skull roll-again=double"), 3);
  EXPECT_EQ(lost("skulls dice=3 roll.skull=4"), 4);
  EXPECT_THAT(refusal("skulls roll=sword"), HasSubstr("shield, skull, double"));
  EXPECT_THAT(refusal("skulls dice=3 roll.shield=4"), HasSubstr("3 dice cannot show 4"));
  EXPECT_THAT(refusal("skulls dice=3 roll.skul=1"), HasSubstr("did you mean \"skull\""));
  EXPECT_THAT(fractions("skulls dice=2"),
              ElementsAre(Pair(0, "1/9"), Pair(1, "1/3"), Pair(2, "13/36"), Pair(3, "1/6"),
                          Pair(4, "1/36")));
}

TEST(MarkedDice, AreReusedByAWhatIf) {
  const Draft draft = oddments("skulls dice=3 roll=double,shield,skull as=it");
  EXPECT_EQ(lost(what_if(draft.history(), "it", "dice=2")), 2);
  EXPECT_EQ(lost(what_if(draft.history(), "it", "roll.skull=5")), 5);
  EXPECT_THAT(bounds("skulls dice=3 roll.skull=3", "dice=4"), Pair(3, 5));
}

TEST(ChoosingADie, IsAskedOnlyIfTheDiceDiffer) {
  EXPECT_EQ(lost("block dice=2 roll=skull,skull"), 2);
  const Draft draft = oddments("block dice=3 roll=double,shield,double");
  EXPECT_THAT(last(draft).resolution().prompt.value().choices, ElementsAre("shield", "double"));
  EXPECT_EQ(told("block dice=2 roll=double,shield roll-kept=shield"),
            "block: 2 dice, keeping shield");
  EXPECT_EQ(lost("block dice=2 roll.double=1"), 3);
}

TEST(Bags, AreDrawnWithoutReplacementUntilTheTurnEnds) {
  EXPECT_THAT(fractions("orders dice=2"),
              ElementsAre(Pair(0, "1/10"), Pair(1, "3/5"), Pair(2, "3/10")));
  EXPECT_EQ(odds("orders", "orders dice=2 roll.blue=2").outcomes.size(), 1);
  EXPECT_EQ(odds("orders", "orders dice=2 roll=blue,blue\nturn").outcomes.at(0).fraction, "3/5");
  EXPECT_EQ(lost("orders dice=2 source=server\norders dice=9 source=server"), 3);
  EXPECT_EQ(asked("orders dice=2 roll=red"), "Roll: draw 1 more from the order bag");
  EXPECT_EQ(told("orders dice=2 roll=red,blue"), "orders: draws red, blue");
}

TEST(Bags, KeepADrawThatWasNotThereAndAWhatIfSetsItAside) {
  const Draft third_blue = oddments("orders dice=2 roll=blue,blue\norders roll=blue");
  EXPECT_EQ(last(third_blue).working().remarks.at(0).text, "The order bag has no more of blue");
  const Draft draft =
      oddments("orders dice=2 roll=blue,red as=it\norders roll=red\norders roll=blue");
  const History supposed = what_if(draft.history(), "it", "roll=blue,blue");
  EXPECT_EQ(lost(supposed), 1);
  EXPECT_EQ(supposed.load(supposed.newest()).resolved.standing, Standing::set_aside);
}

TEST(Amounts, AreReadInOneSpelling) {
  const auto tidied = [](const char* text) { return to_string(rules::read_amount(text)); };
  EXPECT_EQ(tidied("1D3 + 1"), "d3+1");
  EXPECT_EQ(tidied("2d6-1"), "2d6-1");
  EXPECT_EQ(to_string(rules::read_amount("d6+1").times(3)), "3d6+3");
  for (const char* bad : {"d", "2d", "d1", "0d6", "1001d6", "d6+", "d6+d3", "d6+-1", "dice"}) {
    EXPECT_THROW(rules::read_amount(bad), rules::Error) << bad;
  }
}

TEST(Damage, IsAskedForAllAtOnceAndItsExcessIsLost) {
  EXPECT_EQ(asked("maul dice=4"), "Damage: roll 4 d3");
  EXPECT_EQ(lost("maul dice=4 damage-roll=2,3,2,3"), 2);
  EXPECT_EQ(asked("maul dice=2 ward-need=5 damage-roll=3,3"),
            "Wards: roll 6 d6, needing 5 or more");
  EXPECT_EQ(lost("maul dice=2 ward-need=5 damage-roll=3,3 ward=1,1,1,5,1,1"), 1);
  EXPECT_EQ(lost("maul dice=3 damage-roll.total=6"), 1);
}

TEST(Damage, HasTheSameOddsOneHitAtATimeAsAllAtOnce) {
  // Only 1 and 1 fell nobody, and only 3 and 3 fell two.
  EXPECT_THAT(fractions("maul dice=2"),
              ElementsAre(Pair(0, "1/9"), Pair(1, "7/9"), Pair(2, "1/9")));
  EXPECT_THAT(fractions("maul dice=2 damage-roll=3"), ElementsAre(Pair(1, "2/3"), Pair(2, "1/3")));
  EXPECT_THAT(fractions("maul dice=2 damage-roll.total=6"), ElementsAre(Pair(2, "1/1")));
  // Two 3s, and six wards failed: 1/9 * 1/64.
  EXPECT_THAT(fractions("maul dice=2 ward-need=4"), Contains(Pair(2, "1/576")));
}

TEST(Chains, AreFractionsWhenSmallAndTakeStatedDiceAsRolled) {
  EXPECT_THAT(fractions("thrice dice=2"),
              ElementsAre(Pair(0, "49/64"), Pair(1, "7/32"), Pair(2, "1/64")));
  EXPECT_THAT(fractions("thrice dice=9 roll.count=1"), ElementsAre(Pair(0, "3/4"), Pair(1, "1/4")));
}

TEST(Chains, OfAHundredDiceAreBinomialToNinePlaces) {
  const Prospects all = odds("thrice dice=100");
  EXPECT_TRUE(all.exact && all.rounded);
  const OddsChart& chart = all.charts.at(0);
  EXPECT_NEAR(chart.mean, 12.5, 1e-9);
  double chance = std::pow(7.0 / 8, 100);
  double at_least = 1;
  for (int hits = 0; hits < 40; ++hits) {
    EXPECT_NEAR(chart.bars.at(hits).p, chance, 1e-10) << hits;
    EXPECT_NEAR(chart.bars.at(hits).at_least, at_least, 1e-10) << hits;
    at_least -= chance;
    chance *= (100.0 - hits) / (hits + 1) / 7;
  }
}

TEST(Chains, SayWhatTheyWouldWaitForAndAreSampledIfTheyHaveNoEnd) {
  const Prospects waiting = odds("duel roll=2 second=1");
  ASSERT_EQ(waiting.outcomes.size(), 2);
  EXPECT_EQ(waiting.outcomes[1].fraction, "1/6");
  EXPECT_EQ(waiting.outcomes[1].prompt.value().field, "cost");
  EXPECT_NEAR(odds("duel third=1").outcomes.at(0).p, 0.5, 0.03);
}

const char* const kEverything = R"(shoot dice=4 again=1 roll=1,6,4,2 roll-again=6
shoot dice=4 roll.count=3 roll.criticals=1 roll.of=5 roll.on=4,5,6 roll.again=1 roll.critical-on=6
add dice=3 keep=2 roll.total=5 roll.of=2 roll.keep=-1
odd dice=2 roll.total=-1
skulls dice=2 roll=skull,shield,double
skulls dice=3 again=1 source=server
skulls dice=3 roll.skull=2
block dice=2 roll=skull,shield roll-kept=skull
orders dice=3 source=server
orders
)";

TEST(EveryMechanism, IsStoredAndWrittenAsItWasEntered) {
  const Draft draft = oddments(kEverything);
  for (const Event& event : draft.events()) {
    const journal::Entry entry = club::encode(event, "");
    EXPECT_EQ(club::decode({.audience = entry.audience, .payload = entry.payload}).event.body,
              event.body);
  }
  const History& history = draft.history();
  for (ActionId id{1}; id <= history.newest(); id = id.next()) {
    const rules::Action& action = history.load(id).action;
    const rules::Entry entry = entry_of(history.system(), action);
    EXPECT_EQ(read_action(history.system(), entry), action) << to_string(entry);
  }
}

TEST(EveryMechanism, CountsInLuckAgainstItsOwnOdds) {
  // 9 * 7/9 hits, and 6 * 5/6 skulls.
  const Luck luck = luck_of(
      oddments("volley dice=9 need=3 again=1 roll.count=9\nskulls dice=6 roll.skull=1").history());
  EXPECT_EQ(luck.weighed.exact, 2);
  EXPECT_NEAR(luck.sides.at(0).taken.expected, 12, 1e-9);
}

TEST(EveryMechanism, CountsRightlyInTheFairnessOfDice) {
  DiceTally tally;
  tally.add_game(oddments(R"(volley dice=36 need=3 again=1 roll.count=28 roll.by=Ann
volley dice=2 again=1 roll=1,2 roll-again=6 roll.by=Bo roll-again.by=Bo
add again=1 roll.total=6 roll.by=Bo
skulls dice=3 roll=skull,double,skull roll.by=Cy
orders roll=red roll.by=Cy)")
                     .history());
  const std::vector<DiceTest> tests = tally.judge().tests;
  ASSERT_EQ(tests.size(), 3);
  EXPECT_NEAR(tests[0].expected_high, 28, 1e-9);
  EXPECT_THAT(tests[1].faces, ElementsAre(1, 1, 0, 0, 0, 1));
  EXPECT_THAT(tests[2].faces, ElementsAre(0, 2, 1));
}

TEST(LinkedHitsAndWounds, CuttingSevenHitsToThreeCannotStillKillFive) {
  const History played = read_battle(R"(game system=free-play
side id=red
side id=blue
unit id=a side=red figures=10
unit id=b side=blue figures=10
turn
attack unit=a target=b dice=10 need=3 wound-need=4 hit.count=7 wound.count=5 as=counts
attack unit=b target=a dice=7 need=3 wound-need=4 hit=3,3,3,3,3,3,3 wound=4,1,5,6,2,4,4 as=faces)");
  const Comparison counts = judged(played, "counts", "hit.count=3");
  EXPECT_TRUE(counts.mattered);
  EXPECT_EQ(counts.bounds.at(0).figures, (rules::Bounds{7, 9}));
  EXPECT_EQ(standing_of(what_if(played, "faces", "hit.count=3").battle(), "a"), "8 good");
}

}  // namespace
}  // namespace adjutant::replay
