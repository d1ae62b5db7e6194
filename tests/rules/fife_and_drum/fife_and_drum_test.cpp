#include <gmock/gmock.h>

#include "rules/offers.h"
#include "rules/support/played.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The melee cells and the regulars' morale cells are made up.
Played field() {
  return Played(R"(
    game system=fife-and-drum
    side id=british name=British
    side id=american name=American
    unit id=33rd side=british type=regulars figures=16
    unit id=guns side=british type=medium-artillery figures=3 pounds=6
    unit id=legion side=british type=cavalry figures=8
    unit id=1md side=american type=continentals figures=24
    unit id=rifles side=american type=riflemen figures=5
    chart name=melee row=regulars column=C value=5
    chart name=melee row=continentals column=C value=4
    chart name=morale row=regulars column=A value=9
    turn)");
}

Played after_losing(int figures) {
  return field().then("fire unit=33rd target=1md outcome.losses=" + std::to_string(figures));
}

Played after_melee(int attacker_losses, int defender_losses, const std::string& option = "") {
  return field().then(option).then(
      "melee unit=33rd target=1md outcome.attacker-losses=" + std::to_string(attacker_losses) +
      " outcome.defender-losses=" + std::to_string(defender_losses));
}

TEST(Troops, OnlyTheElevenTypesAreKnown) {  // FD-1
  EXPECT_THAT(field().refusal("unit id=x side=british type=milita figures=8"),
              HasSubstr("did you mean \"militia\""));
}

TEST(Charts, AMissingCellIsAskedForAndTheVolleyWaits) {  // FD-3
  const Played volley = field().then("fire unit=1md target=33rd hit=1,1,1,1,1,1");
  EXPECT_EQ(volley.waiting(), "chart.fire.continentals.C");
  EXPECT_EQ(volley.unit("33rd").figures, 16);
}

TEST(Charts, AClubCanDisownTheCellThatIsOnlyAReading) {  // FD-3
  EXPECT_EQ(field().then("option example-fire-cell=unknown\nfire unit=33rd target=1md").waiting(),
            "chart.fire.regulars.C");
}

TEST(Sequence, PhasesFollowInOrder) {  // FD-4
  Played game = field();
  for (const char* phase :
       {"initiative", "rally", "movement", "fire", "melee", "morale", "reserve"}) {
    game = game.then("phase");
    EXPECT_EQ(game.battle().phase, phase);
  }
  EXPECT_THAT(game.refusal("phase"), HasSubstr("no more phases"));
  EXPECT_THAT(game.then("phase name=rally").warnings(), ElementsAre("FD-4"));
}

TEST(Sequence, AVolleyOutOfPhaseIsKeptWithAWarning) {  // FD-4
  const Played volley = field().then("phase name=rally\nfire unit=33rd target=1md hit=1,2,9,9");
  EXPECT_THAT(volley.warnings(), ElementsAre("FD-4"));
  EXPECT_EQ(volley.unit("1md").figures, 22);
}

TEST(Initiative, TiesAreRolledAgainAndTheWinnerChooses) {  // FD-5
  EXPECT_EQ(field().then("initiative roll-british=4 roll-american=4").waiting(), "roll-british");
  EXPECT_EQ(field().then("initiative roll-british=4,2 roll-american=4,0").waiting(), "choice");
  EXPECT_THAT(
      field().then("initiative roll-british=4,2 roll-american=4,0 choice=fire-first").remarks(),
      HasSubstr("American win, and fire first"));
}

TEST(Rally, ARoutedUnitTestsOnColumnC) {  // FD-6
  const Played routed = field().then("adjust unit=1md status=routed");
  EXPECT_EQ(routed.then("rally unit=1md").waiting(), "chart.morale.continentals.C");
  const Played charted = routed.then("chart name=morale row=continentals column=C value=4");
  EXPECT_EQ(charted.then("rally unit=1md test=4,4").unit("1md").status, "good");
  EXPECT_EQ(charted.then("rally unit=1md test=4,5").unit("1md").status, "shaken");
  EXPECT_EQ(charted.then("rally unit=1md test=5,5").unit("1md").status, "routed");
  EXPECT_EQ(
      charted.then("option rally-from-rout=shaken\nrally unit=1md test=4,4").unit("1md").status,
      "shaken");
}

