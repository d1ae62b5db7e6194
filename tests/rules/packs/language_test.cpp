// What a pack can say. The expected results are worked by hand from the reference.
#include <gmock/gmock.h>

#include "rules/packs/check.h"
#include "rules/packs/pack.h"
#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Language : public testing::Test {
 protected:
  // A battle of `a` against `b`, under a pack with this body.
  Played under(const std::string& body) {
    packs_.push_back(read_pack("format = 1\nname = \"trial\"\n" + body));
    return Played(*packs_.back(),
                  "side id=red\nside id=blue\nunit id=a side=red figures=7\nunit id=b side=blue "
                  "figures=10\nturn");
  }

  // The same, with one action, `act`, that has these steps.
  Played acting(const std::string& steps, const std::string& before = "",
                const std::string& settings = "") {
    return under(before + "\n[actions.act]\ntarget = \"enemy\"\n" + settings + "\nsteps = [" +
                 steps + "]");
  }

  std::string value_of(const std::string& formula, const std::string& before = "") {
    return acting("{ value = \"x\", is = \"" + formula + "\" }", before).then(kAct).value("x");
  }

  static inline const std::string kAct = "act unit=a target=b ";

 private:
  std::vector<SystemPtr> packs_;
};

TEST_F(Language, ArithmeticIsWholeTotalAndBounded) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"2 + 3 * 4", "14"},
      {"(2 + 3) * 4", "20"},
      {"10 - 3 - 2", "5"},
      {"10-3", "7"},
      {"unit.figures / 2", "3"},
      {"-unit.figures / 2", "-4"},
      {"round-up(unit.figures / 2)", "4"},
      {"5 / unit.casualties", "0"},
      {"1000000 * 1000000", "1000000"},
      {"-1000000 * 1000000 - 1", "-1000000"},
      {"min(4, 2, 9) + max(1, 5) + abs(3 - 10)", "14"},
      {"if 1 > 2 then 5 else if 2 >= 2 then 6 else 7", "6"},
      {"not 1 = 2 and 3 <= 3", "yes"},
      {"1 = 1 or 1 = 2 and 1 = 2", "yes"},
      {"unit.status is not good", "no"},
      {"unit.figures in (6, 7)", "yes"},
      {"if turn = 1 then withdrawn else 'lost'", "withdrawn"},
      {"unit.side != target.side", "yes"},
      {"target.side.units + turn", "2"},
  };
  for (const auto& [formula, wanted] : cases) EXPECT_EQ(value_of(formula), wanted) << formula;
}

TEST_F(Language, AGapInAProfileIsWarnedOfUnlessThePackAllowsForIt) {
  const std::string profile = "[profile]\nskill = {}";
  EXPECT_EQ(value_of("unit.skill + 1 otherwise 9", profile), "9");
  EXPECT_EQ(value_of("given(unit.skill)", profile), "no");
  const Played played =
      acting(R"({ value = "x", is = "unit.skill + unit.skill" })", profile).then(kAct);
  EXPECT_EQ(played.value("x"), "0");
  EXPECT_EQ(played.warnings().size(), 1);
  EXPECT_THAT(played.remarks(), HasSubstr("nothing is entered for skill"));
}

TEST_F(Language, NamesMayBeInAnyScript) {
  EXPECT_EQ(value_of("unit.qualité * 2", "[profile]\n\"qualité\" = 4"), "8");
}

TEST_F(Language, ModifiersShowWithTheirReasonsAndTheUmpireOverrulesTheSum) {
  const Played start =
      acting(R"({ roll = "hit", dice = 2, need = "4+", reason = "muskets", modifiers = [
      { add = 1, when = "cover" }, { add = -2, when = "no", reason = "never" }] },
      { lose = "hit", who = "target" })",
             "", R"(facts = { cover = { label = "In cover", default = false } })");
  const Played shot = start.then(kAct + "cover=yes hit=4,5");
  EXPECT_THAT(shot.last().working.calculations.back().terms,
              ElementsAre(Term{4, "muskets"}, Term{1, "in cover"}));
  EXPECT_EQ(shot.unit("b").figures, 9);
  EXPECT_EQ(
      start.then(kAct + "cover=yes rule.hit-need=2 rule.hit-dice=3 hit=2,4,5").unit("b").figures,
      7);
}

