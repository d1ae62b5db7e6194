// Shooting, hand to hand and morale.
#include "rules/colonial_wars/frontier.h"

namespace adjutant::rules {
namespace {

// The rangers shoot at a moving target, so that no modifier applies unless `fields` brings one.
Played shoot(const std::string& fields) {
  return play("fire unit=rangers target=party target-moved=yes " + fields);
}

TEST(Shooting, TheRangeBandGivesTheNumber) {  // CW-13
  EXPECT_EQ(shoot("range=6").value("need"), "5");
  EXPECT_EQ(shoot("range=6.5").value("need"), "7");
  EXPECT_EQ(shoot("range=12.5").value("need"), "12");
  EXPECT_EQ(shoot("range=6 option.boundary=farther").value("need"), "7");
  EXPECT_EQ(shoot("band=effective").value("need"), "7");
  EXPECT_EQ(shoot("").waiting(), "band");
}

TEST(Shooting, EachHitRemovesAFigure) {  // CW-13
  EXPECT_EQ(shoot("range=6 hit=0,5,4,1").unit("party").figures, 18);
  EXPECT_EQ(shoot("range=6 hit.count=3").unit("party").figures, 17);
  EXPECT_EQ(shoot("range=6 hit.count=3 option.hits=umpire removed=1").unit("party").figures, 19);
  EXPECT_EQ(shoot("range=6 rule.dice=1 rule.need=2 hit=2").unit("party").figures, 19);
}

TEST(Shooting, EachKindOfDieIsRolledApart) {  // CW-1, CW-13
  const std::string volley = "fire unit=mixed target=line range=10 moved=yes target-moved=yes";
  EXPECT_EQ(play(volley + " hit-d12=12").waiting(), "hit-d10");
  const Played fired = play(volley + " hit-d12=12 hit-d10=7,6,1");
  EXPECT_EQ(fired.unit("line").figures, 8);
  EXPECT_THAT(fired.remarks(), HasSubstr("cannot roll 7 on a d6"));
  EXPECT_EQ(play(volley + " firers=d12 hit=11").unit("line").figures, 9);
}

TEST(Shooting, EachWeaponHasItsRanges) {  // CW-14
  const Named<std::vector<int>> ranges{{"carbine", {4, 8, 16}},       {"musket", {6, 12, 24}},
                                       {"rifle", {9, 18, 36}},        {"wall-gun", {6, 12, 32}},
                                       {"light-cannon", {9, 18, 72}}, {"medium-gun", {16, 32, 96}},
                                       {"large-gun", {24, 48, 9'999}}};
  for (const auto& row : ranges) {
    SCOPED_TRACE(row.first);
    const auto at = [&](int band, int beyond) {
      return shoot("weapon=" + row.first + " range=" + std::to_string(row.second[band] + beyond));
    };
    EXPECT_EQ(at(0, 0).value("band"), "close");
    EXPECT_EQ(at(0, 1).value("band"), "effective");
    EXPECT_EQ(at(1, 0).value("band"), "effective");
    EXPECT_EQ(at(1, 1).value("band"), "long");
    EXPECT_FALSE(at(2, 0).barred());
    EXPECT_EQ(at(2, 1).barred(), row.first != "large-gun");
  }
}

TEST(Shooting, MovingCostsShots) {  // CW-14
  EXPECT_EQ(shoot("range=4").value("dice"), "4");
  EXPECT_EQ(shoot("range=4 moved=yes").value("dice"), "2");
  EXPECT_EQ(shoot("range=4 weapon=rifle").value("dice"), "2");
  EXPECT_EQ(play("move unit=line move=3\nfire unit=line target=party range=4").value("dice"), "10");
  EXPECT_TRUE(play("fire unit=gun target=party range=4 moved=yes").barred());
  EXPECT_THAT(shoot("outcome.losses=0").then("move unit=rangers move=3").warnings(),
              ElementsAre("CW-14"));
}

TEST(Shooting, ShotsMayBeSharedOutButNotExceeded) {  // CW-14
  const std::string half = "fire unit=line target=party firers=5 outcome.losses=0\n";
  EXPECT_THAT(play(half + half).warnings(), IsEmpty());
  EXPECT_THAT(play(half + half + half).warnings(), ElementsAre("CW-14"));
  EXPECT_THAT(play(half + half + "turn\n" + half).warnings(), IsEmpty());
}

TEST(Shooting, HalfAShotIsOneEverySecondTurn) {  // CW-14
  for (const char* slow : {"weapon=large-gun", "weapon=rifle moved=yes"}) {
    const std::string shot = std::string("fire unit=line target=party outcome.losses=0 ") + slow;
    EXPECT_TRUE(play(shot + "\nturn\n" + shot).barred()) << slow;
    EXPECT_THAT(play(shot + "\nturn\nturn\n" + shot).warnings(), IsEmpty()) << slow;
  }
  EXPECT_EQ(shoot("range=4 weapon=rifle moved=yes option.half-shot=half-the-unit").value("dice"),
            "1");
}

TEST(Artillery, TheCrewItNeedsGivesAGunItsDice) {  // CW-15
  const auto dice = [](const std::string& fields) {
    return play("fire unit=line target=party " + fields).value("dice");
  };
  EXPECT_EQ(dice("weapon=light-cannon range=9"), "4");
  EXPECT_EQ(dice("weapon=medium-gun range=9"), "6");
  EXPECT_EQ(dice("weapon=large-gun range=9"), "8");
  EXPECT_EQ(dice("weapon=wall-gun range=3"), "1");
  EXPECT_EQ(dice("weapon=medium-gun range=20"), "3");
  EXPECT_EQ(dice("weapon=medium-gun range=20 option.round-shot=each-gun"), "1");
  EXPECT_EQ(
      play("adjust unit=gun figures=4 guns=2\nfire unit=gun target=party range=9").value("dice"),
      "8");
}

TEST(Artillery, TheUmpireRulesOnAShortHandedGun) {  // CW-15
  const std::string shot = "adjust unit=gun losses=1\nfire unit=gun target=party range=9";
  EXPECT_EQ(play(shot).waiting(), "short-handed");
  EXPECT_EQ(play(shot + " short-handed=gunners-present").value("dice"), "2");
  EXPECT_EQ(play(shot + " short-handed=full-effect").value("dice"), "4");
  EXPECT_EQ(play(shot + " short-handed=no-fire").value("dice"), "0");
}

TEST(Artillery, LimberingAndUnlimberingTakeATurn) {  // CW-15
  const std::string shot = "fire unit=gun target=party outcome.losses=0\n";
  const Played arrived = play("move unit=gun move=3\nturn");
  EXPECT_TRUE(arrived.then(shot).barred());
  EXPECT_TRUE(arrived.then("unlimber unit=gun\n" + shot).barred());
  const Played deployed = arrived.then("unlimber unit=gun\nturn");
  EXPECT_THAT(deployed.then(shot).warnings(), IsEmpty());
  EXPECT_TRUE(deployed.then("move unit=gun move=3").barred());
  EXPECT_THAT(deployed.then(shot + "limber unit=gun").warnings(), ElementsAre("CW-15"));
  EXPECT_THAT(deployed.then("limber unit=gun\nturn\nmove unit=gun move=3").warnings(), IsEmpty());
}

TEST(Shooting, ModifiersAddUp) {  // CW-16
  const Named<int> needs{{"defending=yes", 6},      {"marksmen=yes", 6},
                         {"weapon=rifle", 6},       {"aimed=yes", 6},
                         {"terrain=rough", 8},      {"terrain=rugged", 9},
                         {"terrain=fort", 10},      {"terrain=dwelling", 10},
                         {"target-running=yes", 8}, {"aimed=yes marksmen=yes terrain=fort", 8}};
  for (const auto& row : needs) {
    EXPECT_EQ(shoot("range=10 " + row.first).value("need"), std::to_string(row.second))
        << row.first;
  }
  EXPECT_EQ(play("fire unit=horse target=party range=8 target-moved=yes").value("need"), "9");
}

TEST(Shooting, TheTargetsLoggedMoveIsRemembered) {  // CW-16
  const std::string volley = "fire unit=rangers target=party range=10";
  EXPECT_EQ(play(volley).value("need"), "6");
  EXPECT_EQ(play("move unit=party move=3\n" + volley).value("need"), "7");
  EXPECT_EQ(play("move unit=party move=3 run=cover\n" + volley).value("need"), "8");
}

TEST(Shooting, OnlySkirmishersAimOrAreMarksmen) {  // CW-17
  const std::string volley = "fire unit=line target=party range=10 target-moved=yes aimed=yes";
  EXPECT_EQ(play(volley + " marksmen=yes").value("need"), "7");
  EXPECT_THAT(play(volley + " marksmen=yes").warnings(), ElementsAre("CW-17", "CW-17"));
  const std::string loose = "reform unit=line order=loose\n" + volley;
  EXPECT_EQ(play(loose).value("need"), "6");
  EXPECT_EQ(play(loose + " option.skirmishers=light-troops").value("need"), "7");
  EXPECT_EQ(shoot("range=10 aimed=yes moved=yes").value("need"), "7");
  EXPECT_EQ(shoot("range=10 option.aiming=whenever-still").value("need"), "6");
}

TEST(Shooting, NobodyFiresOnTheRunOrInRuggedGoing) {  // CW-17
  for (const char* move :
       {"move run=cover", "move terrain=rugged", "charge target=party distance=2"}) {
    const Played moved = play(std::string(move) + " unit=rangers move=3");
    EXPECT_TRUE(moved.then("fire unit=rangers target=party range=4").barred()) << move;
  }
}

TEST(Shooting, TheStationaryBonusCanBeKeptForAimedShotsInTheOpen) {  // CW-17
  const std::string shot =
      "option stationary=aimed-in-open\nfire unit=rangers target=party range=10";
  EXPECT_EQ(play(shot).value("need"), "7");
  EXPECT_EQ(play(shot + " aimed=yes").value("need"), "5");
  EXPECT_EQ(play(shot + " aimed=yes terrain=rough").value("need"), "7");
}

TEST(Shooting, CloseOrderOnCloseOrderIgnoresTerrainAndAims) {  // CW-18
  const std::string volley = "fire unit=line target=marines range=10 target-moved=yes ";
  EXPECT_EQ(play(volley + "terrain=rough").value("need"), "6");
  EXPECT_EQ(play(volley + "terrain=rough moved=yes").value("need"), "7");
  EXPECT_EQ(play(volley + "terrain=fort").value("need"), "6");
  EXPECT_EQ(play(volley + "terrain=fort option.volley-ignores=ground-only").value("need"), "9");
}

TEST(Melee, FivesKillAtTheSameMomentAndOnesFlee) {  // CW-19
  const std::string fight = "melee unit=rangers target=party target-fighting=2 attacker-hit=5,9 ";
  const Played both = play(fight + "defender-hit=5,1");
  EXPECT_EQ(both.unit("party").figures, 18);
  EXPECT_EQ(both.unit("rangers").figures, 1);
  EXPECT_THAT(both.remarks(), HasSubstr("party have 1 figure on a natural 1"));
  EXPECT_EQ(play(fight + "defender-hit.count=2").unit("rangers").status, "destroyed");
  EXPECT_EQ(
      play(fight + "defender-hit=5,1 option.melee-rolls=attacker-first").unit("rangers").figures,
      2);
}

TEST(Melee, ANaturalOneNeverKills) {  // CW-19
  const std::string duel =
      "melee unit=rangers target=party fighting=1 target-fighting=1 rule.attacker-need=1 "
      "attacker-hit=1 defender-hit=2";
  EXPECT_EQ(play(duel).unit("party").figures, 20);
  EXPECT_EQ(play(duel + " option.natural-one=may-kill").unit("party").figures, 19);
}

TEST(Melee, TwoFiguresOnOneKillHimOnlyOnceAndTheOwnerPlacesTheSpare) {  // CW-19
  const std::string fight =
      "melee unit=party target=rangers fighting=3 attacker-hit=8,2,9 defender-hit=2,2";
  EXPECT_EQ(play(fight).unit("rangers").figures, 1);
  EXPECT_EQ(play(fight + " spares=2").unit("rangers").figures, 0);
  EXPECT_THAT(play(fight + " spares=3").warnings(), ElementsAre("CW-19"));
}

TEST(Melee, OnlyThoseInContactFall) {  // CW-1, CW-19
  const Played duel = play(
      "melee unit=rangers target=mixed fighting=1 target-fighting=1d12 attacker-hit=5 "
      "defender-hit=4");
  EXPECT_EQ(quality(duel, "mixed"), "3d10,2d6");
}

TEST(Melee, ADieThatCannotReachHitsOnTwoHighestFaces) {  // CW-20
  // Improvised weapons against close order need 7.
  const std::string duel = "melee unit=wagon target=marines target-fighting=1 defender-hit=2 ";
  EXPECT_EQ(play(duel + "attacker-hit=6 attacker-again=6").unit("marines").figures, 9);
  EXPECT_EQ(play(duel + "attacker-hit=6 attacker-again=5").unit("marines").figures, 10);
  EXPECT_EQ(play(duel + "attacker-hit=5").waiting(), "");
  const std::string mob = "reinforce unit=wagon figures=2\n" + duel + "attacker-hit=6,3,6 ";
  EXPECT_EQ(play(mob + "attacker-again=2,6").unit("marines").figures, 9);
  EXPECT_EQ(play(mob + "attacker-again=2,5").unit("marines").figures, 10);
}

TEST(Shooting, LongShotsAreAHouseRule) {  // CW-20
  const std::string shots = "range=20 hit=10,10,9,1 again=10,9";
  EXPECT_EQ(shoot(shots).unit("party").figures, 20);
  EXPECT_EQ(shoot(shots + " option.long-shots=on").unit("party").figures, 19);
}

// Both sides' numbers, as "attacker defender".
std::string numbers(const std::string& lines) {
  const Played fight = play(lines + " fighting=1 target-fighting=1 attacker-hit=2 defender-hit=2");
  return fight.value("attacker-need") + " " + fight.value("defender-need");
}

TEST(Melee, ModifiersAddUp) {  // CW-21
  const std::string fight = "melee unit=rangers target=party";
  EXPECT_EQ(numbers(fight), "5 5");
  EXPECT_EQ(numbers("melee unit=line target=party weapon=sword"), "4 6");
  EXPECT_EQ(numbers("adjust unit=party status=disordered\n" + fight), "4 6");
  EXPECT_EQ(numbers("adjust unit=party status=retreating\n" + fight), "5 6");
  EXPECT_EQ(numbers(fight + " charged=yes"), "4 5");
  EXPECT_EQ(numbers(fight + " weapon=knife"), "6 4");
  EXPECT_EQ(numbers(fight + " weapon=spear target-weapon=lance"), "5 5");
  EXPECT_EQ(numbers(fight + " weapon=spear target-weapon=lance option.longest=any-long-weapon"),
            "4 4");
}

TEST(Melee, TheChargeBonusNeedsThePaceThatComesBeforeAnyDie) {  // CW-21
  const auto after_charging = [](const std::string& unit, const std::string& fields) {
    return numbers("charge unit=" + unit + " target=party move=4 " + fields +
                   "\nmelee unit=" + unit + " target=party");
  };
  EXPECT_EQ(after_charging("line", "distance=6"), "2 6");
  EXPECT_EQ(after_charging("line", "distance=5.5"), "3 6");
  EXPECT_EQ(after_charging("line", "distance=2 terrain=rough"), "2 6");
  EXPECT_EQ(after_charging("horse", "distance=12"), "4 5");
  EXPECT_EQ(after_charging("horse", "distance=11"), "5 5");
  EXPECT_EQ(after_charging("rangers", "distance=1"), "4 5");
}

TEST(Melee, TheChargeBonusCanNeedTheBasicMoveInstead) {  // CW-21
  const auto after_charging = [](const std::string& fields) {
    return numbers("charge unit=rangers target=party move=4 " + fields +
                   "\nmelee unit=rangers target=party");
  };
  EXPECT_EQ(after_charging("distance=10 option.charge-bonus=basic-move"), "4 5");
  EXPECT_EQ(after_charging("distance=9 option.charge-bonus=basic-move"), "5 5");
  EXPECT_EQ(after_charging("distance=4 option.charge-bonus=base-roll"), "4 5");
  EXPECT_EQ(after_charging("distance=1 option.charge-bonus=any-charge"), "4 5");
}

TEST(Melee, PistolsAreLongestInTheFirstRoundOnly) {  // CW-22
  const std::string armed = "adjust unit=rangers pistols=2\n";
  const std::string fight = "melee unit=rangers target=party target-weapon=spear";
  const std::string drawn = fight + " outcome.attacker-losses=0 outcome.defender-losses=0\n";
  EXPECT_EQ(numbers(armed + fight), "4 5");
  EXPECT_EQ(numbers(armed + drawn + "turn\n" + fight), "5 4");
  EXPECT_EQ(numbers(armed + drawn + "turn\nturn\n" + fight), "4 5");
  EXPECT_EQ(numbers(armed + fight + " first-round=no"), "5 4");
}

TEST(Melee, ABayonetIsLongOnlyInGoodCloseOrder) {  // CW-22
  const std::string fight = "melee unit=line target=party";
  const std::string disordered = "adjust unit=line status=disordered\n" + fight;
  EXPECT_EQ(numbers(fight), "3 6");
  EXPECT_EQ(numbers("reform unit=line order=loose\n" + fight), "5 5");
  EXPECT_EQ(numbers(disordered), "6 4");
  EXPECT_EQ(numbers(disordered + " weapon=sword"), "5 5");
  EXPECT_EQ(numbers(disordered + " weapon=sword option.disorder-shortens=all"), "6 4");
}

std::string party_lose(int figures) {
  return "fire unit=line target=party outcome.losses=" + std::to_string(figures) + "\n";
}
const std::string kPartyFail = "morale unit=party outcome.passed=no outcome.deserters=0";

TEST(Morale, CasualtiesSendAllButSteadyCloseOrderToCover) {  // CW-23
  EXPECT_THAT(play(party_lose(1)).owed(), ElementsAre("party morale casualties"));
  EXPECT_THAT(play(party_lose(1) + kPartyFail).remarks(), HasSubstr("seek cover"));
  const std::string volley = "fire unit=line target=marines outcome.losses=1";
  EXPECT_THAT(play(volley).owed(), IsEmpty());
  EXPECT_THAT(play("adjust unit=marines status=disordered\n" + volley).owed(),
              ElementsAre("marines morale casualties"));
  EXPECT_TRUE(play("morale unit=party test=9").barred());
  EXPECT_TRUE(play("morale unit=party cause=casualties test=9").barred());
}

TEST(Morale, NativesRunFromCannonEvenWhenItMisses) {  // CW-23
  const Played shelled = play("fire unit=gun target=party outcome.losses=0");
  EXPECT_THAT(shelled.owed(), ElementsAre("party morale cannon"));
  const Played running = shelled.then(kPartyFail);
  EXPECT_EQ(running.unit("party").status, "running");
  EXPECT_THAT(running.owed(), ElementsAre("party rally cannon"));
  EXPECT_EQ(running.then("rally unit=party test=4").unit("party").status, "good");
  EXPECT_THAT(play("fire unit=gun target=mixed outcome.losses=0").owed(), IsEmpty());
}

TEST(Morale, TheSurroundedCanFightOneRoundOnD6Instead) {  // CW-23
  const Played ringed = play(kPartyFail + " cause=surrounded option.next-round=melee");
  EXPECT_THAT(ringed.warnings(), IsEmpty());
  const std::string duel =
      "melee unit=party target=rangers fighting=1 target-fighting=1 defender-hit=2 attacker-hit=";
  EXPECT_THAT(ringed.then(duel + "7").warnings(), ElementsAre("CW-23"));
  EXPECT_THAT(ringed.then(duel + "2\nturn").then(duel + "7").warnings(), IsEmpty());
}

TEST(Morale, TheSurroundedWhoRollTheirOwnDiceNextTurnAreWarned) {  // CW-23
  const Played ringed = play(kPartyFail + " cause=surrounded");
  const std::string shot = "fire unit=party target=line range=4 firers=1 shots=1 hit=7";
  EXPECT_THAT(ringed.then(shot).warnings(), IsEmpty());
  EXPECT_THAT(ringed.then("turn\n" + shot).warnings(), ElementsAre("CW-23"));
  EXPECT_EQ(ringed.then("turn\n" + shot).unit("line").figures, 9);
  EXPECT_THAT(ringed.then("turn\nturn\n" + shot).warnings(), IsEmpty());
}

TEST(Melee, AChargeOnAnEnemyWhoHasGoneLapsesWithTheTurn) {  // CW-19
  const Played later = play(
      "charge unit=party target=line distance=8 move=3\n"
      "morale unit=party test=5\nwithdraw unit=line\nturn");
  EXPECT_THAT(later.owed(), IsEmpty());
  EXPECT_THAT(later.remarks(), HasSubstr("nobody left to fight"));
}

TEST(Shooting, TheBanOnFireHoldsWhicheverIsLoggedFirst) {  // CW-17
  const Played fired = shoot("moved=yes outcome.losses=0");
  EXPECT_THAT(fired.then("move unit=rangers move=3").warnings(), IsEmpty());
  EXPECT_THAT(fired.then("move unit=rangers move=3 run=cover").warnings(), ElementsAre("CW-17"));
  EXPECT_THAT(fired.then("move unit=rangers move=3 terrain=rugged").warnings(),
              ElementsAre("CW-17"));
}

TEST(Morale, EachThresholdOfLossesCallsForACheck) {  // CW-23
  Played played = play("");
  std::vector<int> thresholds;
  for (int lost = 1; lost < 20; ++lost) {
    played = played.then(party_lose(1));
    if (played.owed().at(0).ends_with("losses")) thresholds.push_back(lost);
    played = played.then("morale unit=party outcome.passed=yes");
  }
  EXPECT_THAT(thresholds, ElementsAre(4, 6, 10));
}

TEST(Morale, CausesMakeOneCheckAndAFailureBringsEachEffect) {  // CW-23
  const Played broken = play(party_lose(4) + kPartyFail);
  EXPECT_THAT(broken.remarks(), testing::AllOf(HasSubstr("seek cover"), HasSubstr("retreat")));
  EXPECT_THAT(broken.owed(), IsEmpty());
  EXPECT_EQ(broken.unit("party").status, "retreating");
  EXPECT_THAT(broken.then("turn").remarks(), HasSubstr("retreat a full move"));
  EXPECT_TRUE(broken.then("charge unit=party target=line distance=3 move=3").barred());

  const Played apart = play("option causes=separate-checks\n" + party_lose(4) + kPartyFail);
  EXPECT_EQ(apart.unit("party").status, "good");
  EXPECT_THAT(apart.owed(), ElementsAre("party morale losses"));
}

TEST(Morale, AUnitThatWillNotCloseHalts) {  // CW-23
  const std::string charge = "charge unit=party target=line distance=8 move=3\n";
  const std::string fight =
      "\nmelee unit=party target=line outcome.attacker-losses=0 outcome.defender-losses=0";
  EXPECT_THAT(play(charge + kPartyFail).remarks(), HasSubstr("halt"));
  EXPECT_THAT(play(charge + kPartyFail).owed(), IsEmpty());
  EXPECT_TRUE(play(charge + kPartyFail + fight).barred());
  EXPECT_THAT(play(charge + fight).warnings(), ElementsAre("CW-23"));
  EXPECT_THAT(play("morale unit=party cause=closing test=5\n" + charge + fight).owed(), IsEmpty());
}

TEST(Morale, DisorderOutlastsARally) {  // CW-23
  const Played rallied = play("adjust unit=party status=disordered\n" + party_lose(4) + kPartyFail +
                              "\nrally unit=party test=10");
  EXPECT_EQ(rallied.unit("party").status, "disordered");
}

TEST(Morale, TheClassOfTroopsGivesTheLeadersNumber) {  // CW-24
  const Named<int> needs{{"seasoned-regulars", 3}, {"rangers", 3}, {"regulars", 4}, {"woodsmen", 4},
                         {"good-militia", 4},      {"militia", 5}, {"indians", 5},  {"other", 6}};
  for (const auto& row : needs) {
    const Played check = play("adjust unit=line morale=" + row.first + "\nmorale unit=line");
    EXPECT_EQ(check.value("need"), std::to_string(row.second)) << row.first;
  }
  EXPECT_THAT(play("morale unit=line cause=closing test=4").remarks(), HasSubstr("pass"));
  EXPECT_EQ(play("morale unit=line cause=closing test=3").waiting(), "desert");
  const std::string twelve = "morale unit=mixed cause=surrounded test=12";
  EXPECT_EQ(play("").refusal(twelve), "");
  EXPECT_THAT(play("adjust unit=mixed leader=d8").refusal(twelve), HasSubstr("d8"));
}

TEST(Morale, LossesChangeTheNumber) {  // CW-25
  const auto need = [](int lost, const std::string& between) {
    return play(party_lose(lost) + between + "\nmorale unit=party").value("need");
  };
  EXPECT_EQ(need(5, "turn"), "5");
  EXPECT_EQ(need(6, "turn"), "6");
  EXPECT_EQ(need(10, "turn"), "6");
  EXPECT_EQ(need(11, "turn"), "7");
  EXPECT_EQ(need(11, "turn option.heavy-losses=instead"), "6");
  EXPECT_EQ(need(5, ""), "3");
  EXPECT_EQ(need(5, "option turn-losses=harder"), "7");
}

TEST(Morale, CircumstancesChangeTheNumber) {  // CW-25
  const auto need = [](const std::string& traits, const std::string& facts) {
    return play("unit id=x side=french figures=5 " + traits + "\nmorale unit=x " + facts)
        .value("need");
  };
  const std::string settlers = "type=militia people=settler";
  EXPECT_EQ(need("type=militia", "outnumbered=yes low-ammunition=yes"), "7");
  EXPECT_EQ(need("type=militia", "cut-off=yes"), "3");
  EXPECT_EQ(need("type=indian", "cut-off=yes"), "7");
  EXPECT_EQ(need(settlers, "cut-off=yes"), "3");
  EXPECT_EQ(need(settlers, "cause=closing"), "7");
  EXPECT_EQ(need("type=indian", "defending=village"), "3");
  EXPECT_EQ(need("type=indian", "defending=structure"), "5");
  EXPECT_EQ(need(settlers, "defending=structure"), "3");
  EXPECT_EQ(need("type=indian", "cause=closing"), "1");
  EXPECT_EQ(need("type=militia", "cause=closing"), "7");
  EXPECT_EQ(need("type=musketeers", "cause=closing"), "4");
  EXPECT_EQ(need("type=scout", "cause=closing"), "4");
}

TEST(Morale, RallyingChangesTheNumber) {  // CW-25
  const std::string rally = "adjust unit=party status=retreating\nrally unit=party";
  EXPECT_EQ(play(rally).value("need"), "4");
  EXPECT_EQ(play(rally + " option.rally=harder").value("need"), "6");
  EXPECT_TRUE(play("rally unit=party test=9").barred());
}

TEST(Morale, OnesDesertButOfficersDoNotRoll) {  // CW-26
  const std::string check =
      "morale unit=mixed cause=surrounded test=1 desert-d10=1,2,3 desert-d6=2,6";
  EXPECT_EQ(play(check).waiting(), "desert-d12");
  EXPECT_EQ(quality(play("adjust unit=mixed officers=1\n" + check), "mixed"), "1d12,2d10,2d6");
  EXPECT_THAT(play(check + " desert-d12=1").owed(), ElementsAre("mixed morale losses"));
}

TEST(Morale, AFailedRallyBringsAFigureCheck) {  // CW-26
  const std::string rally =
      "adjust unit=rangers status=running\nrally unit=rangers test=1 desert=1,2";
  EXPECT_EQ(play(rally).unit("rangers").figures, 1);
  EXPECT_EQ(play(rally + " option.failed-rally=nothing").unit("rangers").figures, 2);
}

}  // namespace
}  // namespace adjutant::rules