TEST(Rally, AShakenUnitUsesItsCasualtyColumnAndCannotGetWorse) {  // FD-7
  const Played shaken = field().then("adjust unit=1md status=shaken losses=5");
  EXPECT_EQ(shaken.then("rally unit=1md test=5,5").unit("1md").status, "good");
  EXPECT_EQ(shaken.then("rally unit=1md test=6,6").unit("1md").status, "shaken");
  EXPECT_EQ(shaken.then("option failed-rally=routs\nrally unit=1md test=6,6").unit("1md").status,
            "routed");
  EXPECT_EQ(shaken.then("option shaken-rally-column=C\nrally unit=1md").waiting(),
            "chart.morale.continentals.C");
  EXPECT_TRUE(field().then("rally unit=1md").barred());
}

TEST(Rally, StandingStillThroughTheNextTurnCuresAShakenUnit) {  // FD-7
  const Played next_turn = field().then("adjust unit=1md status=shaken\nturn");
  EXPECT_EQ(next_turn.unit("1md").status, "shaken");
  EXPECT_EQ(next_turn.then("turn").unit("1md").status, "good");
  EXPECT_EQ(next_turn.then("move unit=1md\nturn").unit("1md").status, "shaken");
}

TEST(Movement, TypeAndFormationGiveTheRate) {  // FD-2
  EXPECT_THAT(field().then("move unit=33rd distance=10").warnings(), IsEmpty());
  EXPECT_THAT(field().then("move unit=1md distance=8.5").warnings(), ElementsAre("FD-2"));
  EXPECT_EQ(field().then("move unit=1md distance=8 formation=column").waiting(),
            "chart.move.continentals.column");
  EXPECT_EQ(field().then("move unit=1md formation=column").unit("1md").word("formation"), "column");
}

TEST(Movement, TheFirstMoverFinishesBeforeTheOtherBegins) {  // FD-8
  const Played rolled = field().then("initiative outcome.winner=british choice=move-first");
  EXPECT_THAT(rolled.then("move unit=33rd\nmove unit=1md").warnings(), IsEmpty());
  EXPECT_THAT(rolled.then("move unit=1md\ncharge unit=33rd target=1md").warnings(),
              ElementsAre("FD-8"));
}

TEST(Movement, AChargeOwesAMelee) {  // FD-8, FD-15
  const Played charged = field().then("charge unit=legion target=rifles");
  EXPECT_THAT(charged.owed(), ElementsAre("legion melee charge"));
}

TEST(Movement, AReserveMoveKeepsThirtyInchesAway) {  // FD-9
  EXPECT_THAT(field().then("reserve-move unit=33rd nearest=30 ends=30").warnings(), IsEmpty());
  EXPECT_THAT(field().then("reserve-move unit=33rd nearest=29.5").warnings(), ElementsAre("FD-9"));
  EXPECT_THAT(field().then("reserve-move unit=33rd nearest=35 ends=28").warnings(),
              ElementsAre("FD-9"));
}

TEST(Fire, AUnitThatIsHitTestsBeforeItReplies) {  // FD-10
  const std::string reply = "fire unit=1md target=33rd outcome.losses=0";
  EXPECT_THAT(after_losing(1).then(reply).warnings(), ElementsAre("FD-10"));
  EXPECT_THAT(after_losing(1).then("morale unit=1md test=1,1").then(reply).warnings(), IsEmpty());
}

TEST(Fire, AUnitThatLosesMoreFiguresTestsAgain) {  // FD-10
  const Played tested = after_losing(1).then("morale unit=1md test=1,1");
  const Played hit_again = tested.then("fire unit=guns target=1md outcome.losses=2");
  EXPECT_THAT(hit_again.owed(), ElementsAre("1md morale casualties"));
  EXPECT_THAT(hit_again.then("fire unit=1md target=33rd outcome.losses=0").warnings(),
              ElementsAre("FD-10"));
  EXPECT_THAT(tested.then("fire unit=guns target=1md outcome.losses=0").owed(), IsEmpty());
}

