// Melees with several units on a side. Every chart cell entered here is made up.
#include <gmock/gmock.h>

#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

Played brigades() {
  return Played(R"(
    game system=fife-and-drum
    side id=british
    side id=american
    unit id=23rd side=british type=regulars figures=10
    unit id=71st side=british type=regulars figures=6
    unit id=horse side=british type=cavalry figures=7
    unit id=del side=american type=continentals figures=12
    unit id=2md side=american type=continentals figures=8
    chart name=melee row=regulars column=C value=5
    chart name=melee row=cavalry column=C value=7
    chart name=melee row=continentals column=C value=4
    turn)");
}

// The attackers lose one figure each, and the defenders one.
Played two_on_one(const std::string& before = "") {
  return brigades().then(before).then(
      "melee unit=23rd with=71st target=del attacker-hit=5,6,6,6 defender-hit=4,4,5 losses-23rd=1");
}

std::string test(const std::string& unit, const std::string& result = "good") {
  return "morale unit=" + unit + " outcome.status=" + result + "\n";
}

TEST(SeveralUnits, ASideRollsOneDieForEveryFourOfAllItsFigures) {  // FD-15
  const Played fought = two_on_one();
  EXPECT_EQ(fought.value("attacker-dice"), "4");
  EXPECT_EQ(fought.value("defender-dice"), "3");
  EXPECT_THAT(fought.warnings(), IsEmpty());
  EXPECT_EQ(fought.unit("23rd").figures, 9);
  EXPECT_EQ(fought.unit("71st").figures, 5);
  EXPECT_EQ(fought.unit("del").figures, 11);
}

TEST(SeveralUnits, EachTroopTypeRollsForItsOwnNumber) {  // FD-15, FD-16
  // 17 figures have four dice. The cavalry's three odd figures outnumber the infantry's two.
  const Played fought = brigades().then(
      "melee unit=23rd with=horse target=del attacker-hit=5,7 attacker-hit-horse=7,7 "
      "defender-hit.count=0");
  EXPECT_EQ(fought.value("attacker-dice"), "2");
  EXPECT_EQ(fought.value("attacker-dice-horse"), "2");
  EXPECT_EQ(fought.unit("del").figures, 9);
}

TEST(SeveralUnits, TheOwnerIsAskedToShareOutTheLosses) {  // FD-15
  const std::string fight = "melee unit=del target=23rd against=71st outcome.attacker-losses=0 ";
  const Played asked = brigades().then(fight + "outcome.defender-losses=8");
  EXPECT_EQ(asked.waiting(), "losses-23rd");
  EXPECT_EQ(asked.last().prompt->text,
            "With eight casualties to share out, how many do 23rd take?");
  EXPECT_THAT(asked.last().prompt->choices, ElementsAre("2", "3", "4", "5", "6", "7", "8"));
  EXPECT_EQ(brigades().then(fight + "outcome.defender-losses=8 losses-71st=5").unit("23rd").figures,
            7);
  EXPECT_EQ(brigades().then(fight + "outcome.defender-losses=0").waiting(), "");
  EXPECT_EQ(brigades().then(fight + "outcome.defender-losses=20").unit("71st").status, "destroyed");

  const Played too_many = brigades().then(fight + "outcome.defender-losses=2 losses-23rd=3");
  EXPECT_THAT(too_many.warnings(), ElementsAre("FD-15"));
  EXPECT_EQ(too_many.unit("23rd").figures, 8);
}

TEST(SeveralUnits, NoUnitIsOnBothSides) {  // FD-15
  EXPECT_THAT(brigades().refusal("melee unit=23rd with=del target=del"), HasSubstr("fight itself"));
}

TEST(SeveralUnits, EveryUnitOfARepulsedSideRetires) {  // FD-15, FD-17, FD-18
  const Played one_tested = two_on_one().then(test("23rd"));
  EXPECT_EQ(one_tested.battle().owes(UnitId{"del"}, "morale", "melee"), nullptr);
  const Played decided = one_tested.then(test("71st") + test("del"));
  EXPECT_THAT(decided.remarks(), HasSubstr("23rd stay facing the enemy and retire 16 inches"));
  EXPECT_THAT(decided.remarks(), HasSubstr("71st stay facing the enemy and retire 16 inches"));
  EXPECT_THAT(decided.warnings(), IsEmpty());
  EXPECT_THAT(decided.owed(), IsEmpty());
}

TEST(SeveralUnits, InfantryAndCavalryRetireTheirOwnDistances) {  // FD-19
  const Played decided = brigades().then(
      "melee unit=23rd with=horse target=del outcome.attacker-losses=0 "
      "outcome.defender-losses=0\n" +
      test("23rd") + test("horse") + test("del"));
  EXPECT_EQ(decided.value("retire"), "16");
  EXPECT_EQ(decided.value("retire-horse"), "24");
}

