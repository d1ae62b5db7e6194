#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/notation/actions.h"
#include "rules/odds.h"
#include "rules/support/examples.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const char* const kField = R"(game system=free-play
side id=raiders
side id=town
unit id=bows side=raiders figures=12
unit id=spears side=town figures=16
turn
)";

Played play(const std::string& lines) { return Played(kField).then(lines); }
std::string refusal(const std::string& lines) { return Played(kField).refusal(lines); }

Played attack(const std::string& fields) {
  return play("attack unit=bows target=spears " + fields);
}
Figures losses_from(const std::string& fields) { return attack(fields).unit("spears").casualties; }

std::string status_after_test(const std::string& fields) {
  return play("test unit=spears status=shaken " + fields).unit("spears").status;
}

TEST(FreePlay, TheClubNamesItsOwnPhasesAndMayTakeThemInAnyOrder) {  // FP-1
  EXPECT_EQ(play("phase").battle().phase, "move");
  const Played second = play("option phases=\"Orders, Opening fire; rally\"\nphase\nphase");
  EXPECT_EQ(second.battle().phase, "opening-fire");
  EXPECT_THAT(second.then("phase name=orders").warnings(), IsEmpty());
  EXPECT_THAT(second.then("roll roll=3").warnings(), IsEmpty());
  EXPECT_THAT(second.refusal("phase name=raly"), HasSubstr("rally"));
}

TEST(FreePlay, PhasesThatCouldNotBeToldApartAreRefused) {  // FP-1
  EXPECT_THAT(refusal("option phases=move,Move"), HasSubstr("listed twice"));
  EXPECT_THAT(refusal("option phases=start,move"), HasSubstr("another name"));
  EXPECT_THAT(refusal("option phases=\",\""), HasSubstr("at least one"));
  EXPECT_THAT(refusal("option phases=\"move!\""), HasSubstr("one word"));
  std::string many = "p0";
  for (int phase = 1; phase < 32; ++phase) many += ",p" + std::to_string(phase);
  EXPECT_EQ(refusal("option phases=" + many), "");
  EXPECT_THAT(refusal("option phases=" + many + ",last"), HasSubstr("limit of 32"));
}

TEST(FreePlay, ARollUsesTheUsualDieUnlessItNamesAnother) {  // FP-2
  EXPECT_THAT(refusal("roll roll=7"), HasSubstr("7 is not a face of the d6"));
  EXPECT_EQ(refusal("option die=20\nroll roll=20"), "");
  EXPECT_THAT(refusal("option die=d20\nroll die=D8 roll=9"), HasSubstr("of the d8"));
  EXPECT_THAT(refusal("roll die=average roll=6"), HasSubstr("of the average die"));
  EXPECT_EQ(losses_from("die=d100 dice=3 need=96 hit=0,96,95"), 2);
  for (const std::string die : {"d1", "d101", "2d6", "d"}) {
    EXPECT_THAT(refusal("roll die=" + die), HasSubstr("is not a die")) << die;
  }
}

TEST(FreePlay, ARollSucceedsHighOrLowAndItsModifierMovesTheNumber) {  // FP-3
  const std::string dice = " dice=6 hit=1,2,3,4,5,6";
  EXPECT_EQ(losses_from("need=5" + dice), 2);
  EXPECT_EQ(losses_from("need=5 success=at-most" + dice), 5);
  EXPECT_EQ(losses_from("need=5 option.success=at-most" + dice), 5);
  EXPECT_EQ(losses_from("need=5 modifier=1" + dice), 3);
  EXPECT_EQ(losses_from("need=5 modifier=1 success=at-most" + dice), 4);
  EXPECT_EQ(losses_from("need=5 modifier=-2" + dice), 0);
  EXPECT_EQ(losses_from("need=5 rule.need=2" + dice), 5);
}

TEST(FreePlay, TheTopFaceEarnsAnotherDieOnceOrEveryTime) {  // FP-4
  EXPECT_EQ(losses_from("dice=2 need=5 extra=once hit=6,1,6"), 2);
  EXPECT_EQ(attack("dice=2 need=5 extra=chain hit=6,1,6").waiting(), "hit");
  EXPECT_EQ(losses_from("dice=2 need=5 extra=chain hit=6,1,6,5"), 3);
  EXPECT_THAT(refusal("roll extra=once"), HasSubstr("need="));
  EXPECT_THAT(refusal("test unit=bows need=4 extra=once"), HasSubstr("passes="));
}