TEST(Sequence, AUnitMovesOnceAndFiresOnceATurn) {  // FD-10
  const std::string volley = "fire unit=33rd target=1md outcome.losses=1";
  const Played spent = field().then("move unit=33rd\n" + volley);
  EXPECT_THAT(spent.warnings(), IsEmpty());
  EXPECT_THAT(spent.then("move unit=33rd").warnings(), ElementsAre("FD-10"));
  EXPECT_THAT(spent.then("charge unit=33rd target=1md").warnings(), ElementsAre("FD-10"));
  EXPECT_THAT(spent.then(volley).warnings(), ElementsAre("FD-10"));
  EXPECT_EQ(spent.then(volley).unit("1md").figures, 22);
  EXPECT_THAT(spent.then("turn\n" + volley).warnings(), IsEmpty());
  EXPECT_THAT(spent.then("reserve-move unit=33rd").warnings(), IsEmpty());
  EXPECT_THAT(field().then("reserve-move unit=33rd\nmove unit=33rd").warnings(), IsEmpty());
}

TEST(Sequence, RegroupingGivesNoSecondMoveOrVolley) {  // FD-10
  const Played spent = field().then(R"(
    unit id=71st side=british type=regulars figures=8
    move unit=33rd
    fire unit=33rd target=1md outcome.losses=0)");
  for (const char* regroup : {"split unit=33rd id=71st-b figures=4\nmerge unit=71st-b into=71st",
                              "merge unit=33rd into=71st"}) {
    EXPECT_THAT(spent.then(regroup).then("move unit=71st").warnings(), ElementsAre("FD-10"));
    EXPECT_THAT(spent.then(regroup).then("fire unit=71st target=1md outcome.losses=0").warnings(),
                ElementsAre("FD-10"));
  }
}

TEST(Fire, TheClassOfSkirmishersOrASquareIsAskedForOnceATurn) {  // FD-11
  const std::string volley = "fire unit=33rd target=rifles ";
  EXPECT_EQ(field().then(volley).waiting(), "target-class");
  EXPECT_EQ(field().then(volley).last().prompt->text,
            "rifles are skirmishing. What class of target are they?");
  EXPECT_EQ(field().then(volley + "target-class=D").waiting(), "chart.fire.regulars.D");
  EXPECT_EQ(field().then("move unit=1md formation=square\nfire unit=33rd target=1md").waiting(),
            "target-class");
  EXPECT_EQ(field().then("option unstated-class=C\n" + volley).value("need"), "5");

  const std::string earlier = "fire unit=guns target=rifles outcome.losses=0 ";
  EXPECT_EQ(field().then(earlier + "class=E\n" + volley).waiting(), "chart.fire.regulars.E");
  EXPECT_EQ(field().then(earlier + "class=A\n" + volley).waiting(), "target-class");
  EXPECT_EQ(field().then(earlier + "class=E\nturn\n" + volley).waiting(), "target-class");
}

TEST(Fire, TheSideWithFirstFireShootsFirst) {  // FD-10
  const Played late = field().then(R"(
    initiative outcome.winner=british choice=move-first
    fire unit=33rd target=1md outcome.losses=0
    fire unit=1md target=33rd outcome.losses=0)");
  EXPECT_THAT(late.warnings(), ElementsAre("FD-10"));
}

TEST(Fire, TheTargetsClassPicksTheColumn) {  // FD-11
  EXPECT_EQ(field().then("fire unit=33rd target=1md class=a").waiting(), "chart.fire.regulars.A");
  EXPECT_EQ(field().then("move unit=1md formation=column\nfire unit=33rd target=1md").waiting(),
            "chart.fire.regulars.B");
}

TEST(Fire, FormedTroopsRollOneDieForEveryFullFourFigures) {  // FD-12
  const Played volley =
      field().then("adjust unit=33rd losses=1\nfire unit=33rd target=1md hit=5,6,1");
  EXPECT_EQ(volley.value("dice"), "3");
  EXPECT_EQ(volley.unit("1md").figures, 22);
}

TEST(Fire, SkirmishersRollADieEachNeedingTwo) {  // FD-13
  EXPECT_EQ(field().then("fire unit=rifles target=33rd hit=1,2,3,4,2").unit("33rd").figures, 13);
  const Played at_them = field().then("option skirmish-rule=target\nfire unit=33rd target=rifles");
  EXPECT_EQ(at_them.value("dice"), "16");
  EXPECT_EQ(at_them.value("need"), "2");
}