TEST(SeveralUnits, ASideFightsOnWhileOneOfItsUnitsStands) {  // FD-17
  const Played one_failed = two_on_one().then(test("23rd", "shaken"));
  EXPECT_THAT(one_failed.remarks(), HasSubstr("23rd lose the melee"));
  EXPECT_THAT(one_failed.then(test("71st") + test("del", "shaken")).remarks(),
              HasSubstr("del lose the melee"));
  EXPECT_THAT(one_failed.then(test("71st", "shaken")).owed(), ElementsAre("del morale casualties"));
  EXPECT_THAT(one_failed.then(test("71st") + test("del")).remarks(), Not(HasSubstr("23rd")));

  const Played all_go =
      two_on_one("option side-beaten=any-unit-fails").then(test("23rd", "shaken"));
  EXPECT_THAT(all_go.remarks(), HasSubstr("71st lose the melee"));
  EXPECT_THAT(all_go.owed(),
              UnorderedElementsAre("del morale casualties", "71st morale casualties"));
}

TEST(SeveralUnits, AUnitThatIsLetOffItsTestDoesNotHoldUpTheRest) {  // FD-17
  EXPECT_THAT(two_on_one().then("waive unit=23rd\n" + test("71st")).owed(),
              ElementsAre("del morale casualties", "del morale melee"));
}

TEST(SeveralUnits, PairsLoggedOneByOneAreOneMelee) {  // FD-15
  const Played first = brigades().then(R"(
    charge unit=23rd target=del
    charge unit=71st target=del
    melee unit=23rd target=del attacker-hit=6,6 defender-hit=1,1,9)");
  EXPECT_THAT(first.remarks(), HasSubstr("71st have yet to strike"));

  // The side's 16 figures have four dice, and two have been rolled. The defenders' are spent.
  const Played second = first.then("melee unit=71st target=del attacker-hit=1,6");
  EXPECT_THAT(second.remarks(), HasSubstr("one melee: 23rd and 71st against del"));
  EXPECT_THAT(second.warnings(), IsEmpty());
  EXPECT_EQ(second.unit("del").figures, 11);
  const Played decided = second.then(test("71st") + test("23rd") + test("del"));
  EXPECT_THAT(decided.remarks(), HasSubstr("23rd are repulsed"));
  EXPECT_THAT(decided.remarks(), HasSubstr("71st are repulsed"));

  const Played rolled_twice =
      first.then("melee unit=71st target=del attacker-hit=6,6 defender-hit=1");
  EXPECT_THAT(rolled_twice.warnings(), ElementsAre("FD-15"));
  EXPECT_EQ(rolled_twice.unit("71st").figures, 6);
}

TEST(SeveralUnits, ALaterPairCanChangeWhoTestsFirstButNotWhoAttacks) {  // FD-15, FD-17
  const Played joined = brigades().then(R"(
    melee unit=23rd target=del attacker-hit=6,6 defender-hit=1,9,9
    melee unit=del target=71st defender-hit=1,1)");
  EXPECT_THAT(joined.owed(), UnorderedElementsAre("23rd morale casualties", "del morale casualties",
                                                  "del morale melee"));
  EXPECT_THAT(joined.then(test("del") + test("23rd") + test("71st")).remarks(),
              HasSubstr("23rd are repulsed"));
}

TEST(SeveralUnits, AUnitWipedOutInTheFirstPairStillCounts) {  // FD-15, FD-17
  const Played joined = brigades().then(R"(
    melee unit=71st target=del outcome.attacker-losses=6 outcome.defender-losses=0
    melee unit=23rd target=del attacker-hit=1,1,9)");
  EXPECT_THAT(joined.owed(), UnorderedElementsAre("del morale casualties", "23rd morale melee"));
}

TEST(SeveralUnits, AUnitWipedOutInTheFirstPairMayBeNamedInTheSecond) {  // FD-15
  const Played first = brigades().then(
      "melee unit=23rd target=2md outcome.attacker-losses=0 outcome.defender-losses=8");
  const std::string second = "melee unit=71st target=2md attacker-hit=1,1";
  EXPECT_THAT(first.then(second).warnings(), IsEmpty());
  EXPECT_TRUE(first.then("turn\n" + second).barred());
}

TEST(SeveralUnits, ASecondRoundInATurnIsKeptWithAWarning) {  // FD-15
  const std::string round = "melee unit=23rd target=del attacker-hit=1,6 defender-hit.count=0\n";
  EXPECT_THAT(brigades().then(round + round).warnings(), ElementsAre("FD-15", "FD-15"));
  EXPECT_EQ(brigades().then(round + round).unit("del").figures, 10);
  EXPECT_THAT(brigades().then(round + "turn\n" + round).warnings(), IsEmpty());
  const Played decided = brigades().then(round + test("del") + test("23rd"));
  EXPECT_THAT(decided.then("melee unit=71st target=del attacker-hit=6 defender-hit=9,9").warnings(),
              ElementsAre("FD-15"));
}

TEST(SeveralUnits, ADetachmentOrAMergerStaysInTheMelee) {  // FD-15
  const Played split = two_on_one().then("split unit=23rd id=wing figures=4\n" + test("23rd") +
                                         test("71st") + test("wing") + test("del"));
  EXPECT_THAT(split.remarks(), HasSubstr("wing are repulsed"));
  EXPECT_THAT(split.warnings(), IsEmpty());
  const Played merged =
      two_on_one().then("merge unit=del into=2md\n" + test("23rd") + test("71st"));
  EXPECT_THAT(merged.then(test("2md")).remarks(), HasSubstr("23rd are repulsed"));
}

}  // namespace
}  // namespace adjutant::rules