TEST(FreePlay, HitsRemoveFiguresOrAddToACounterAndMayLeaveAStatus) {  // FP-5
  EXPECT_EQ(losses_from("dice=9 need=4 per=3 hit.count=8"), 2);
  EXPECT_EQ(attack("dice=30 need=4 hit.count=20").unit("spears").status, "destroyed");

  const std::string pinning =
      "attack unit=bows target=spears dice=4 need=4 counter=Pins status=Down";
  const Unit pinned = play(pinning + " hit.count=3\n" + pinning + " hit.count=1").unit("spears");
  EXPECT_EQ(pinned.counter("pins"), 4);
  EXPECT_EQ(pinned.status, "down");
  EXPECT_EQ(pinned.figures, 16);
  EXPECT_TRUE(play(pinning + " hit.count=0").last().effects.empty());
}

TEST(FreePlay, EachSaveCancelsAHit) {  // FP-6
  const std::string volley = "dice=4 need=4 modifier=1 save-need=5 status=shaken ";
  EXPECT_EQ(attack(volley + "hit=6,5,3,2").last().prompt.value().pool.dice, 3);
  EXPECT_EQ(losses_from(volley + "hit=6,5,3,2 save=5,4,1"), 2);
  EXPECT_EQ(attack(volley + "hit.count=1 save=6").unit("spears").status, "good");
  EXPECT_EQ(attack(volley + "hit.count=0").waiting(), "");
}

TEST(FreePlay, ATestIsPassedOnItsTotalOrByEnoughOfItsDice) {  // FP-7
  EXPECT_EQ(status_after_test("dice=2 need=7 roll=3,4"), "good");
  EXPECT_EQ(status_after_test("dice=2 need=7 roll.total=6"), "shaken");
  EXPECT_EQ(status_after_test("dice=2 need=7 modifier=1 roll.total=6"), "good");
  EXPECT_EQ(status_after_test("dice=2 need=7 success=at-most roll.total=7"), "good");
  EXPECT_EQ(status_after_test("dice=2 need=7 success=at-most roll.total=8"), "shaken");
  EXPECT_EQ(status_after_test("dice=3 need=4 passes=2 roll=4,4,1"), "good");
  EXPECT_EQ(status_after_test("dice=3 need=4 passes=2 roll=6,3,3"), "shaken");
}

TEST(FreePlay, AFailureCostsWhatWasAtStakeAndAPassMayRally) {  // FP-7
  const std::string test =
      "test unit=spears need=4 losses=2 counter=fear status=routed pass-status=good";
  const Played failed = play(test + " roll=3");
  EXPECT_EQ(failed.unit("spears").figures, 14);
  EXPECT_EQ(failed.unit("spears").counter("fear"), 1);
  EXPECT_EQ(failed.unit("spears").status, "routed");
  const Unit rallied = failed.then(test + " roll=4").unit("spears");
  EXPECT_EQ(rallied.figures, 14);
  EXPECT_EQ(rallied.status, "good");
}

TEST(FreePlay, AnAttackMayLeaveAMoraleTestOwed) {  // FP-8
  const char* const morale = "morale unit=spears need=4 status=shaken roll=1";
  const Played hit = attack("need=4 morale=yes hit=4");
  EXPECT_THAT(hit.owed(), ElementsAre("spears morale hits"));
  EXPECT_THAT(hit.then("test unit=spears need=4 roll=1").owed(), ElementsAre("spears morale hits"));
  const Played tested = hit.then(morale);
  EXPECT_THAT(tested.owed(), IsEmpty());
  EXPECT_FALSE(tested.barred());
  EXPECT_EQ(tested.unit("spears").status, "shaken");
  EXPECT_TRUE(attack("need=4 morale=yes hit=3").then(morale).barred());
  EXPECT_THAT(attack("need=4 hit=4").owed(), IsEmpty());
}