TEST(Fire, AGunDoublesItsDiceAtShortRange) {  // FD-14
  const std::string shot = "fire unit=guns target=1md rule.need=3 ";
  EXPECT_EQ(field().then(shot).waiting(), "range");
  EXPECT_EQ(field().then(shot + "range=long").value("dice"), "3");
  EXPECT_EQ(field().then(shot + "range=short").value("dice"), "6");
  EXPECT_EQ(field().then(shot + "distance=10").value("dice"), "6");
  EXPECT_EQ(field().then(shot + "distance=10.5").value("dice"), "3");
  EXPECT_THAT(field().then(shot + "distance=37").warnings(), ElementsAre("FD-14"));
}

TEST(Melee, BothSidesStrikeAtTheirStrengthBeforeIt) {  // FD-15
  const Played fought =
      field().then("melee unit=33rd target=1md attacker-hit=5,5,1,6 defender-hit=4,5,5,5,5,1");
  EXPECT_EQ(fought.unit("1md").figures, 21);
  EXPECT_EQ(fought.unit("33rd").figures, 14);
}

TEST(Melee, TwoUnitsThatChargeEachOtherFightOneRound) {  // FD-15
  const std::string fight =
      "\nmelee unit=33rd target=1md outcome.attacker-losses=0 outcome.defender-losses=0";
  const Played charged = field().then("charge unit=33rd target=1md");
  EXPECT_THAT(charged.then("charge unit=1md target=33rd" + fight).owed(),
              ElementsAre("33rd morale melee"));
  EXPECT_THAT(charged.then("charge unit=1md target=legion" + fight).owed(),
              ElementsAre("1md melee charge", "33rd morale melee"));
}

TEST(Melee, OneSidesAdvantageIsTheOthersDisadvantage) {  // FD-16
  const std::string fight =
      "melee unit=33rd target=1md class=B rule.attacker-need=6 attacker-hit.count=0";
  EXPECT_EQ(field().then(fight).waiting(), "chart.melee.continentals.D");
  EXPECT_EQ(field()
                .then("option melee-chart=morale")
                .then(fight + " target-class=A")
                .value("defender-need"),
            "8");
}

TEST(Melee, TheHeavierLoserTestsFirstAndThenTheOther) {  // FD-17
  EXPECT_THAT(after_melee(0, 2).owed(), ElementsAre("1md morale casualties", "1md morale melee"));
  EXPECT_THAT(after_melee(0, 2).then("morale unit=1md test=1,1").owed(),
              ElementsAre("33rd morale melee"));
  EXPECT_THAT(after_melee(0, 2).then("morale unit=1md test=1,9").owed(), IsEmpty());
  EXPECT_THAT(after_melee(1, 2).then("morale unit=33rd test=1,1").warnings(), ElementsAre("FD-17"));
  EXPECT_THAT(after_melee(0, 0).owed(), ElementsAre("33rd morale melee"));
  EXPECT_THAT(after_melee(0, 0, "option melee-tie=defender").owed(),
              ElementsAre("1md morale melee"));
}

TEST(Melee, OnceItsTestIsWaivedItHasNoPartInALaterOne) {  // FD-17
  const Played later =
      after_melee(0, 2).then("waive unit=1md\nturn\nfire unit=legion target=1md outcome.losses=1");
  EXPECT_THAT(later.then("morale unit=1md test=1,1").owed(), IsEmpty());
  EXPECT_THAT(later.then("morale unit=1md test=1,9").remarks(), Not(HasSubstr("melee")));
}

TEST(Melee, TheAttackerIsRepulsedWhenBothStand) {  // FD-18
  const std::string both_pass = "morale unit=1md test=1,1\nmorale unit=33rd test=1,1";
  EXPECT_THAT(after_melee(1, 2).then(both_pass).remarks(), HasSubstr("33rd are repulsed"));
  EXPECT_THAT(after_melee(1, 2, "option melee-winner=casualties").then(both_pass).remarks(),
              HasSubstr("1md lose the melee"));
}

TEST(Melee, AnOptionMakesEqualLossesARepulseThoughTheDefenderFails) {  // FD-18
  const std::string tests = "morale unit=33rd test=1,1\nmorale unit=1md test=1,9";
  EXPECT_THAT(after_melee(2, 2).then(tests).remarks(), HasSubstr("1md lose the melee"));
  const Played repulsed = after_melee(2, 2, "option equal-losses=repulse").then(tests);
  EXPECT_THAT(repulsed.remarks(), HasSubstr("33rd are repulsed"));
  EXPECT_THAT(repulsed.remarks(), Not(HasSubstr("1md lose")));
  EXPECT_EQ(repulsed.unit("1md").status, "shaken");
  EXPECT_THAT(after_melee(3, 2, "option equal-losses=repulse").then(tests).remarks(),
              HasSubstr("1md lose the melee"));
}