TEST_F(Language, LowRollsHaveTheirCriticalsAndFumblesAtTheOtherEnds) {
  const Played played =
      acting(R"({ roll = "hit", dice = 4, die = "d10", at-most = 10, critical = 2, fumble = 10 },
      { value = "x", is = "100 * hit + 10 * hit.criticals + hit.fumbles" })")
          .then(kAct + "hit=1,2,9,10");
  EXPECT_EQ(played.value("x"), "321");
}

TEST_F(Language, ATopFaceCanEarnAnotherDie) {
  const Played start = acting(
      R"({ roll = "hit", dice = 2, need = 5, extra = "every-time" }, { lose = "hit", who = "target" })");
  EXPECT_EQ(start.then(kAct + "hit=6,1,6,5").unit("b").figures, 7);
}

TEST_F(Language, ATotalKeepsItsBestOrWorstDiceAndRollsOnesAgain) {
  EXPECT_EQ(acting(R"({ total = "x", dice = "3d6+1", keep-highest = 2 })")
                .then(kAct + "x=2,6,4")
                .value("x"),
            "11");
  EXPECT_EQ(acting(R"({ total = "x", dice = 3, die = "d8", keep-lowest = 1 })")
                .then(kAct + "x=8,3,4")
                .value("x"),
            "3");
  EXPECT_EQ(acting(R"({ total = "x", dice = "2d6", reroll = "ones" })")
                .then(kAct + "x=1,3 x-again=5")
                .value("x"),
            "8");
}

TEST_F(Language, AUnitMayHaveItsOwnSizeOfDie) {
  const Played start = acting(
      R"({ roll = "hit", die = "unit.quality", need = 7 }, { lose = "hit", who = "target" })",
      "[profile]\nquality = \"d8\"");
  EXPECT_EQ(start.then(kAct + "hit=8").unit("b").figures, 9);
  EXPECT_EQ(start.then("adjust unit=a quality=d12\n" + kAct + "hit=12").unit("b").figures, 9);
}

TEST_F(Language, ADieMayHaveItsOwnNumbers) {
  const std::string die = "[dice.average]\nfaces = [2, 3, 3, 4, 4, 5]";
  EXPECT_EQ(
      acting(R"({ total = "x", dice = 2, die = "average" })", die).then(kAct + "x=5,3").value("x"),
      "8");
  EXPECT_EQ(
      acting(
          R"({ roll = "hit", dice = 3, die = "average", need = 4 }, { lose = "hit", who = "target" })",
          die)
          .then(kAct + "hit=2,4,5")
          .unit("b")
          .figures,
      8);
}

TEST_F(Language, ADeckIsShuffledWhenItRunsOut) {
  const Played start =
      acting(R"({ draw = "card", from = "deck", count = 2 }, { lose = "card", who = "target" })",
             "[bags.deck]\nholds = { 1 = 2, 3 = 1, 4 = 1 }");
  const Played half = start.then(kAct + "card=1,3");
  EXPECT_EQ(half.unit("b").figures, 6);
  EXPECT_TRUE(half.then(kAct + "card=3,4").barred());
  const Played again = half.then(kAct + "card=1,4").then(kAct + "card=3,1");
  EXPECT_THAT(again.remarks(), HasSubstr("Everything goes back into the deck"));
  EXPECT_TRUE(again.then("reinforce unit=b figures=9\n" + kAct + "card=3,4").barred());
}