TEST(FreePlay, TheLowerTotalLosesAnOpposedRoll) {  // FP-9
  const std::string contest = "contest unit=bows target=spears modifier=2 losses=1 ";
  EXPECT_EQ(play(contest + "roll=3 target-roll=4").unit("spears").figures, 15);
  EXPECT_EQ(play(contest + "target-modifier=2 roll=3 target-roll=4").unit("bows").figures, 11);
  EXPECT_TRUE(play(contest + "target-dice=2 roll=3 target-roll=4,1").last().effects.empty());
  EXPECT_EQ(play(contest + "dice=3 roll.total=9").last().prompt.value().pool.dice, 3);
  EXPECT_THAT(refusal("contest unit=bows target=bows"), HasSubstr("itself"));
}

TEST(FreePlay, AnyOtherRollMayBeAddedToACounter) {  // FP-10
  const std::string roll = "roll unit=bows counter=orders dice=3 modifier=1 roll=2,4,5";
  EXPECT_EQ(play(roll).unit("bows").counter("orders"), 12);
  EXPECT_EQ(play(roll + " need=5").unit("bows").counter("orders"), 2);
  EXPECT_TRUE(play("roll for=weather roll=6").last().effects.empty());
  EXPECT_THAT(refusal("roll counter=orders roll=6"), HasSubstr("whose counter"));
}

TEST(FreePlay, ADecisionWaitsForItsChoiceAndRecordsIt) {  // FP-11
  const std::string decide = "decide side=town between=\"hold, fall back\"";
  EXPECT_THAT(play(decide).last().prompt.value().choices, ElementsAre("hold", "fall back"));
  EXPECT_EQ(play(decide + " choice=\"Fall back\"").remarks(), "FP-11 Decided: Fall back\n");
  EXPECT_THAT(play(decide + " choice=charge").warnings(), ElementsAre("FP-11"));
  EXPECT_THAT(play("decide choice=charge").warnings(), IsEmpty());
}

TEST(FreePlay, OddsFollowWhatIsAtStake) {
  // Each of two dice hits with 1/2 and goes unsaved with 2/3, so it kills with 1/3.
  const System& system = system_named("free-play");
  const Played played(kField);
  const Action volley = read_action(
      system,
      {"attack",
       {{"unit", "bows"}, {"target", "spears"}, {"dice", "2"}, {"need", "4"}, {"save-need", "5"}}});
  std::vector<std::string> results;
  for (const Outcome& outcome : odds_of({system, played.battle(), {}}, volley).outcomes) {
    const Figures left = after(played.battle(), outcome.effects)[UnitId{"spears"}].figures;
    results.push_back(std::to_string(left) + " " + to_string(outcome.chance));
  }
  EXPECT_THAT(results, testing::UnorderedElementsAre("16 4/9", "15 4/9", "14 1/9"));
}

TEST(FreePlay, ThePlaythroughEndsAsItsCommentsSay) {
  const Played played = play_cleanly(read_file("examples/free-play-playthrough.battle"));
  std::vector<std::string> units;
  for (const Unit& unit : played.battle().units) {
    std::string line = unit.id.text + " " + std::to_string(unit.figures) + " " + unit.status;
    for (const auto& [name, count] : unit.counters) {
      line += " " + name + "=" + std::to_string(count);
    }
    units.push_back(line);
  }
  EXPECT_THAT(units, ElementsAre("riders 8 good fatigue=2", "archers 11 recoiling arrows=2",
                                 "spears 12 good", "slings 10 good"));
  EXPECT_THAT(played.owed(), IsEmpty());
}

TEST(FreePlay, WithNoNumberOfDiceThereIsOneForEachFace) {  // FP-2
  EXPECT_EQ(losses_from("need=4 hit=4,5,6,1"), 3);
  EXPECT_EQ(losses_from("need=4 hit=4,5,6 dice=2"), 2);
  EXPECT_EQ(losses_from("need=4 hit=4,5,6 rule.dice=1"), 1);
  EXPECT_EQ(losses_from("need=4 extra=once hit=6,5"), 2);
  EXPECT_EQ(play("test unit=bows need=7 status=shaken roll=3,4").unit("bows").status, "good");
  // 3 + 3 against 2 + 2 + 3.
  EXPECT_EQ(play("contest unit=bows target=spears losses=1 roll=3,3 target-roll=2,2,3")
                .unit("bows")
                .casualties,
            1);
}