TEST(Melee, AShakenAttackerFacesTheEnemyAndARoutedOneTurnsItsBack) {  // FD-19
  EXPECT_THAT(after_melee(2, 1).then("morale unit=33rd test=1,0").remarks(),
              HasSubstr("33rd lose the melee, stay facing the enemy and retire 16 inches"));
  const Played routed =
      after_melee(2, 1, "chart name=rout row=regulars value=12").then("morale unit=33rd test=0,0");
  EXPECT_THAT(routed.remarks(), HasSubstr("turn their backs and run 16 inches"));
  EXPECT_THAT(routed.remarks(), Not(HasSubstr("FD-24")));
}

TEST(Melee, TheLosersMoveBackIsNoBreachInAnyPhase) {  // FD-19, FD-22
  const Played routed = after_melee(2, 1, "charge unit=33rd target=1md\nphase name=melee")
                            .then("morale unit=33rd test=0,0");
  EXPECT_THAT(routed.offered("33rd"), ElementsAre("move", "rally"));
  EXPECT_THAT(routed.then("move unit=33rd distance=16").warnings(), IsEmpty());
  EXPECT_THAT(routed.then("move unit=33rd distance=17").warnings(), ElementsAre("FD-19"));
  EXPECT_TRUE(routed.then("move unit=33rd\nmove unit=33rd").barred());
  EXPECT_THAT(
      after_losing(1).then("morale unit=1md test=9,9\nmove unit=1md distance=20").warnings(),
      IsEmpty());
}

TEST(Melee, InfantryRetireSixteenAndCavalryTwentyFour) {  // FD-19
  EXPECT_EQ(after_melee(0, 2).then("morale unit=1md test=1,9").value("retire"), "16");
  const Played horse = field().then(R"(
    melee unit=legion target=1md outcome.attacker-losses=2 outcome.defender-losses=0
    morale unit=legion outcome.status=shaken)");
  EXPECT_EQ(horse.value("retire"), "24");
}

TEST(Morale, CasualtiesCallForOneTestATurn) {  // FD-20
  const std::string again = "fire unit=33rd target=1md outcome.losses=1";
  const Played tested = after_losing(1).then("morale unit=1md test=1,1");
  EXPECT_THAT(after_losing(1).owed(), ElementsAre("1md morale casualties"));
  EXPECT_THAT(tested.then("option retest=never").then(again).owed(), IsEmpty());
  EXPECT_THAT(tested.then("turn").then(again).owed(), ElementsAre("1md morale casualties"));
  EXPECT_TRUE(after_losing(0).then("morale unit=1md test=1,1").barred());
}

TEST(Morale, CasualtiesMoveMoraleToTheNextColumn) {  // FD-21
  EXPECT_EQ(after_losing(4).then("morale unit=1md").value("need"), "8");
  EXPECT_EQ(after_losing(5).then("morale unit=1md").value("need"), "5");
  EXPECT_EQ(after_losing(7).then("morale unit=1md").value("need"), "5");
  EXPECT_EQ(after_losing(8).then("morale unit=1md").waiting(), "chart.morale-bands.C");
  EXPECT_EQ(after_losing(8)
                .then("chart name=morale-bands row=C value=8-10\nmorale unit=1md")
                .value("column"),
            "C");
}

TEST(Morale, OneFailureShakesAndTwoRout) {  // FD-22
  EXPECT_EQ(after_losing(1).then("morale unit=1md test=8,8").unit("1md").status, "good");
  EXPECT_EQ(after_losing(1).then("morale unit=1md test=8,9").unit("1md").status, "shaken");
  const Played routed = after_losing(1).then("morale unit=1md test=9,0");
  EXPECT_EQ(routed.unit("1md").status, "routed");
  EXPECT_TRUE(routed.then("fire unit=1md target=33rd outcome.losses=1").barred());
}

TEST(Morale, PassingDoesNotCureAShakenUnit) {  // FD-22
  const Played shaken = after_losing(1).then("adjust unit=1md status=shaken");
  EXPECT_EQ(shaken.then("morale unit=1md test=1,1").unit("1md").status, "shaken");
  EXPECT_EQ(
      shaken.then("option pass-cures-shaken=yes\nmorale unit=1md test=1,1").unit("1md").status,
      "good");
}