TEST_F(Language, ChartsAreReadByBandsAndTheirGapsAreAskedOfTheClub) {
  const std::string chart =
      "[charts.fire]\ncolumns = [\"near\", \"far\"]\nrows = { 1-4 = [1, 0], 5-7 = [3, \"?\"], "
      "\"8+\" = [5, 2] }";
  EXPECT_EQ(value_of("fire(unit.figures, near)", chart), "3");
  EXPECT_EQ(value_of("fire(0, near) + 10 * fire(99, far)", chart), "21");
  EXPECT_EQ(value_of("fire(5, far) otherwise 8", chart), "8");
  const Played start = acting(R"x({ value = "x", is = "fire(5, far)" })x", chart);
  EXPECT_EQ(start.then(kAct).waiting(), "chart.fire.5-7.far");
  EXPECT_EQ(start.then("chart name=fire row=5-7 column=far value=4\n" + kAct).value("x"), "4");
  EXPECT_EQ(start.then(kAct + "rule.x=6").waiting(), "");
}

TEST_F(Language, AHouseRuleChangesAFormula) {
  const Played start = acting(R"({ value = "x", is = "option.bonus" })", "[options]\nbonus = 1");
  EXPECT_EQ(start.then(kAct).value("x"), "1");
  EXPECT_EQ(start.then("option bonus=3\n" + kAct).value("x"), "3");
}

TEST_F(Language, ChangesToOneCounterAddUpWithinItsRange) {
  const Played played = acting(R"({ add = 2, to = "target.pins" }, { add = 2, to = "target.pins" },
      { add = -5, to = "unit.side.luck" }, { add = 2, to = "unit.side.score" })",
                               "[counters]\npins = { max = 3 }\n[side-counters]\nluck = 2");
  EXPECT_EQ(played.battle()[SideId{"red"}].counter("luck"), 2);
  const Played acted = played.then(kAct);
  EXPECT_EQ(acted.unit("b").counter("pins"), 3);
  EXPECT_EQ(acted.battle()[SideId{"red"}].counter("luck"), 0);
  EXPECT_EQ(acted.battle()[SideId{"red"}].score, 2);
  EXPECT_EQ(
      acted.then("score side=red counter=luck points=4").battle()[SideId{"red"}].counter("luck"),
      4);
}

TEST_F(Language, ATypeFillsInWhatAUnitsLineLeavesOut) {
  const Played played = under(R"(default-type = "foot"
      profile = { armour = 1, speed = 4 }
      counters = { ammo = 2 }
      types = { foot = {}, horse = { armour = 3, speed = 9, ammo = 5, points-each = 4 } })")
                            .then("unit id=c side=red type=horse figures=6 speed=8");
  EXPECT_EQ(played.unit("c").number("armour"), 3);
  EXPECT_EQ(played.unit("c").number("speed"), 8);
  EXPECT_EQ(played.unit("c").number("points"), 24);
  EXPECT_EQ(played.unit("c").counter("ammo"), 5);
  EXPECT_EQ(played.unit("a").counter("ammo"), 2);
}

TEST_F(Language, DamageCanCarryOverToTheNextFigure) {
  const auto left = [&](const std::string& excess) {
    return acting(R"({ damage = "harm", who = "target", hits = 2, each = 3, excess = ")" + excess +
                      R"(" }, { wound = "harm", who = "target" })",
                  "[profile]\nwounds = 2")
        .then(kAct)
        .unit("b")
        .figures;
  };
  EXPECT_EQ(left("lost"), 8);
  EXPECT_EQ(left("carried"), 7);
}

TEST_F(Language, AnActionMayNeedAnEarlierOneToHavePassedInThisTurn) {
  const Played start = acting("", R"([actions.test]
      passed = "x >= 4"
      steps = [{ total = "x", dice = "d6" }])",
                              R"(needs = "test")");
  EXPECT_THAT(start.offered("a"), ElementsAre("test"));
  EXPECT_TRUE(start.then("test unit=a x=3\n" + kAct).barred());
  EXPECT_FALSE(start.then("test unit=a x=4\n" + kAct).barred());
  EXPECT_TRUE(start.then("test unit=a x=4\ntest unit=a x=1\n" + kAct).barred());
  EXPECT_TRUE(start.then("test unit=a x=4\nturn\n" + kAct).barred());
}