TEST(FreePlay, AStoredRollWithSurplusFacesKeepsItsOneDie) {  // FP-2
  const System& system = system_named("free-play");
  Action stored = read_action(system, {"roll", {{"dice", "1"}, {"roll", "4,5"}}});
  stored.facts.erase("dice");
  EXPECT_EQ(to_string(entry_of(system, stored)), "roll dice=1 roll=4,5");
  EXPECT_EQ(changed(system, stored, {{"roll", "6,6"}}).facts, stored.facts);
}

TEST(FreePlay, APlusMeansAtLeastWhateverIsUsual) {  // FP-3
  EXPECT_EQ(losses_from("need=5+ save-need=6+ hit=5,6,6,1 save=6,5,1"), 2);
  EXPECT_EQ(losses_from("option.success=at-most need=5+ hit=6,6,1"), 2);
  EXPECT_THAT(refusal("attack unit=bows target=spears need=4+ success=at-most hit=4"),
              HasSubstr("a + means success=at-least"));
}

TEST(FreePlay, ATypeAStatusOrACounterMayBeSeveralWords) {
  const Played played = play(
      "unit id=guard side=town type=King’s  guard figures=5\n"
      "adjust unit=guard status=Falling back counter=\"hull points\" by=2");
  EXPECT_EQ(played.unit("guard").type, "King’s guard");
  EXPECT_EQ(played.unit("guard").status, "falling back");
  EXPECT_EQ(played.unit("guard").counter("hull points"), 2);
  EXPECT_THAT(refusal("adjust unit=bows status=\"<b>\""), HasSubstr("must be words"));
}

TEST(FreePlay, AMoveChangesNothing) {  // FP-12
  EXPECT_TRUE(play("move unit=bows distance=40").unit("bows") == play("").unit("bows"));
  EXPECT_THAT(play("move unit=bows distance=40").warnings(), IsEmpty());
}

TEST(FreePlay, OnesFailuresOrSuccessesAreRolledOnceMore) {  // FP-13
  EXPECT_EQ(losses_from("need=4 reroll=ones hit=1,2,4 hit-again=5"), 2);
  EXPECT_EQ(losses_from("need=4 reroll=failed hit=1,2,4 hit-again=1,5"), 2);
  EXPECT_EQ(
      losses_from("need=4 save-need=4 save-reroll=successful hit=4,4 save=6,6 save-again=1,4"), 1);
  EXPECT_EQ(status_after_test("need=7 reroll=failed roll=1,2 roll-again=3,4"), "good");
  EXPECT_EQ(status_after_test("need=7 reroll=failed roll=1,2 roll-again=3,3"), "shaken");
  EXPECT_EQ(status_after_test("need=7 reroll=ones roll=1,2 roll-again=5"), "good");
  EXPECT_THAT(refusal("roll reroll=failed roll=3"), HasSubstr("give it as need="));
}

TEST(FreePlay, ATotalMayKeepOnlyItsHighestOrLowestDice) {  // FP-14
  EXPECT_EQ(status_after_test("need=9 keep-highest=2 roll=4,1,5"), "good");
  EXPECT_EQ(status_after_test("need=6 keep-lowest=2 roll=4,1,5"), "shaken");
  EXPECT_EQ(play("contest unit=bows target=spears keep-highest=1 losses=1 roll=4,4,4 target-roll=5")
                .unit("bows")
                .casualties,
            1);
  EXPECT_THAT(refusal("test unit=bows need=4 passes=1 keep-highest=1 roll=4,4"),
              HasSubstr("only when they are added up"));
}