TEST(Morale, TheBestTwoOfExtraDiceCount) {  // FD-23
  EXPECT_EQ(after_losing(1).then("morale unit=1md extra=1 test=10,8,5").unit("1md").status, "good");
  EXPECT_EQ(after_losing(1).then("morale unit=1md extra=1 test=10,9,5").unit("1md").status,
            "shaken");
}

TEST(Morale, TheClubSaysWhatBeingShakenCostsAndHowFarARoutGoes) {  // FD-24
  const Played shaken = field().then("adjust unit=33rd status=shaken");
  const std::string volley = "fire unit=33rd target=1md";
  EXPECT_EQ(shaken.then(volley).value("need"), "5");
  EXPECT_THAT(shaken.then(volley).remarks(), HasSubstr("no penalty taken"));
  EXPECT_EQ(shaken.then("chart name=shaken-penalty row=fire value=2").then(volley).value("need"),
            "3");
  EXPECT_THAT(after_losing(1)
                  .then("chart name=rout row=continentals value=12\nmorale unit=1md test=9,9")
                  .remarks(),
              HasSubstr("run 12 inches"));
}

TEST(Initiative, ThePromptNamesTheSideThatWon) {  // FD-5
  EXPECT_THAT(field().then("initiative roll-british=7 roll-american=2").last().prompt->text,
              HasSubstr("goes to the British"));
}

TEST(Offers, AUnitIsOfferedOnlyWhatItCanStillDo) {
  EXPECT_THAT(field().offered("33rd"),
              ElementsAre("fire", "move", "charge", "melee", "reserve-move"));
  EXPECT_THAT(after_losing(1).then("move unit=33rd").offered("33rd"),
              ElementsAre("melee", "reserve-move"));
  EXPECT_EQ(after_losing(1).offered("1md").front(), "morale");
  EXPECT_THAT(field().then("adjust unit=1md status=routed\nturn").offered("1md"),
              ElementsAre("rally"));
}

TEST(Offers, AUnitAndThenATargetMeansWhatThePhaseIsFor) {
  for (const auto& [phase, verb] :
       {std::pair{"movement", "charge"}, {"fire", "fire"}, {"melee", "melee"}}) {
    EXPECT_EQ(field().then(std::string("phase name=") + phase).offered("33rd", "1md").front(),
              verb);
  }
  EXPECT_THAT(field().offered("33rd", "legion"), IsEmpty());
}

TEST(Offers, OnlyAGunIsAskedForItsRangeAndAKnownClassIsShown) {
  const Played game = field().then("fire unit=legion target=rifles class=D outcome.losses=0");
  const Unit rifles = game.unit("rifles");
  const auto volley = [&](const char* unit) {
    return offers_for(game.system(), game.battle(), game.unit(unit), &rifles).front().offer;
  };
  EXPECT_THAT(volley("33rd").omit, testing::IsSupersetOf({"distance", "range"}));
  EXPECT_THAT(volley("guns").omit, ElementsAre("target-class"));
  EXPECT_EQ(volley("33rd").known.at("class"), Value("D"));
}

TEST(OldGames, AMeleeThatVersionOneLeftUndecidedGoesOn) {  // FD-17, FD-18
  const auto engaged = [](const char* unit, const char* foe, const char* part, int losses) {
    return Effects{Remembers{{unit}, "melee-foe", foe, Lasts::game},
                   Remembers{{unit}, "melee-part", part, Lasts::game},
                   Remembers{{unit}, "melee-losses", losses, Lasts::game}};
  };
  const Played stored = field()
                            .having(engaged("33rd", "1md", "attacker", 0))
                            .having(engaged("1md", "33rd", "defender", 2))
                            .having({Owes{{{"1md"}, "morale", "melee", "FD-17"}}});
  EXPECT_THAT(stored.then("morale unit=1md test=1,1\nmorale unit=33rd test=1,1").remarks(),
              HasSubstr("33rd are repulsed"));
}

TEST(OldGames, OneBegunUnderVersionOneKeepsItsOwnDefaults) {  // FD-10, FD-11
  const Battle battle = field().system().empty_battle(1);
  EXPECT_EQ(battle.option("retest"), "never");
  EXPECT_EQ(battle.option("unstated-class"), "C");
}

}  // namespace
}  // namespace adjutant::rules
