// What a unit is offered, and the facts that are not asked for twice.
#include "rules/offers.h"

#include "rules/colonial_wars/frontier.h"

namespace adjutant::rules {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

Offer offer_of(const Played& played, const std::string& verb, const std::string& unit,
               const std::string& target = "") {
  const Battle& battle = played.battle();
  for (const OfferedAction& action :
       offers_for(played.system(), battle, battle[UnitId{unit}], battle.find(UnitId{target}))) {
    if (action.type->name == verb) return action.offer;
  }
  return {Fit::never};
}

TEST(Offers, AUnitIsOfferedOnlyWhatItCanDo) {
  EXPECT_THAT(play("").offered("rangers"),
              ElementsAre("fire", "move", "charge", "melee", "morale"));
  EXPECT_THAT(play("").offered("wagon"), Not(Contains("fire")));
  EXPECT_THAT(play("fire unit=rangers target=party outcome.losses=0").offered("rangers"),
              ElementsAre("melee", "morale"));
}

TEST(Offers, AGunIsOfferedWhatItsLimberAllows) {  // CW-15
  EXPECT_THAT(play("adjust unit=gun limbered=yes").offered("gun"),
              ElementsAre("unlimber", "move", "charge", "melee", "morale"));
  EXPECT_THAT(play("adjust unit=gun limbered=no").offered("gun"),
              ElementsAre("fire", "limber", "melee", "morale"));
}

TEST(Offers, WhatPutsAUnitRightComesFirst) {
  EXPECT_EQ(play("adjust unit=party status=retreating").offered("party").front(), "rally");
  EXPECT_EQ(play("adjust unit=line status=disordered").offered("line").front(), "reform");
  EXPECT_EQ(play("move unit=gun move=1 event=5\nturn").offered("gun").front(), "mend");
  EXPECT_EQ(play("fire unit=line target=party outcome.losses=1").offered("party").front(),
            "morale");
}

TEST(Offers, AUnitAndThenATargetMeansWhatThePhaseIsFor) {
  for (const auto& [phase, verb] :
       {std::pair{"move", "charge"}, {"fire", "fire"}, {"melee", "melee"}}) {
    EXPECT_EQ(play(std::string("phase name=") + phase).offered("rangers", "party").front(), verb);
  }
  const Played locked = play(
      "melee unit=rangers target=party outcome.attacker-losses=0 outcome.defender-losses=0\nturn");
  EXPECT_EQ(locked.offered("rangers", "party").front(), "melee");
}

TEST(Offers, OnlyTheFieldsThatApplyAreAsked) {  // CW-17
  EXPECT_THAT(offer_of(play(""), "fire", "line", "party").omit,
              IsSupersetOf({"aimed", "marksmen", "falls"}));
  EXPECT_THAT(offer_of(play(""), "fire", "rangers", "mixed").omit,
              ElementsAre("short-handed", "removed"));
}

TEST(KnownFacts, ATargetsCoverHoldsForTheTurnOrUntilItMoves) {  // CW-16
  const Played first = play("fire unit=line target=party terrain=rugged outcome.losses=0");
  const std::string second = "fire unit=rangers target=party range=10 target-moved=yes";
  EXPECT_EQ(first.then(second).value("need"), "9");
  EXPECT_EQ(offer_of(first, "fire", "rangers", "party").known.at("terrain"), Value("rugged"));
  EXPECT_EQ(first.then(second + " terrain=normal").value("need"), "7");
  EXPECT_EQ(first.then("move unit=party move=3\n" + second).value("need"), "7");
  EXPECT_EQ(first.then("turn\n" + second).value("need"), "7");
}

TEST(KnownFacts, AUnitThatIsSaidToHaveMovedHasOneShot) {  // CW-14
  const Played first = play("fire unit=line target=party target-moved=yes outcome.losses=0");
  EXPECT_EQ(first.then("fire unit=party target=line range=4").value("dice"), "20");
}

TEST(KnownFacts, AFortCountsInTheMoraleCheckWithoutBeingAskedAgain) {  // CW-25
  // 4 for regulars, less 2 for two tenths lost and 2 for the fort.
  const Played shot_at = play("fire unit=party target=line terrain=fort outcome.losses=2");
  EXPECT_EQ(shot_at.then("morale unit=line").value("need"), "0");
  EXPECT_EQ(offer_of(shot_at, "morale", "line").known.at("defending"), Value("structure"));
  EXPECT_EQ(shot_at.then("morale unit=line defending=nothing").value("need"), "2");
}

TEST(KnownFacts, BeingSurroundedBringsItsModifier) {  // CW-25
  EXPECT_EQ(play("morale unit=party cause=surrounded").value("need"), "7");
  EXPECT_EQ(play("morale unit=line cause=surrounded").value("need"), "2");
  EXPECT_EQ(play("morale unit=party cause=surrounded test=9\nmorale unit=party cause=closing")
                .value("need"),
            "3");
}

TEST(KnownFacts, AUnitThatClosesOnTwiceItsNumberIsOutnumbered) {  // CW-25
  const std::string charge = "charge unit=line target=party distance=3 move=3\nmorale unit=line";
  EXPECT_EQ(play(charge).value("need"), "5");
  EXPECT_EQ(play(charge + " outnumbered=no").value("need"), "4");
  EXPECT_EQ(play("adjust unit=party losses=1\n" + charge).value("need"), "4");
  EXPECT_EQ(play("morale unit=line cause=closing against=party").value("need"), "5");
}

TEST(Words, LossesFromAMixedUnitAreSpeltOut) {  // CW-1
  EXPECT_THAT(play("fire unit=line target=mixed outcome.losses=3").remarks(),
              HasSubstr("mixed lose one d10 figure and two d6 figures"));
}

}  // namespace
}  // namespace adjutant::rules