TEST(FreePlay, DiceAndLossesMayBeGivenAsDice) {  // FP-15
  EXPECT_EQ(attack("dice=2d6 need=4").waiting(), "dice-roll");
  EXPECT_EQ(losses_from("dice=d3+1 need=4 dice-roll=2 hit=4,5,6"), 3);
  EXPECT_EQ(status_after_test("dice=2d8+1 need=10 roll=8,1"), "good");
  EXPECT_EQ(play("roll unit=bows dice=d3+1 counter=orders roll=3").unit("bows").counter("orders"),
            4);
  EXPECT_EQ(play("test unit=bows need=4 losses=d3 roll=1 losses-roll=2").unit("bows").casualties,
            2);
  EXPECT_THAT(refusal("roll dice=2d roll=3"), HasSubstr("dice such as 2d6"));
}

TEST(FreePlay, HitsRollToWoundBeforeTheyAreSaved) {  // FP-16
  EXPECT_EQ(
      losses_from("dice=9 need=3 wound-need=4 save-need=5 hit.count=4 wound=4,5,6,1 save=5,1,1"),
      2);
  EXPECT_EQ(losses_from("need=3 wound-need=4 rule.wound-need=5 hit=3,3 wound=4,5"), 1);
}

TEST(FreePlay, DamageFillsUpOneFigureAtATimeAndItsWoundsCarryOver) {  // FP-17
  EXPECT_EQ(losses_from("need=4 damage=d3 hit=4,4 damage-roll=3,2"), 5);
  const Played hurt = attack("need=4 damage=2 wounds=3 hit=4,4,4");
  EXPECT_EQ(hurt.unit("spears").casualties, 1);
  EXPECT_EQ(hurt.unit("spears").counter("wounds"), 2);
  const Played again =
      hurt.then("attack unit=bows target=spears need=4 wounds=3 ward-need=6 hit=4,4 ward=6,1");
  EXPECT_EQ(again.unit("spears").casualties, 2);
  EXPECT_EQ(again.unit("spears").counter("wounds"), 0);
}

TEST(FreePlay, APresetSuppliesWhatAnActionLeavesOut) {  // FP-18
  const Played set = play(
      "preset name=Long-bows dice=3 need=5\npreset name=nerve kind=test dice=2d6 need=7 "
      "status=shaken\nturn");
  const std::string shoot = "attack unit=bows target=spears preset=long-bows ";
  EXPECT_EQ(set.then(shoot + "hit=4,5,6").unit("spears").casualties, 2);
  EXPECT_EQ(set.then(shoot + "need=4 hit=4,5,6").unit("spears").casualties, 3);
  EXPECT_EQ(set.then(shoot + "hit=4,5").waiting(), "hit");
  EXPECT_EQ(set.then("test unit=bows preset=nerve roll=3,3").unit("bows").status, "shaken");
  const auto offered = set.offer("attack", "bows", "spears").choices.at("preset");
  ASSERT_EQ(offered.size(), 1);
  EXPECT_EQ(offered[0].label, "long bows");

  EXPECT_THAT(set.refusal("attack unit=bows target=spears preset=long-bow"),
              HasSubstr("did you mean \"long-bows\""));
  EXPECT_THAT(set.refusal("preset name=long-bows dice=2\n" + shoot),
              HasSubstr("Number needed to hit"));
  EXPECT_THAT(set.refusal("preset name=long-bows\n" + shoot), HasSubstr("unknown preset"));
}

TEST(FreePlay, AWeaponAndItsTargetGiveWhatAnAttackLeavesOut) {  // FP-19
  const Played armed = play(
      "unit id=knights side=town figures=5 toughness=3 save=3\n"
      "weapon unit=bows id=longbow count=2 attacks=2 need=4 strength=4 ap=-1");
  const std::string shoot = "attack unit=bows target=knights weapon=longbow ";
  // Of four dice, three hit. Strength 4 wounds toughness 3 on 3, and the save of 3 becomes 4.
  EXPECT_EQ(armed.then(shoot + "hit=3,4,5,6 wound=2,3,4 save=3,4").unit("knights").casualties, 1);
  EXPECT_EQ(armed.then(shoot + "hit=4,4,4").waiting(), "hit");
  EXPECT_EQ(armed.then(shoot + "need=6 hit=3,4,5,5").unit("knights").casualties, 0);
}

}  // namespace
}  // namespace adjutant::rules
