// Rosters, movement, and the example battles.
#include "rules/colonial_wars/frontier.h"
#include "rules/support/examples.h"

namespace adjutant::rules {
namespace {

std::string inches(const std::string& lines) { return play(lines).value("inches"); }

TEST(Quality, AMixHasOneSpellingAndMustAddUp) {  // CW-1
  const std::string unit = "unit id=x side=french type=scout figures=5 quality=";
  EXPECT_EQ(quality(play(unit + "D8+1d12"), "x"), "1d12,4d8");
  EXPECT_EQ(quality(play(unit + "5d8"), "x"), "d8");
  EXPECT_THAT(play("").refusal(unit + "2d10,2d8"), HasSubstr("4 figures, but there should be 5"));
  EXPECT_THAT(play("").refusal(unit + "d20"), HasSubstr("d12, d10, d8 and d6"));
  EXPECT_THAT(play("").refusal(unit + "d10,d8"), HasSubstr("without a number"));
  EXPECT_THAT(play("").refusal(unit + "2d8,3d8"), HasSubstr("twice"));
}

TEST(Quality, TheOwnerChoosesWhoFalls) {  // CW-1
  const std::string volley = "fire unit=line target=mixed outcome.losses=3";
  EXPECT_EQ(quality(play(volley), "mixed"), "1d12,2d10");
  EXPECT_EQ(quality(play(volley + " falls=d10"), "mixed"), "1d12,2d6");
  EXPECT_EQ(quality(play(volley + " falls=1d12"), "mixed"), "d10");
  EXPECT_EQ(quality(play(volley + " option.who-falls=firer"), "mixed"), "1d10,2d6");
  EXPECT_THAT(play(volley + " falls=3d8").warnings(), ElementsAre("CW-1"));
  EXPECT_EQ(play(volley).unit("mixed").counters, (Named<int>{{"d10", 2}, {"d12", 1}}));
}

TEST(Quality, TheRosterFollowsAdjustments) {  // CW-1
  EXPECT_EQ(quality(play("adjust unit=mixed losses=1"), "mixed"), "1d12,3d10,1d6");
  EXPECT_EQ(quality(play("adjust unit=mixed figures=5 falls=d12"), "mixed"), "3d10,2d6");
  EXPECT_EQ(quality(play("adjust unit=mixed losses=-1"), "mixed"), "1d12,4d10,2d6");
  EXPECT_EQ(quality(play("adjust unit=mixed losses=-1 falls=d8"), "mixed"), "1d12,3d10,1d8,2d6");
  EXPECT_EQ(quality(play("adjust unit=mixed figures=3 quality=1d8,d6"), "mixed"), "1d8,2d6");
  EXPECT_THAT(play("adjust unit=mixed quality=d8").unit("mixed").counters, IsEmpty());
  EXPECT_THAT(play("").refusal("adjust unit=mixed counter=d6 by=1"), HasSubstr("quality="));
}

TEST(Quality, TheRosterFollowsRegrouping) {  // CW-1
  const Played split = play("split unit=mixed id=van figures=2 quality=1d12,1d6");
  EXPECT_EQ(quality(split, "van"), "1d12,1d6");
  EXPECT_EQ(quality(split, "mixed"), "3d10,1d6");
  const Played merged = split.then("merge unit=van into=mixed");
  EXPECT_EQ(quality(merged, "mixed"), "1d12,3d10,2d6");
  EXPECT_THAT(merged.unit("van").counters, IsEmpty());
  EXPECT_EQ(quality(play("split unit=mixed id=van figures=2"), "van"), "d6");
  EXPECT_EQ(quality(play("reinforce unit=line figures=2 quality=d6"), "line"), "10d10,2d6");
  EXPECT_EQ(quality(play("adjust unit=wagon losses=1\nreinforce unit=wagon figures=2"), "wagon"),
            "d6");
}

TEST(Movement, TheAverageDieHasNoOneOrSix) {  // CW-2
  EXPECT_THAT(play("").refusal("move unit=line move=6"), HasSubstr("average die"));
  EXPECT_THAT(play("").refusal("move unit=line move=1"), HasSubstr("average die"));
}

TEST(Sequence, PhasesAreOfferedButNotEnforced) {  // CW-3
  const Played back = play("phase name=morale\nphase name=fire");
  EXPECT_EQ(back.battle().phase, "fire");
  EXPECT_THAT(back.warnings(), IsEmpty());
  EXPECT_THAT(back.then("move unit=line move=3").warnings(), IsEmpty());
}

TEST(Movement, TypeAndGroundGiveTheDie) {  // CW-4
  const auto die = [](const std::string& fields) {
    return to_string(play("move unit=" + fields).last().prompt.value_or(Prompt{}).pool.die);
  };
  for (const char* average :
       {"horse", "line", "party", "party terrain=rough", "line terrain=road"}) {
    EXPECT_EQ(die(average), "average die") << average;
  }
  for (const char* plain : {"horse terrain=rough", "line terrain=rough", "party terrain=rugged",
                            "gun", "gun terrain=rough", "wagon"}) {
    EXPECT_EQ(die(plain), "d6") << plain;
  }
  EXPECT_EQ(inches("move unit=wagon move=3 pace=6 option.wagon-rows=pace"), "9");
}

TEST(Movement, ImpassableGroundAndOverlongMovesAreFlagged) {  // CW-4
  EXPECT_TRUE(play("move unit=wagon terrain=rough move=3").barred());
  EXPECT_TRUE(play("move unit=gun terrain=rugged move=3").barred());
  EXPECT_THAT(play("move unit=gun terrain=rough move=3 distance=3").warnings(), IsEmpty());
  EXPECT_THAT(play("move unit=gun move=3 distance=3.5").warnings(), ElementsAre("CW-4"));
  EXPECT_THAT(play("move unit=line move=3\nmove unit=line move=3").warnings(), ElementsAre("CW-4"));
}

TEST(Movement, TheInchesAllowedCanStandInForTheDice) {  // CW-4
  EXPECT_EQ(play("move unit=line outcome.inches=9").waiting(), "");
  EXPECT_THAT(play("move unit=line outcome.inches=9 distance=10").warnings(), ElementsAre("CW-4"));
}

TEST(Movement, OnlyMusketeersAndMilitiaFormCloseOrder) {  // CW-4
  EXPECT_THAT(play("reform unit=party order=close").warnings(), ElementsAre("CW-4"));
  EXPECT_THAT(play("reform unit=party order=close option.close-order=any-foot").warnings(),
              IsEmpty());
}

TEST(Movement, CloseOrderCountsASixAsThree) {  // CW-5
  EXPECT_EQ(inches("move unit=line terrain=rough move=6"), "5");
  EXPECT_EQ(inches("move unit=line terrain=rough move=6 option.close-order-six=6"), "8");
  EXPECT_EQ(inches("move unit=line terrain=rough order=loose move=6"), "12");
  EXPECT_EQ(play("move unit=line terrain=rough move=1").waiting(), "event");
}

TEST(Movement, PaceAddsOrMultiplies) {  // CW-6
  EXPECT_EQ(inches("move unit=line move=3"), "9");
  EXPECT_TRUE(play("move unit=line terrain=rugged move=3").barred());
  EXPECT_EQ(inches("move unit=party move=3"), "8");
  EXPECT_EQ(inches("move unit=party terrain=rough move=3"), "6");
  EXPECT_EQ(inches("move unit=party terrain=rugged move=3"), "3");
  EXPECT_EQ(inches("move unit=horse move=3"), "15");
  EXPECT_EQ(inches("move unit=horse terrain=rough move=3"), "7");
  EXPECT_EQ(inches("move unit=horse terrain=rugged move=3"), "2");
  EXPECT_EQ(inches("move unit=gun move=3"), "3");
  EXPECT_EQ(inches("move unit=gun move=3 option.wheeled-pace=loose"), "8");
}

TEST(Events, ABrokenWheelStopsAGunUntilItIsMended) {  // CW-7
  const Played broken = play("move unit=gun move=1 event=1");
  EXPECT_EQ(broken.value("inches"), "0");
  EXPECT_THAT(broken.then("mend unit=gun workers=5 turns=2").warnings(), ElementsAre("CW-7"));
  const Played mending = broken.then("mend unit=gun turns=2\nturn");
  EXPECT_TRUE(mending.then("move unit=gun move=3").barred());
  EXPECT_THAT(mending.then("turn\nmove unit=gun move=3").warnings(), IsEmpty());
}

TEST(Events, AStuckGunStaysStuckUntilItIsFreed) {  // CW-7
  const Played stuck = play("move unit=gun move=1 event=5\nturn");
  EXPECT_TRUE(stuck.then("move unit=gun move=3").barred());
  EXPECT_THAT(stuck.then("mend unit=gun\nmove unit=gun move=3").warnings(), IsEmpty());
  EXPECT_THAT(play("move unit=gun move=1 event=6").unit("gun").counters, IsEmpty());
  for (const char* worse : {"terrain=rugged", "option.event-column=second-roll event-column=1"}) {
    const Played broken = play(std::string("move unit=gun move=1 event=5 ") + worse);
    EXPECT_EQ(broken.unit("gun").counter("broken-wheel"), 1) << worse;
  }
}

TEST(Events, CloseOrderIsDisordered) {  // CW-7
  const std::string stumble = "move unit=line terrain=rough move=1 ";
  EXPECT_EQ(play(stumble + "event=1").unit("line").status, "disordered");
  EXPECT_THAT(play(stumble + "event=1").owed(), IsEmpty());
  EXPECT_THAT(play(stumble + "event=1 woods=yes").owed(), ElementsAre("line morale woods"));
  const Played ragged = play(stumble + "event=2");
  EXPECT_THAT(ragged.owed(), ElementsAre("line reform disorder"));
  EXPECT_EQ(ragged.then("reform unit=line").unit("line").status, "good");
  EXPECT_THAT(ragged.then("reform unit=line").owed(), IsEmpty());
  EXPECT_TRUE(play("reform unit=line").barred());
}

TEST(Events, SkirmishersFallBackOrShootWorse) {  // CW-7
  const std::string stumble = "move unit=line order=loose terrain=rough move=1 ";
  EXPECT_THAT(play(stumble + "event=1").remarks(), HasSubstr("fall back"));
  const std::string volley = "\nfire unit=line target=party range=10 target-moved=yes";
  EXPECT_EQ(play(stumble + "event=3" + volley).value("need"), "8");
  EXPECT_EQ(play(stumble + "event=3\nturn" + volley).value("need"), "7");
  EXPECT_EQ(play(stumble + "event=3\nmelee unit=line target=party").value("attacker-need"), "6");
}

TEST(Events, TheUmpireRulesOnRiders) {  // CW-7
  const std::string stumble = "move unit=horse terrain=rough move=1 event=3";
  EXPECT_EQ(play(stumble).waiting(), "mounted-event");
  EXPECT_EQ(play(stumble + " mounted-event=none").unit("horse").status, "good");
  EXPECT_EQ(play(stumble + " mounted-event=as-close-order").unit("horse").status, "disordered");
}

TEST(Obstacles, EachKindOfTroopsPaysItsOwnCost) {  // CW-8
  EXPECT_EQ(inches("move unit=party obstacle=wall move=4 crossing=4"), "7");
  EXPECT_EQ(inches("move unit=horse obstacle=ditch move=3"), "12");  // 11.25, rounded up
  EXPECT_EQ(inches("move unit=line obstacle=hedge move=3"), "4");    // 4.5, rounded down
  EXPECT_EQ(inches("move unit=gun obstacle=stream move=5"), "3");    // 2.5, rounded up
  EXPECT_EQ(inches("move unit=line obstacle=hedge move=3 option.obstacle-loss=third"), "6");
  EXPECT_TRUE(play("move unit=gun obstacle=wall move=5").barred());
  EXPECT_EQ(inches("move unit=gun obstacle=gate move=5"), "5");
}

TEST(Obstacles, ARiderNeedsThreeToStayOn) {  // CW-9
  const std::string leap = "move unit=horse obstacle=hedge move=3 jump=3,2";
  EXPECT_EQ(play(leap).waiting(), "thrown");
  EXPECT_EQ(play(leap + " thrown=lost").unit("horse").figures, 1);
  EXPECT_EQ(play(leap + " thrown=remount").unit("horse").figures, 2);
  EXPECT_EQ(play(leap + " option.jump-number=2").waiting(), "");
}

TEST(Running, AMoveIsDoubledButNotTwiceInARow) {  // CW-10
  const std::string dash = "move unit=party run=cover move=4";
  EXPECT_EQ(inches(dash), "20");
  EXPECT_THAT(play(dash + "\nturn\n" + dash).warnings(), ElementsAre("CW-10"));
  EXPECT_THAT(play(dash + "\nturn\nturn\n" + dash).warnings(), IsEmpty());
  EXPECT_EQ(inches(dash + "\nturn\ncharge unit=party target=line distance=15 move=4"), "10");
}

TEST(Running, ARunnerNeedsAReasonAndKeepsHisDistance) {  // CW-10
  for (const char* breach : {"line run=cover", "party run=flee", "party run=drive",
                             "party run=cover nearest=5", "party run=cover touches=yes"}) {
    EXPECT_THAT(play(std::string("move move=3 unit=") + breach).warnings(), ElementsAre("CW-10"));
  }
  EXPECT_THAT(
      play("move move=3 unit=party run=cover nearest=5 option.runner-distance=4").warnings(),
      IsEmpty());
  EXPECT_THAT(play("adjust unit=line status=disordered\nmove unit=line run=flee move=3").warnings(),
              IsEmpty());
}

TEST(Charges, FallingShortDisordersCloseOrder) {  // CW-11
  EXPECT_THAT(play("charge unit=line target=party distance=18 move=3").owed(),
              ElementsAre("line morale closing", "line melee charge"));
  const Played blown = play("charge unit=line target=party distance=19 move=3");
  EXPECT_EQ(blown.unit("line").status, "disordered");
  EXPECT_THAT(blown.owed(), IsEmpty());
  const std::string rush = "charge unit=party target=line distance=30 move=3";
  EXPECT_EQ(play(rush).unit("party").status, "good");
  EXPECT_EQ(play(rush + " option.short-charge=all").unit("party").status, "disordered");
}

TEST(Running, WheelsRunOnGoodGoingAndBreakOnAOne) {  // CW-12
  EXPECT_EQ(inches("move unit=wagon run=drive terrain=road move=4"), "8");
  EXPECT_EQ(play("move unit=wagon run=drive move=1").unit("wagon").counter("broken-wheel"), 1);
  EXPECT_THAT(play("move unit=gun run=drive terrain=rough move=4").warnings(),
              ElementsAre("CW-12"));
}

std::string example(const std::string& name) {
  return read_file("examples/colonial-wars-" + name + ".battle");
}

TEST(Examples, TheTreelineComesOutAsPlayed) {
  const Played played = play_cleanly(example("treeline"));
  EXPECT_EQ(played.unit("party").figures, 7);
  EXPECT_THAT(played.owed(), ElementsAre("party morale casualties, losses"));
}

TEST(Examples, RocksWouldHaveSavedThreeAtTheTreeline) {
  const Played played =
      play_cleanly(replaced(example("treeline"), "terrain=normal", "terrain=rugged"));
  EXPECT_EQ(played.value("need"), "9");
  EXPECT_EQ(played.unit("party").figures, 10);
}

TEST(Examples, ThePlaythroughEndsAsItsCommentsSay) {
  const Played played = play_cleanly(example("playthrough"));
  std::vector<std::string> units;
  for (const Unit& unit : played.battle().units) {
    units.push_back(unit.id.text + " " + std::to_string(unit.figures) + " " + unit.word("quality") +
                    " " + unit.status);
  }
  EXPECT_THAT(units,
              ElementsAre("line 6 1d12,5d10 good", "rangers 4 d10 good", "gun 2 d8 good",
                          "wagon 2 d6 good", "party 3 2d12,1d10 withdrawn", "milice 4 d8 good"));
  EXPECT_TRUE(played.unit("gun").is("limbered"));
  EXPECT_THAT(played.unit("wagon").counters, IsEmpty());
  EXPECT_THAT(played.owed(), IsEmpty());
}

}  // namespace
}  // namespace adjutant::rules