TEST_F(Language, AnOwedTestIsOfferedAndThenSettled) {
  const Played start = acting(R"({ owe = "test", who = "target", cause = "a scare" })",
                              "[actions.test]\nonly-when-owed = true");
  EXPECT_TRUE(start.then("test unit=b").barred());
  EXPECT_THAT(start.then(kAct).owed(), ElementsAre("b test a scare"));
  EXPECT_THAT(start.then(kAct).offered("b"), ElementsAre("test", "act"));
  EXPECT_THAT(start.then(kAct + "\ntest unit=b").owed(), IsEmpty());
}

TEST_F(Language, EachPlayersTurnStartsThePhasesAndWhatUnitsHaveDoneAfresh) {
  const Played red = acting("", "player-turns = true\nphases = [\"move\", \"fight\"]",
                            "once = true\nown-turn = true")
                         .then("player side=red\nphase\nphase\n" + kAct);
  EXPECT_THAT(red.warnings(), IsEmpty());
  EXPECT_THAT(red.then(kAct).remarks(), HasSubstr("already done this"));
  const Played blue = red.then("player side=blue\nphase");
  EXPECT_EQ(blue.battle().phase, "move");
  EXPECT_EQ(blue.then(kAct).warnings().size(), 1);
  EXPECT_THAT(blue.then(kAct).remarks(), HasSubstr("the other side's turn"));
}

TEST_F(Language, ANewTurnSeesWhatUnitsDidInTheLast) {
  const Played start = acting("", R"(counters = { rest = 0 }
      new-turn = { units = [{ add = 1, to = "unit.rest", when = "not unit.did.act" }] })");
  const Played next = start.then(kAct + "\nturn");
  EXPECT_EQ(next.unit("a").counter("rest"), 0);
  EXPECT_EQ(next.unit("b").counter("rest"), 1);
}

TEST_F(Language, AGameStartsWithThePacksVictoryTerms) {
  EXPECT_EQ(under("victory = \"break\"\nbreak = 40").battle().terms,
            (Terms{Terms::By::breaking, 40}));
  EXPECT_EQ(under("").battle().terms, std::nullopt);
}

TEST_F(Language, RemarksNameUnitsAndValues) {
  const Played start = acting(R"({ refuse = "Too far", when = "range > 12" },
      { note = "{target} fall back {range * 2} inches from {unit}" })",
                              "", R"(facts = { range = { kind = "distance" } })");
  EXPECT_THAT(start.then(kAct + "range=2.5").remarks(), HasSubstr("b fall back 6 inches from a"));
  EXPECT_THAT(start.refusal(kAct + "range=12.1"), HasSubstr("Too far"));
  EXPECT_THAT(start.refusal("act unit=a target=a range=1"), HasSubstr("its own enemy"));
}

TEST(PackExamples, AFailureSaysWhatWasFoundAndWhere) {
  const PackCheck check = check_pack(R"(format = 1
name = "trial"
actions.act.steps = [{ roll = "hit", need = 5 }, { lose = "hit", who = "unit" }]
[[examples]]
battle = "side id=red\nunit id=1st side=red figures=4\nact unit=1st hit=5"
expect = ["1st.status = good",
          "1st.figures = 4"]
[[examples]]
battle = "side id=red\nunit id=a side=red figures=4\nact unit=a"
[[examples]]
battle = "side id=red\nunit id=a side=red figures=4"
odds = "act unit=a"
chances = { "a.figures = 3" = "33.3%", "a.figures = 4" = "66%" }
[[examples]]
battle = "side id=red"
warns = "anything")");
  EXPECT_FALSE(check.passed());
  ASSERT_EQ(check.examples.size(), 4);
  EXPECT_EQ(check.examples[0].line, 7);
  EXPECT_EQ(check.examples[0].message, "expected 1st.figures = 4, but it is 3");
  EXPECT_THAT(check.examples[1].message, HasSubstr("in line 3 of its battle: it waits for hit="));
  EXPECT_EQ(check.examples[2].message,
            "expected a.figures = 4 with a chance of 66%, but it is 66.67%");
  EXPECT_THAT(check.examples[3].message, HasSubstr("no warning"));
}

}  // namespace
}  // namespace adjutant::rules
