// What a figure has spent, what lasts, and fights of several units.
#include "rules/colonial_wars/frontier.h"

namespace adjutant::rules {
namespace {

using testing::Not;

const std::string kMixedFire = "fire unit=mixed target=line range=4 ";
const std::string kRangersFire = "fire unit=rangers target=party range=4 ";

TEST(Shots, AFigureThatHasFiredGivesWayToTheNextBest) {  // CW-14
  const Played first = play(kMixedFire + "firers=1 hit=1,1");
  EXPECT_EQ(first.then(kMixedFire + "firers=1").last().prompt->pool.die, kD10);
  EXPECT_THAT(first.then(kMixedFire + "firers=1 hit=10,1").warnings(), IsEmpty());
  EXPECT_EQ(first.then(kMixedFire).value("dice"), "10");
  EXPECT_THAT(first.then(kMixedFire + "firers=1d12 hit=1,1").warnings(), ElementsAre("CW-14"));

  const Played twelves = first.then(kMixedFire + "firers=1 hit=12,11");
  EXPECT_THAT(twelves.warnings(), ElementsAre("CW-14"));
  EXPECT_EQ(twelves.unit("line").figures, 8);
}

TEST(Shots, AFigureThatHasFiredOnceHasOneShotLeft) {  // CW-14
  const Played once = play(kRangersFire + "shots=1 hit=1,1");
  EXPECT_EQ(once.then(kRangersFire).value("dice"), "2");
  EXPECT_THAT(once.then(kRangersFire + "firers=1 shots=2 hit=1,1").warnings(),
              ElementsAre("CW-14"));
  EXPECT_THAT(once.then(kRangersFire + "hit.count=3").warnings(), ElementsAre("CW-14"));
}

TEST(Shots, HalfShotsAreCountedForEachFigure) {  // CW-14
  const std::string rifles = "fire unit=line target=party range=4 weapon=rifle moved=yes ";
  const Played next_turn = play(rifles + "firers=7 hit.count=0\nturn");
  EXPECT_EQ(next_turn.then(rifles).value("dice"), "3");
  EXPECT_THAT(next_turn.then(rifles + "hit=1,1,1,1").warnings(), ElementsAre("CW-14"));
  EXPECT_EQ(next_turn.then(rifles + "hit.count=0\nturn\n" + rifles).value("dice"), "7");
}

TEST(Shots, TheyFollowTheFiguresThroughASplitOrAMerge) {  // CW-14
  const std::string fire = " target=party range=4";
  const Played split =
      play("fire unit=line firers=7 hit.count=0" + fire + "\nsplit unit=line id=wing figures=4");
  EXPECT_EQ(split.then("fire unit=wing" + fire).value("dice"), "6");
  EXPECT_THAT(split.then("fire unit=line hit.count=0" + fire).warnings(), ElementsAre("CW-14"));
  const Played merged = play("split unit=line id=wing figures=4\nfire unit=wing hit.count=0" +
                             fire + "\nmerge unit=wing into=line");
  EXPECT_EQ(merged.then("fire unit=line" + fire).value("dice"), "12");
}

TEST(Shots, EmptyRiflesStayEmptyInAMerge) {  // CW-14
  const std::string rifles = " target=party range=4 weapon=rifle moved=yes";
  const Played merged = play("split unit=line id=wing figures=4\nfire unit=wing hit.count=0" +
                             rifles + "\nmerge unit=wing into=line\nturn");
  EXPECT_EQ(merged.then("fire unit=line" + rifles).value("dice"), "6");
}

TEST(Shots, CasualtiesCostAUnitNoneThatItHasLeft) {  // CW-14
  const Played thinned = play(
      "fire unit=line target=party firers=5 outcome.losses=0\n"
      "fire unit=party target=line outcome.losses=1");
  EXPECT_EQ(thinned.then("fire unit=line target=party range=4").value("dice"), "10");
}

TEST(Shots, AGunFiresOnceHoweverManyCouldServeIt) {  // CW-14
  const std::string shot = "fire unit=gun target=marines outcome.losses=0\n";
  EXPECT_THAT(play("adjust unit=gun figures=4\n" + shot + shot).warnings(), ElementsAre("CW-14"));
  const Played battery = play(
      "adjust unit=gun figures=4 guns=2\nfire unit=gun target=marines firers=2 outcome.losses=0");
  EXPECT_EQ(battery.then("fire unit=gun target=marines range=9").value("dice"), "4");
}

const std::string kPartySeekCover =
    "fire unit=line target=party outcome.losses=1\n"
    "morale unit=party outcome.passed=no outcome.deserters=0\n";

TEST(Shots, AUnitThatFellBackHasMoved) {  // CW-14, CW-23
  const std::string reply = kPartySeekCover + "fire unit=party target=line range=4";
  EXPECT_EQ(play(reply).value("dice"), "19");
  EXPECT_THAT(play(reply + " hit.count=20").warnings(), ElementsAre("CW-14"));
  EXPECT_EQ(play(kPartySeekCover + kRangersFire).value("need"), "5");
}

TEST(Moves, FallingBackIsOneMoveAndTheTurnsLast) {  // CW-4, CW-23
  const std::string move = "move unit=party move=3\n";
  EXPECT_THAT(play(move + kPartySeekCover + move).warnings(), IsEmpty());
  EXPECT_THAT(play(kPartySeekCover + move + move).warnings(), ElementsAre("CW-4"));
  EXPECT_THAT(play(kPartySeekCover + "charge unit=party target=line distance=3 move=3").warnings(),
              ElementsAre("CW-4"));
}

TEST(Moves, AMergeGivesNoSecondMove) {  // CW-4, CW-10
  const Played merged = play(
      "split unit=party id=van figures=4\nmove unit=van move=3 run=cover\n"
      "merge unit=van into=party");
  EXPECT_THAT(merged.then("move unit=party move=3").warnings(), ElementsAre("CW-4"));
  EXPECT_THAT(merged.then("turn\nmove unit=party move=3 run=cover").warnings(),
              ElementsAre("CW-10"));
}

TEST(Artillery, AWallGunIsLimberedLikeAnyOther) {  // CW-15
  const Played fired = play(
      "adjust unit=gun weapon=wall-gun limbered=yes\nfire unit=gun target=marines "
      "outcome.losses=0");
  EXPECT_THAT(fired.warnings(), ElementsAre("CW-15"));
  EXPECT_THAT(fired.then("turn\nunlimber unit=gun").warnings(), IsEmpty());
  EXPECT_TRUE(play("unlimber unit=rangers").barred());
}

// Both rangers against two of the party.
std::string two_pairs(const std::string& rangers, const std::string& party) {
  return "melee unit=rangers target=party target-fighting=2 attacker-hit=" + rangers +
         " defender-hit=" + party + "\n";
}

TEST(Flight, AFigureStaysOutOfTheFightUntilItIsBroughtBack) {  // CW-19
  const Played fled = play(two_pairs("1,2", "2,2") + "turn\nturn\nturn");
  EXPECT_EQ(fled.unit("rangers").counter("fled"), 1);
  EXPECT_EQ(fled.then("melee unit=rangers target=party").last().prompt->pool.dice, 1);
  EXPECT_EQ(fled.then("melee unit=rangers target=marines").last().prompt->pool.dice, 2);
  EXPECT_EQ(fled.then("bring-back unit=rangers\nmelee unit=rangers target=party")
                .last()
                .prompt->pool.dice,
            2);
  EXPECT_THAT(fled.then("melee unit=rangers target=party fighting=2").warnings(),
              ElementsAre("CW-19"));
  EXPECT_TRUE(play("bring-back unit=rangers").barred());
}

TEST(Flight, AUnitThatHasAllFledCannotFightOn) {  // CW-19
  EXPECT_TRUE(play(two_pairs("1,1", "2,2") + "turn\n" + two_pairs("9,9", "2,2")).barred());
}

TEST(Flight, TheDeadDoNotFleeAndTheFledAreNotKilled) {  // CW-19
  EXPECT_EQ(play(two_pairs("1,1", "9,2")).unit("rangers").counter("fled"), 1);
  const Played second = play(two_pairs("1,2", "2,2") + "turn\n" + two_pairs("2", "9,9"));
  EXPECT_EQ(second.unit("rangers").figures, 1);
  EXPECT_EQ(second.unit("rangers").counter("fled"), 1);
}

TEST(Flight, ItFollowsTheFiguresThroughASplitOrAMerge) {  // CW-19
  const Played split = play(two_pairs("2,2", "1,2") + "split unit=party id=rear figures=3");
  EXPECT_EQ(split.unit("party").counter("fled"), 0);
  EXPECT_EQ(split.unit("rear").counter("fled"), 1);
  EXPECT_EQ(split.then("merge unit=rear into=party").unit("party").counter("fled"), 1);
}

TEST(Rounds, AFigureRollsOnceHoweverManyUnitsItFaces) {  // CW-19
  const Played first =
      play("melee unit=party target=rangers fighting=2 attacker-hit=2,2 defender-hit=2,2");
  const std::string second = "melee unit=marines target=rangers fighting=2 attacker-hit=9,2";
  EXPECT_EQ(first.then(second).waiting(), "");
  EXPECT_EQ(first.then(second).unit("rangers").figures, 1);
  EXPECT_THAT(first.then(second).warnings(), IsEmpty());
  EXPECT_THAT(first.then(second + " defender-hit=9,9").warnings(), ElementsAre("CW-19"));
  EXPECT_THAT(first.then(second + " outcome.attacker-losses=1").warnings(), ElementsAre("CW-19"));
}

TEST(Rounds, PairsLoggedOneByOneTakeFreshFigures) {  // CW-19
  const std::string pair = "melee unit=mixed target=line fighting=1 target-fighting=1 ";
  const Played first = play(pair + "attacker-hit=2 defender-hit=2");
  EXPECT_EQ(first.then(pair).last().prompt->pool.die, kD10);
  EXPECT_THAT(first.then(pair + "attacker-hit=12 defender-hit=2").warnings(), ElementsAre("CW-19"));
}

TEST(Rounds, AFigureThatFleesCanStillBeStruckInThatRound) {  // CW-19
  const Played second =
      play(two_pairs("1,1", "2,2") + "melee unit=marines target=rangers fighting=1 attacker-hit=9");
  EXPECT_THAT(second.warnings(), IsEmpty());
  EXPECT_EQ(second.unit("rangers").figures, 1);
}

TEST(Rounds, AUnitWipedOutInOnePairMayBeNamedInTheNext) {  // CW-19
  const Played first = play(two_pairs("2,2", "9,9"));
  const std::string second = "melee unit=marines target=rangers fighting=1 attacker-hit=9";
  EXPECT_THAT(first.then(second).warnings(), IsEmpty());
  EXPECT_TRUE(first.then("turn\n" + second).barred());
}

TEST(Rounds, ASecondOneInATurnIsKeptWithAWarning) {  // CW-19
  const std::string fight =
      "adjust unit=party figures=2\nmelee unit=rangers target=party attacker-hit=2,2 "
      "defender-hit=2,2\n";
  EXPECT_THAT(play(fight + fight).warnings(), ElementsAre("CW-19", "CW-19"));
  EXPECT_THAT(play(fight + "turn\n" + fight).warnings(), IsEmpty());
}

TEST(SeveralUnits, EachRollsItsOwnDiceAndTheOwnerSharesOutTheLosses) {  // CW-19
  const std::string fight =
      "melee unit=rangers with=horse target=party target-fighting=4 attacker-hit=5,4 "
      "attacker-hit-horse=6,7 defender-hit=5,4,3,2";
  EXPECT_EQ(play(fight).waiting(), "losses-rangers");
  const Played shared = play(fight + " losses-rangers=0");
  EXPECT_EQ(shared.unit("party").figures, 17);
  EXPECT_EQ(shared.unit("rangers").figures, 2);
  EXPECT_EQ(shared.unit("horse").figures, 1);
  EXPECT_THAT(shared.warnings(), IsEmpty());
}

TEST(SeveralUnits, EachFigureNeedsTheNumberForItsOwnOpponent) {  // CW-19, CW-21
  // The first two face rangers and need 5. The third faces close order, and needs 6.
  const std::string fight =
      "melee unit=party target=rangers against=line fighting=3 defender-hit.count=0 "
      "defender-hit-line.count=0 attacker-hit=";
  EXPECT_EQ(play(fight + "5,4,5").value("attacker-need-party-line"), "6");
  EXPECT_EQ(play(fight + "5,4,5").unit("rangers").figures, 1);
  EXPECT_EQ(play(fight + "5,4,5").unit("line").figures, 10);
  EXPECT_EQ(play(fight + "4,4,6").unit("line").figures, 9);
}

TEST(Closing, AUnitThatMovesIntoContactShouldCheckFirst) {  // CW-23
  const std::string move = "move unit=rangers move=3\n";
  EXPECT_THAT(play(move + two_pairs("2,2", "2,2")).warnings(), ElementsAre("CW-23"));
  EXPECT_THAT(play(move + "morale unit=rangers cause=closing test=9\n" + two_pairs("2,2", "2,2"))
                  .warnings(),
              IsEmpty());
  EXPECT_THAT(play(two_pairs("2,2", "2,2")).remarks(), HasSubstr("if it was they who closed"));
  EXPECT_THAT(play(two_pairs("2,2", "2,2") + "turn\n" + two_pairs("2,2", "2,2")).remarks(),
              Not(HasSubstr("CW-23")));
}

TEST(Panic, ItTakesEveryRollOfTheNextTurnAndNoMore) {  // CW-23
  const Played ringed =
      play("morale unit=horse cause=surrounded outcome.passed=no outcome.deserters=0\nturn");
  for (const char* roll :
       {"fire unit=horse target=party range=4 defending=yes", "melee unit=horse target=party",
        "morale unit=horse cause=closing", "morale unit=horse cause=closing outcome.passed=no",
        "move unit=horse terrain=rough move=1", "move unit=horse obstacle=wall move=3"}) {
    EXPECT_EQ(ringed.then(roll).last().prompt->pool.die, kD6) << roll;
    EXPECT_EQ(ringed.then("turn").then(roll).last().prompt->pool.die, kD10) << roll;
  }
}

TEST(Panic, FailingAgainDoesNotEndItEarly) {  // CW-23
  const std::string fail =
      "morale unit=party cause=surrounded outcome.passed=no outcome.deserters=0\n";
  EXPECT_EQ(play(fail + "turn\n" + fail + "melee unit=party target=line").last().prompt->pool.die,
            kD6);
}

TEST(Officers, TheyNeverRout) {  // CW-26
  const std::string led = "adjust unit=rangers officers=1\n";
  const Played alone = play(led +
                            "fire unit=party target=rangers outcome.losses=1\n"
                            "morale unit=rangers outcome.passed=no");
  EXPECT_EQ(alone.unit("rangers").status, "good");
  EXPECT_THAT(alone.remarks(), Not(HasSubstr("retreat")));
  const Played deserted = play(led +
                               "adjust unit=rangers status=retreating\n"
                               "rally unit=rangers test=1 desert=1");
  EXPECT_EQ(deserted.unit("rangers").status, "good");
}

TEST(OldGames, TheShotsThatVersionOneLeftAreStillCounted) {  // CW-14
  const Played stored = play("").having({Remembers{{"line"}, "shots-left", 6}});
  const std::string volley = "fire unit=line target=party range=4 hit.count=0\n";
  EXPECT_EQ(stored.then(volley).value("dice"), "6");
  EXPECT_THAT(stored.then(volley + volley).warnings(), ElementsAre("CW-14"));
}

TEST(OldGames, OneBegunUnderVersionOneKeepsItsOwnDefaults) {  // CW-21, CW-23
  const Battle battle = play("").system().empty_battle(1);
  EXPECT_EQ(battle.option("charge-bonus"), "basic-move");
  EXPECT_EQ(battle.option("next-round"), "melee");
}

}  // namespace
}  // namespace adjutant::rules
