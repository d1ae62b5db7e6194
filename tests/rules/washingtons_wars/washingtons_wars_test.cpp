#include <gmock/gmock.h>

#include <algorithm>

#include "rules/support/examples.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

Played field() {
  return Played(R"(
    game system=washingtons-wars
    side id=british name=British
    side id=american name=American
    unit id=foot side=british type=line figures=20 fire=C melee=C morale=C
    unit id=horse side=british type=cavalry figures=8 melee=C morale=C
    unit id=guns side=british type=light-gun figures=4 guns=2 fire=C
    unit id=md side=american type=line figures=16 fire=C melee=C morale=C
    unit id=militia side=american type=line training=irregular figures=12 melee=C morale=C
    unit id=rifles side=american type=light training=irregular weapon=rifle figures=7 fire=C
    leader id=howe side=british rating=2 commander=yes
    leader id=gates side=american rating=1 commander=yes
    leader id=gist side=american rating=1
    brigade id=left side=american leader=gist units=md,militia
    chart name=fire-rating row=C value=1
    turn)");
}

// Made-up cells, written "chart row [column] value; ...".
std::string cells(std::string_view list) {
  std::string lines;
  for (const std::string& cell : split(list, ";")) {
    const std::vector<std::string> words = split(cell, " ");
    lines += "chart made-up=yes name=" + words[0] + " row=" + words[1] + " value=" + words.back();
    lines += words.size() == 4 ? " column=" + words[2] + "\n" : "\n";
  }
  return lines;
}

Played with(std::string_view list) { return field().then(cells(list)); }

Played option(const std::string& setting) { return field().then("option " + setting); }

Played in_state(const std::string& unit, const std::string& status) {
  return field().then("adjust unit=" + unit + " status=" + status);
}

Played card_game() { return option("sequence=cards").then("initiative outcome.winner=british"); }

// By a unit that has been within musket range before.
Played charged() { return field().then("charge unit=foot target=militia enters-range=no"); }

std::string example(const std::string& name) {
  return read_file("examples/washingtons-wars-" + name + ".battle");
}

std::string standing(const Played& played, const std::string& id) {
  const Unit unit = played.unit(id);
  return std::to_string(unit.figures) + " " + unit.status + " " +
         std::to_string(unit.counter("disorder"));
}

bool killed(const Played& played, const std::string& leader) {
  return played.battle()[LeaderId{leader}].killed;
}

TEST(Examples, CamdenComesOutAsPublished) {  // WW-16, WW-17, WW-18, WW-19, WW-24, WW-25
  const Played camden = play_cleanly(example("camden"));
  EXPECT_EQ(standing(camden, "voi"), "17 disordered 2");
  EXPECT_EQ(camden.value("combo"), "12");
  EXPECT_THAT(camden.remarks(), HasSubstr("retreat, and may not return fire"));
  EXPECT_THAT(camden.owed(), IsEmpty());
  EXPECT_THAT(camden.then("fire unit=voi target=sc outcome.losses=1").warnings(),
              ElementsAre("WW-25"));
}

TEST(Examples, CamdenWithASixOnTheCheckLeavesTheVolunteersSteady) {  // WW-24
  const Played camden(replaced(example("camden"), "check.total=4", "check.total=6"));
  EXPECT_THAT(camden.warnings(), IsEmpty());
  EXPECT_EQ(standing(camden, "voi"), "17 good 0");
  EXPECT_THAT(camden.last().working.struck, ElementsAre(Struck{"failure", {6}}));
}

TEST(Examples, ThePlaythroughEndsAsItsCommentsSay) {
  const Played battle = play_cleanly(example("playthrough"));
  EXPECT_EQ(standing(battle, "23rd"), "12 good 0");
  EXPECT_EQ(standing(battle, "guns"), "4 good 0");
  EXPECT_EQ(battle.unit("guns").counter("crew-hits"), 1);
  EXPECT_EQ(standing(battle, "legion"), "7 good 0");
  EXPECT_EQ(standing(battle, "md"), "11 disordered 1");
  EXPECT_EQ(standing(battle, "militia"), "5 broken 0");
  EXPECT_EQ(standing(battle, "rifles"), "8 good 0");
  EXPECT_TRUE(killed(battle, "kalb"));
  EXPECT_THAT(battle.owed(), IsEmpty());
}

TEST(Forces, AGunsWeightMustFitItsClass) {  // WW-1
  const auto muster = [](const std::string& gun) {
    return field().then("unit id=x side=british figures=4 " + gun).warnings();
  };
  EXPECT_THAT(muster("type=light-gun pounds=5"), IsEmpty());
  EXPECT_THAT(muster("type=light-gun pounds=6"), ElementsAre("WW-1"));
  EXPECT_THAT(muster("type=medium-gun pounds=9"), IsEmpty());
  EXPECT_THAT(muster("type=medium-gun pounds=10"), ElementsAre("WW-1"));
}

TEST(Forces, AUnitCostsItsFiguresTimesThePriceOfOne) {  // WW-2
  const Played club = with("price light 2; price fire-C 3; price rifle 1; price-limit side 100");
  const Played costed = club.then("cost unit=rifles");
  EXPECT_EQ(costed.unit("rifles").number("points"), 42);  // 7 at 2 + 3 + 1; E is free
  EXPECT_THAT(costed.warnings(), IsEmpty());
  EXPECT_THAT(costed.then("cost unit=md outcome.points=59").warnings(), ElementsAre("WW-2"));
  EXPECT_EQ(club.then("cost unit=md").waiting(), "chart.price.line");
}

TEST(Forces, AStandGoesWithItsLastFigure) {  // WW-3
  const Played marked = field().then("fire unit=md target=foot outcome.losses=3");
  EXPECT_THAT(marked.remarks(), Not(HasSubstr("stand")));
  EXPECT_THAT(marked.then("fire unit=rifles target=foot outcome.losses=1").remarks(),
              HasSubstr("remove 1 stand"));
}

TEST(Leaders, ARatingIsRolledOnTheClubsChart) {  // WW-4
  const Played rated =
      with("leader-rating 5 3").then("leader id=new side=british\nrate leader=new roll=5");
  EXPECT_EQ(rated.battle()[LeaderId{"new"}].rating, 3);
  EXPECT_THAT(rated.then("leader id=new commander=yes").warnings(), ElementsAre("WW-4"));
}

TEST(Leaders, AMissingRatingIsAskedForOnceAndKept) {  // WW-4
  const Played game = card_game().then("leader id=new side=british");
  EXPECT_EQ(game.then("draw leader=new outcome.cards=1").waiting(), "rating-new");
  const Played drawn = game.then("draw leader=new rating-new=1 outcome.cards=1");
  EXPECT_EQ(drawn.battle()[LeaderId{"new"}].rating, 1);
}

TEST(Leaders, HitsPutAnAttachedLeaderAtRisk) {  // WW-23, WW-31
  const Played hit = with("leader-risk killed 2,12").then(R"(
    leader id=gist attach=md
    fire unit=foot target=md outcome.losses=1
    morale unit=md outcome.result=pass)");
  EXPECT_THAT(hit.owed(), ElementsAre("md leader-risk gist"));
  EXPECT_THAT(hit.then("leader-risk unit=md risk.total=7").owed(), IsEmpty());
  const Played fallen = hit.then("leader-risk unit=md risk=6,6");
  EXPECT_TRUE(killed(fallen, "gist"));
  EXPECT_THAT(fallen.owed(), ElementsAre("md morale leader-hit"));
  EXPECT_TRUE(field().then("leader-risk unit=md outcome.killed=no").barred());
}

TEST(Leaders, ALeaderWhoseUnitIsWipedOutRollsOnce) {  // WW-31
  const Played rolled = field().then(R"(
    leader id=gist attach=md
    fire unit=foot target=md outcome.losses=16
    leader-risk unit=md outcome.killed=no)");
  EXPECT_FALSE(rolled.barred());
  EXPECT_TRUE(rolled.then("leader-risk unit=md outcome.killed=no").barred());
}

TEST(Leaders, TheWholeArmyChecksWhenItsCommanderFalls) {  // WW-23
  EXPECT_THAT(
      field().then("leader id=gates killed=yes").owed(),
      ElementsAre("md morale leader-hit", "militia morale leader-hit", "rifles morale leader-hit"));
}

TEST(Initiative, CommandersAddTheirRatingsAndTheUmpireSettlesATie) {  // WW-5
  EXPECT_EQ(field().then("initiative").waiting(), "chart.initiative.dice");
  const Played club = with("initiative dice 1");
  EXPECT_THAT(club.then("initiative roll-british=3 roll-american=3 choice=act").remarks(),
              HasSubstr("British win"));
  const std::string tied = "initiative roll-british=3 roll-american=4 choice=act";
  EXPECT_EQ(club.then(tied).waiting(), "tie");
  EXPECT_THAT(club.then(tied + " tie=american").remarks(), HasSubstr("American win"));
}

TEST(Initiative, AWinnerWhoReactsGoesSecond) {  // WW-6
  const Played acting =
      field().then("initiative outcome.winner=british choice=react\nphase name=acting-actions");
  EXPECT_THAT(acting.then("move unit=md").warnings(), IsEmpty());
  EXPECT_THAT(acting.then("move unit=foot").warnings(), ElementsAre("WW-6"));
  EXPECT_THAT(acting.then("charge unit=md target=foot").warnings(), ElementsAre("WW-6"));
  EXPECT_THAT(acting.then("phase\ncharge unit=foot target=md").warnings(), IsEmpty());
}

TEST(Cards, AHandIsRatingPlusUnitsPlusOneIfCentralised) {  // WW-7
  const std::string draw = "draw leader=gist outcome.cards=1,1,wild";
  EXPECT_THAT(card_game().then(draw).warnings(), IsEmpty());
  const Played short_hand = card_game().then(draw + " centralised=yes");
  EXPECT_EQ(short_hand.value("size"), "4");
  EXPECT_THAT(short_hand.warnings(), ElementsAre("WW-7"));
  EXPECT_THAT(system_named("washingtons-wars").phases(card_game().battle()),
              ElementsAre("initiative", "cards", "phase-1", "phase-2", "phase-3", "phase-4",
                          "reserve", "rally"));
}

TEST(Cards, CardsDrawnByDiceAreNotPutBack) {  // WW-7
  EXPECT_EQ(card_game().then("draw leader=gist").waiting(), "chart.deck.1");
  const Played club =
      card_game().then(cells("deck 1 1; deck 2 2; deck 3 0; deck 4 1; deck wild 1"));
  // From 1,2,2,4,wild the first; from 2,2,4,wild the first; from 2,4,wild the third.
  const Played drawn = club.then("draw leader=gist card=1,1,3");
  EXPECT_THAT(drawn.remarks(), HasSubstr("holds 1,2,wild"));
  EXPECT_THAT(drawn.then("draw leader=howe card=2,1").remarks(), HasSubstr("holds 2,4"));
  EXPECT_THAT(club.refusal("draw leader=gist card=1,5,1"), HasSubstr("not a face of the d4"));
}

TEST(Cards, APhaseRunsInItsOrder) {  // WW-8
  const Played phase = card_game().then("phase name=phase-1");
  EXPECT_THAT(phase.then("activate unit=foot card=1\nactivate unit=md card=1").warnings(),
              ElementsAre("WW-8"));
  const Played named = phase.then(R"(
    activate unit=md card=1
    activate unit=foot card=1
    activate unit=horse card=1
    activate unit=militia card=wild)");
  EXPECT_THAT(named.warnings(), IsEmpty());
  const auto order = [&](const char* lines) { return named.then(lines).warnings(); };
  EXPECT_THAT(order("charge unit=foot target=md\ncharge unit=militia target=horse"), IsEmpty());
  EXPECT_THAT(order("charge unit=militia target=horse\ncharge unit=foot target=md"),
              ElementsAre("WW-8"));
  EXPECT_THAT(order("move unit=md\ncharge unit=foot target=md"), ElementsAre("WW-8"));
  EXPECT_THAT(order("go-first side=american\nmove unit=md\nmove unit=foot"), IsEmpty());
  EXPECT_THAT(order("go-first side=british\nmove unit=md\nmove unit=foot"), ElementsAre("WW-8"));
  EXPECT_THAT(
      order("melee unit=foot target=md outcome.attacker-losses=0 outcome.defender-losses=0\n"
            "move unit=horse"),
      ElementsAre("WW-8"));
}

TEST(Cards, AUnitNeedsTheRightCardAndIsActivatedTwiceOnlyNearItsLeader) {  // WW-9
  const Played first = card_game().then("phase name=phase-1");
  EXPECT_THAT(first.then("move unit=md").warnings(), ElementsAre("WW-9"));
  EXPECT_THAT(first.then("activate unit=md card=2").warnings(), ElementsAre("WW-9"));
  const Played second = first.then("activate unit=md card=1\nmove unit=md\nphase");
  EXPECT_THAT(second.then("move unit=md").warnings(), Contains("WW-9"));
  EXPECT_THAT(second.then("activate unit=md card=2").warnings(), ElementsAre("WW-9"));
  const Played again = second.then("activate unit=md card=2 close=yes\nmove unit=md");
  EXPECT_THAT(again.warnings(), IsEmpty());
  EXPECT_THAT(again.then("phase\nactivate unit=md card=3 close=yes").warnings(),
              ElementsAre("WW-9"));
}

TEST(Cards, AnOpenHandIsCheckedAsItIsPlayed) {  // WW-9
  const Played played = card_game().then(R"(
    draw leader=gist outcome.cards=1,2,2
    phase name=phase-1
    activate unit=md card=1)");
  EXPECT_THAT(played.warnings(), IsEmpty());
  EXPECT_THAT(played.then("activate unit=militia card=1").warnings(), ElementsAre("WW-9"));
}

TEST(Cards, ASecretHandShowsOnlyToItsHolderAndTheUmpire) {  // WW-10
  const Played played = card_game().then(R"(
    draw leader=gist outcome.cards=2,2,3 secret=person:ann
    phase name=phase-1
    activate unit=md card=1)");
  EXPECT_THAT(played.warnings(), IsEmpty());  // a warning would give the hand away
  for (const std::string viewer : {"", " secret=person:bob", " secret=side:american"}) {
    EXPECT_THAT(played.then("hand leader=gist" + viewer).remarks(), HasSubstr("no hand"));
  }
  EXPECT_THAT(played.then("hand leader=gist secret=person:ann").remarks(), HasSubstr("2,2,3"));
  EXPECT_THAT(played.then("hand leader=gist secret=umpire").warnings(), ElementsAre("WW-9"));
}

TEST(Cards, TeamMatesShareAHandOnlyInContact) {  // WW-10
  const std::string show = "hand leader=gist shown-to=gates";
  EXPECT_THAT(card_game().then(show).warnings(), ElementsAre("WW-10"));
  EXPECT_THAT(card_game().then(show + " in-contact=yes").warnings(), IsEmpty());
}

TEST(Movement, AReserveMoveNeedsRoom) {  // WW-11
  const Played club = with("distance reserve-clearance 24; distance reserve-move 6");
  EXPECT_THAT(club.then("reserve unit=md enemy=24 distance=6").warnings(), IsEmpty());
  EXPECT_THAT(club.then("reserve unit=md enemy=23.5").warnings(), ElementsAre("WW-11"));
  EXPECT_THAT(club.then("reserve unit=md distance=7").warnings(), ElementsAre("WW-11"));
}

TEST(Actions, OnlyCertainPairsOfPartsMakeOneAction) {  // WW-12
  const std::string move = "move unit=md\n";
  const std::string form = "form unit=md formation=square\n";
  const std::string fire = "fire unit=md target=foot outcome.losses=0\n";
  const std::string face = "face unit=md\n";
  for (const std::string& action : {move + fire, form + move, form + fire, face}) {
    EXPECT_THAT(field().then(action).warnings(), IsEmpty()) << action;
  }
  for (const std::string& action : {move + move, move + form, fire + fire, face + fire,
                                    form + move + fire, "fall-back unit=md\n" + fire}) {
    EXPECT_THAT(field().then(action).warnings(), ElementsAre("WW-12")) << action;
  }
  EXPECT_THAT(field().then(move + "turn\n" + move).warnings(), IsEmpty());
}

TEST(Actions, MovingAfterFiringTakesAPassedCheck) {  // WW-12
  const Played fired = field().then("fire unit=md target=foot outcome.losses=0");
  const std::string check = "morale unit=md cause=move-after-fire outcome.result=";
  EXPECT_TRUE(fired.then("move unit=md").barred());
  EXPECT_TRUE(fired.then(check + "disordered\nmove unit=md").barred());
  EXPECT_THAT(fired.then(check + "pass\nmove unit=md").warnings(), IsEmpty());
}

TEST(Actions, GunsUnlimberBeforeTheyFire) {  // WW-12
  const std::string fire = "fire unit=guns target=md outcome.losses=0";
  const Played limbered = field().then("limber unit=guns\nturn");
  EXPECT_TRUE(limbered.then(fire).barred());
  EXPECT_THAT(limbered.then("unlimber unit=guns\n" + fire).warnings(), IsEmpty());
  EXPECT_THAT(
      limbered.then("option limbering=whole-action\nunlimber unit=guns\n" + fire).warnings(),
      ElementsAre("WW-12"));
}

TEST(Actions, AUnitMayRoutByChoice) {  // WW-12
  EXPECT_EQ(standing(field().then("rout unit=militia"), "militia"), "10 broken 0");
  EXPECT_EQ(standing(option("voluntary-rout=not-at-all").then("rout unit=militia"), "militia"),
            "12 broken 0");
}

TEST(Responses, EachNeedsItsOccasionAndCostsNoAction) {  // WW-13
  const std::string fire = "fire unit=md target=foot outcome.losses=0 response=";
  EXPECT_TRUE(field().then(fire + "return").barred());
  EXPECT_TRUE(field().then(fire + "charge").barred());
  EXPECT_TRUE(field().then("wheel unit=md in-time=yes").barred());
  EXPECT_THAT(field().then(fire + "passing band=long").warnings(), ElementsAre("WW-13"));
  EXPECT_THAT(field().then(fire + "ambush").warnings(), ElementsAre("WW-13"));

  const Played ambush = field().then("adjust unit=md hidden=yes\n" + fire + "ambush");
  EXPECT_THAT(ambush.warnings(), IsEmpty());
  EXPECT_FALSE(ambush.unit("md").is("hidden"));

  const Played replied = field().then(
      "fire unit=foot target=md outcome.losses=1\nmorale unit=md outcome.result=pass\n" + fire +
      "return");
  EXPECT_THAT(replied.warnings(), IsEmpty());
  EXPECT_THAT(replied.then("face unit=md").warnings(), IsEmpty());
  EXPECT_TRUE(replied.then(fire + "return").barred());
}

TEST(Responses, FireOnAPassingEnemyIsAtShortRange) {  // WW-13
  const std::string fire = "fire unit=md target=foot response=passing";
  EXPECT_EQ(field().then(fire).value("band"), "short");
  EXPECT_THAT(field().then(fire + " range=5").warnings(), ElementsAre("WW-13"));
}

TEST(Responses, ASecretUnitCanAmbush) {  // WW-13
  const Played ambush = field().then(R"(
    unit id=band side=american type=indians figures=8 secret=side:american
    fire unit=band target=foot response=ambush outcome.losses=2)");
  EXPECT_THAT(ambush.warnings(), IsEmpty());
  EXPECT_EQ(ambush.unit("foot").figures, 18);
}

TEST(Formations, EachHasItsLimits) {  // WW-14
  EXPECT_THAT(field().then("form unit=md formation=skirmish").warnings(), ElementsAre("WW-14"));
  EXPECT_THAT(field().then("form unit=rifles formation=skirmish").warnings(), IsEmpty());
  EXPECT_THAT(field().then("form unit=md formation=mass").warnings(), ElementsAre("WW-14"));
  EXPECT_THAT(field().then("unit id=x side=british type=line figures=56").warnings(), IsEmpty());
  EXPECT_THAT(field().then("unit id=x side=british type=line figures=57").warnings(),
              ElementsAre("WW-14"));
  EXPECT_TRUE(field().then("adjust unit=md formation=column\ncharge unit=md target=foot").barred());
  EXPECT_THAT(field()
                  .then("adjust unit=md formation=square")
                  .then("fire unit=foot target=md aspect=rear outcome.losses=0")
                  .owed(),
              IsEmpty());
}

TEST(Movement, DistanceIsCheckedWhereTheClubHasTheRate) {  // WW-15
  const Played club = with("move foot line 6; move horse line 12; move foot charge-bonus 2");
  EXPECT_THAT(club.then("move unit=foot distance=6.5").warnings(), ElementsAre("WW-15"));
  EXPECT_THAT(club.then("move unit=horse distance=12").warnings(), IsEmpty());
  EXPECT_EQ(club.then("charge unit=foot target=md distance=8").value("allowance"), "8");
  EXPECT_THAT(field().then("move unit=foot distance=60").remarks(), HasSubstr("not checked"));
}

TEST(Movement, WoodsAndPassingThroughBringDisorder) {  // WW-15
  EXPECT_EQ(standing(field().then("move unit=foot woods=yes"), "foot"), "20 disordered 1");
  EXPECT_EQ(standing(field().then("move unit=horse woods=yes"), "horse"), "8 good 0");
  EXPECT_EQ(field().then("move unit=md through=militia").waiting(), "disorders");
  const Played tangled = field().then("move unit=md woods=yes through=militia disorders=yes");
  EXPECT_EQ(standing(tangled, "md"), "16 disordered 2");
  EXPECT_EQ(standing(tangled, "militia"), "12 disordered 1");
}

TEST(Fire, OtherRangesComeFromTheClubsCharts) {  // WW-16
  EXPECT_EQ(field().then("fire unit=md target=foot range=4").waiting(), "chart.range.musket.short");
  const Played club =
      with("range rifle short 3; range rifle medium 8; range rifle long 12; range-effect long 50");
  const std::string fire = "fire unit=rifles target=foot range=";
  EXPECT_EQ(club.then(fire + "8").value("points"), "7");
  EXPECT_EQ(club.then(fire + "8.5").value("points"), "3");
  EXPECT_EQ(club.then(fire + "8.5 option.range-rounding=up").value("points"), "4");
  EXPECT_THAT(club.then(fire + "13").warnings(), ElementsAre("WW-16"));
}

TEST(Fire, EveryModifierCountsAndTheFirstVolleyOnlyOnce) {  // WW-17
  const Played club = with(
      "fire-rating E 0; fire-modifier mounted -1; fire-modifier disordered -2; "
      "fire-modifier rested 4; fire-modifier target-column 8; fire-modifier flank 16");
  const Played volley = club.then(R"(
    adjust unit=horse status=disordered
    adjust unit=md formation=column
    fire unit=horse target=md rested=yes aspect=flank cover=Fence advanced-on=yes)");
  EXPECT_EQ(volley.value("modifier"), "27");  // 3 - 1 - 2 + 4 + 8 + 16 - 1
  const Played second =
      field().then("fire unit=md target=foot outcome.losses=0\nturn\nfire unit=md target=foot");
  EXPECT_EQ(second.value("modifier"), "1");
  const Played guns = with("gun-points light-gun shot 6");
  EXPECT_EQ(guns.then("fire unit=guns target=md").value("modifier"), "4");
  EXPECT_EQ(guns.then("fire unit=guns target=md option.first-volley=small-arms").value("modifier"),
            "1");
}

TEST(Combat, AMissingCellIsAskedForAndABadOneRefused) {  // WW-18
  EXPECT_EQ(field().then("fire unit=md target=foot attack=6").waiting(), "chart.combat.16.10");
  EXPECT_THAT(field().refusal("chart name=combat row=1 column=1 value=3/x"), HasSubstr("3/4"));
  EXPECT_THAT(field().refusal("fire unit=md target=foot attack=7"), HasSubstr("not a face"));
  EXPECT_EQ(option("die=d10").then("fire unit=md target=foot attack=7").value("column"), "11");
}

TEST(Combo, MakingItAddsAHit) {  // WW-19
  const std::string fire = "fire unit=md target=foot cover=fence attack=1 combo=";
  EXPECT_EQ(field().then(fire + "2,3").unit("foot").figures, 16);
  EXPECT_EQ(field().then(fire + "2,2").unit("foot").figures, 17);
}

TEST(Combo, AMissingRowIsAskedForAndAnOddOneDoubted) {  // WW-19
  EXPECT_EQ(field().then("morale unit=md cause=first-in-range check=3,4").waiting(),
            "chart.combo.11");
  EXPECT_THAT(with("combo 11 6-7").warnings(), IsEmpty());
  EXPECT_THAT(with("combo 11 6,8").warnings(), ElementsAre("WW-19"));
  EXPECT_THAT(field().refusal("chart name=combo row=1 value=13"), HasSubstr("from 2 to 12"));
}

TEST(Combo, AStandInForOddsHasItsNumbersChances) {  // WW-19
  const ChartType& chart = system_named("washingtons-wars").chart("combo");
  const Battle battle = field().battle();
  for (int number = 0; number <= 36; ++number) {
    const auto totals =
        split(to_string(chart.stand_in(battle, {"combo", std::to_string(number)}).value()), ",");
    int chances = 0;
    for (int pair = 0; pair < 36; ++pair) {
      const std::string total = std::to_string(pair / 6 + pair % 6 + 2);
      chances += static_cast<int>(std::count(totals.begin(), totals.end(), total));
    }
    EXPECT_EQ(chances, number);
  }
  EXPECT_FALSE(chart.stand_in(option("combo-chances=unknown").battle(), {"combo", "11"}));
}

TEST(Artillery, CanisterModifiesTheDieAndLeavesThePoints) {  // WW-20
  const Played club =
      with("range light-gun short 6; gun-points light-gun shot 5; gun-points light-gun canister 9");
  const std::string close = "fire unit=guns target=md range=6";
  EXPECT_EQ(club.then(close).value("points"), "10");
  EXPECT_EQ(club.then(close).waiting(), "chart.fire-modifier.canister");
  const Played known = club.then(cells("fire-modifier canister 2"));
  EXPECT_EQ(known.then(close).value("modifier"), "6");  // 1 + 3 + 2
  EXPECT_EQ(known.then("fire unit=guns target=md range=40").value("modifier"), "4");
  EXPECT_EQ(known.then("fire unit=guns target=md range=40").value("points"), "10");

  // A game from version 1 goes on with the club's canister points.
  EXPECT_EQ(club.system().empty_battle(1).option("canister"), "points");
  const Played old = known.then("option canister=points\n" + close);
  EXPECT_EQ(old.value("points"), "18");
  EXPECT_EQ(old.value("modifier"), "4");
}

TEST(Artillery, HitsOnABatteryAreDicedForGunOrCrew) {  // WW-20
  const Played hit = with(
                         "artillery-hit 1 nothing; artillery-hit 4 crew; artillery-hit 6 gun; "
                         "gun-strength light-gun 1; gun-points light-gun shot 5; "
                         "fire-modifier crew-hit -1")
                         .then("fire unit=md target=guns outcome.losses=4 artillery=1,4,4,6");
  EXPECT_EQ(hit.unit("guns").figures, 4);
  const Played reply = hit.then("fire unit=guns target=md");
  EXPECT_EQ(reply.value("points"), "5");
  EXPECT_EQ(reply.value("modifier"), "2");  // 1 + 3 - 2
  EXPECT_EQ(hit.then("fire unit=rifles target=guns outcome.gun-hits=1").unit("guns").status,
            "destroyed");
}

// Each modifier is a different power of two, so that a sum shows which were taken.
Played melee_club() {
  return with(
      "melee-rating C 0; melee-modifier regular-first-round 1; melee-modifier charging 2; "
      "melee-modifier pistols-first-round 4; melee-modifier irregular -8; "
      "melee-modifier irregular-third-round 16; melee-modifier mounted 8; melee-modifier flank 16; "
      "cover fence melee -32");
}

// One side's modifier, with the other's hits stated so that no die is waited for first.
std::string melee_modifier(const Played& played, const std::string& who, const std::string& facts) {
  return played.then("melee " + facts + " outcome." + who + "-losses=0").value(who + "-modifier");
}

TEST(Melee, TheAttackersCircumstancesCount) {  // WW-21
  const Played club = melee_club().then("adjust unit=horse pistols=yes");
  const std::string facts = "unit=horse target=md aspect=flank cover=fence charging=yes";
  EXPECT_EQ(melee_modifier(club, "attacker", facts), "-1");  // 1 + 2 + 4 + 8 + 16 - 32
  EXPECT_EQ(melee_modifier(club.then("option first-round-bonuses=one"), "attacker", facts), "-5");
}

TEST(Melee, RegularsTellInTheFirstRoundAndIrregularsInTheThird) {  // WW-21
  const std::string pair = "unit=foot target=militia";
  const std::string round = "melee " + pair +
                            " outcome.attacker-losses=0 outcome.defender-losses=0\n"
                            "morale unit=foot outcome.result=pass\n"
                            "morale unit=militia outcome.result=pass";
  Played fight = melee_club().then("adjust unit=militia pistols=yes\ncharge " + pair);
  const std::vector<std::pair<std::string, std::string>> expected{
      {"3", "-4"}, {"0", "-8"}, {"0", "8"}, {"0", "-8"}};
  for (const auto& [attacker, defender] : expected) {
    EXPECT_EQ(melee_modifier(fight, "attacker", pair), attacker);
    EXPECT_EQ(melee_modifier(fight, "defender", pair), defender);
    fight = fight.then(round);
    EXPECT_THAT(fight.owed(), ElementsAre("foot melee next-round"));
  }
  EXPECT_EQ(melee_modifier(fight.then("option third-round-bonus=onward"), "defender", pair), "8");
}

TEST(Melee, ItGoesOnUntilOneSideGivesGround) {  // WW-21
  const std::string round =
      "melee unit=foot target=md outcome.attacker-losses=1 outcome.defender-losses=2\n"
      "morale unit=foot outcome.result=pass\n";
  const std::string check = "morale unit=md outcome.result=disordered";
  EXPECT_THAT(field().then(round + check).owed(), ElementsAre("foot melee next-round"));
  EXPECT_THAT(field().then(round + check + " outcome.retreat=yes").owed(), IsEmpty());
  EXPECT_THAT(field().then(round + "withdraw unit=md").owed(), IsEmpty());
  const Played slow = option("melee-rounds=one-a-turn").then(round + check);
  EXPECT_THAT(slow.owed(), IsEmpty());
  EXPECT_THAT(slow.then("turn").owed(), ElementsAre("foot melee next-round"));
  EXPECT_THAT(field().then(round + check + "\nwaive unit=foot\nturn").owed(), IsEmpty());
}

TEST(Charge, TheTargetChecksAndMayThenFireOrWheel) {  // WW-22
  EXPECT_THAT(charged().owed(), ElementsAre("militia morale charged", "foot melee charge"));
  const std::string fire = "fire unit=militia target=foot outcome.losses=1";
  EXPECT_THAT(charged().then(fire).warnings(), ElementsAre("WW-22"));
  const Played steady = charged().then("morale unit=militia outcome.result=pass");
  EXPECT_THAT(steady.then(fire).warnings(), IsEmpty());
  EXPECT_THAT(steady.then("wheel unit=militia in-time=yes").warnings(), IsEmpty());
  EXPECT_THAT(steady.then("wheel unit=militia in-time=no\n" + fire).warnings(),
              ElementsAre("WW-22"));
  const Played wavering = charged().then("morale unit=militia outcome.result=disordered");
  EXPECT_TRUE(wavering.then(fire).barred());
  EXPECT_TRUE(wavering.then("wheel unit=militia in-time=yes").barred());
  EXPECT_THAT(field().then("charge unit=foot target=md nearest=militia").warnings(),
              ElementsAre("WW-22"));
}

TEST(Charge, AChargerThatIsHitMustPassToMakeContact) {  // WW-22
  const Played hit = charged().then(
      "morale unit=militia outcome.result=pass\nfire unit=militia target=foot outcome.losses=1");
  const std::string melee =
      "\nmelee unit=foot target=militia outcome.attacker-losses=0 outcome.defender-losses=0";
  EXPECT_THAT(hit.then("morale unit=foot outcome.result=pass" + melee).warnings(), IsEmpty());
  EXPECT_TRUE(hit.then("morale unit=foot outcome.result=disordered" + melee).barred());
  EXPECT_EQ(hit.then("morale unit=foot outcome.result=fail failure=1").waiting(),
            "chart.failure.1.charge");
}

TEST(Charge, TwoChargersBothFightBeforeTheirTargetChecks) {  // WW-22
  const std::string outcome =
      " target=militia outcome.attacker-losses=0 outcome.defender-losses=1\n";
  const Played fought = charged()
                            .then(
                                "charge unit=horse target=militia enters-range=no\nmorale "
                                "unit=militia outcome.result=pass")
                            .then("melee unit=foot" + outcome + "melee unit=horse" + outcome);
  EXPECT_THAT(fought.warnings(), IsEmpty());
  EXPECT_THAT(fought.then("morale unit=militia outcome.result=broken").owed(),
              ElementsAre("foot morale melee", "horse morale melee"));
}

TEST(Charge, ATargetThatGivesWayGetsClear) {  // WW-22
  const std::string check = "morale unit=militia outcome.result=shaken outcome.retreat=yes";
  EXPECT_THAT(charged().then(check).owed(), IsEmpty());
  EXPECT_THAT(charged().then(check + " option.target-gives-way=caught").owed(),
              ElementsAre("foot melee charge"));
}

TEST(Charge, LowMoraleMeansACheckBeforeSettingOff) {  // WW-23
  const Played urged = field().then("charge unit=militia target=foot low-morale=yes");
  EXPECT_THAT(urged.owed(), ElementsAre("militia morale charging"));
  EXPECT_THAT(urged.then("morale unit=militia outcome.result=disordered").owed(), IsEmpty());
  EXPECT_THAT(
      urged.then("morale unit=militia outcome.result=pass").owed(),
      ElementsAre("foot morale charged", "militia melee charge", "militia morale first-in-range"));
}

TEST(Morale, ComingIntoRangeCallsForACheckOnceAGame) {  // WW-23
  const Played near = field().then("move unit=md enters-range=yes");
  EXPECT_THAT(near.owed(), ElementsAre("md morale first-in-range"));
  const Played later = near.then("morale unit=md outcome.result=pass\nturn");
  EXPECT_THAT(later.then("move unit=md enters-range=yes").owed(), IsEmpty());
  EXPECT_TRUE(later.then("morale unit=md outcome.result=pass").barred());
}

TEST(Morale, HoldingFireCallsForACheckUnlessTheActionGoesOnToFire) {  // WW-23
  const Played moved = field().then("move unit=md target-in-range=yes");
  EXPECT_THAT(moved.owed(), ElementsAre("md morale holding-fire"));
  EXPECT_THAT(moved.then("fire unit=md target=foot outcome.losses=0").owed(), IsEmpty());
}

TEST(Morale, OneCheckAnswersEveryCauseUnlessTheClubTakesOneEach) {  // WW-23
  const Played raked = field().then("fire unit=foot target=md aspect=flank outcome.losses=1");
  EXPECT_THAT(raked.owed(), ElementsAre("md morale hits", "md morale flanked"));
  const std::string check = "morale unit=md outcome.result=pass";
  EXPECT_THAT(raked.then(check).owed(), IsEmpty());
  EXPECT_THAT(raked.then(check + " option.morale-checks=one-each").owed(),
              ElementsAre("md morale flanked"));
}

TEST(Morale, RegularsHeedOnlyRegulars) {  // WW-23
  const std::string breaks = "morale cause=holding-fire outcome.result=broken unit=";
  EXPECT_THAT(field().then(breaks + "militia seen-by=md,rifles").owed(),
              ElementsAre("rifles morale friend-broke"));
  EXPECT_THAT(field().then(breaks + "foot seen-by=horse").owed(),
              ElementsAre("horse morale friend-broke"));
  const std::string check = "\nmorale unit=md cause=friend-broke outcome.result=pass";
  EXPECT_TRUE(field().then(breaks + "militia" + check).barred());
}

TEST(Morale, ARoutByChoiceAlarmsNobody) {  // WW-23
  const Played routed = field().then("rout unit=foot seen-by=horse");
  EXPECT_THAT(routed.owed(), IsEmpty());
  EXPECT_THAT(routed.warnings(), IsEmpty());
  EXPECT_TRUE(routed.then("morale unit=horse cause=friend-broke outcome.result=pass").barred());
}

TEST(Morale, AChargeCanBringAUnitWithinRangeForTheFirstTime) {  // WW-23
  const std::string charge = "charge unit=foot target=md";
  const Played first = field().then(charge);
  EXPECT_THAT(first.owed(),
              ElementsAre("md morale charged", "foot melee charge", "foot morale first-in-range"));
  EXPECT_THAT(first.then("morale unit=foot outcome.result=disordered").owed(),
              ElementsAre("md morale charged"));
  for (const std::string earlier :
       {"move unit=foot enters-range=yes\nmorale unit=foot outcome.result=pass",
        "fire unit=foot target=md outcome.losses=0", "fire unit=md target=foot outcome.losses=0"}) {
    EXPECT_THAT(field().then(earlier + "\nturn\n" + charge).owed(),
                Not(Contains("foot morale first-in-range")))
        << earlier;
  }
}

TEST(Morale, TheCoverInWhichAUnitWasShotAtCountsUntilItMoves) {  // WW-24
  const Played hit = field().then("fire unit=md target=foot cover=fence outcome.losses=3");
  EXPECT_EQ(hit.then("morale unit=foot").value("combo"), "12");  // 11 - 2 + 3
  EXPECT_EQ(hit.then("morale unit=foot cover=open").value("combo"), "14");
  EXPECT_EQ(hit.then("move unit=foot\nmorale unit=foot").value("combo"), "14");
}

TEST(Morale, OnlyHitsNotYetCheckedForCount) {  // WW-24
  const std::string fire = "fire unit=foot target=md outcome.losses=2\n";
  EXPECT_EQ(field().then(fire + fire + "morale unit=md").value("combo"), "15");
  const Played again = field().then(fire + "morale unit=md outcome.result=pass\n" + fire);
  EXPECT_EQ(again.then("morale unit=md").value("combo"), "13");
  EXPECT_EQ(again
                .then(cells("morale-modifier flanked 5") +
                      "fire unit=horse target=md aspect=rear outcome.losses=0\nmorale unit=md")
                .value("combo"),
            "18");
  EXPECT_EQ(again.then("morale unit=md option.morale-hits=chart").waiting(), "chart.morale-hits.2");
}

TEST(Morale, AFailureCellIsReadAsPeopleWriteIt) {  // WW-25
  const Played failed = field().then(R"(
    chart name=failure row=2 column=melee value="Retreat 4in, shaken and 3 markers" made-up=yes
    melee unit=foot target=md outcome.attacker-losses=0 outcome.defender-losses=0
    morale unit=md outcome.result=fail failure=2)");
  EXPECT_EQ(standing(failed, "md"), "16 shaken 3");
  EXPECT_THAT(failed.remarks(), HasSubstr("retreat 4 inches"));
  EXPECT_THAT(field().refusal("chart name=failure row=1 column=other value=panic"),
              HasSubstr("disordered, shaken or broken"));
}

TEST(Disorder, MarkersAddUpAndHoldAUnitBack) {  // WW-26
  const std::string fail = "morale unit=md cause=holding-fire outcome.result=fail failure=6\n";
  const Played disordered = field().then(fail + fail + "turn");
  EXPECT_EQ(standing(disordered, "md"), "16 disordered 3");
  const std::string fire = "fire unit=md target=foot outcome.losses=0";
  EXPECT_TRUE(disordered.then("move unit=md advance=yes").barred());
  EXPECT_TRUE(disordered.then("charge unit=md target=foot").barred());
  EXPECT_TRUE(disordered.then(fire).barred());
  EXPECT_FALSE(disordered.then(fire + " advanced-on=yes").barred());
  EXPECT_FALSE(disordered.then("fire unit=foot target=md outcome.losses=0\n" + fire).barred());
  EXPECT_THAT(disordered.then("form unit=md formation=column").remarks(), HasSubstr("penalty"));
}

TEST(Disorder, MarkersAndStatusStayInStepThroughTableOperations) {  // WW-26
  const Played marked = field().then("adjust unit=md counter=disorder value=2");
  EXPECT_EQ(standing(marked, "md"), "16 disordered 2");
  EXPECT_EQ(standing(marked.then("adjust unit=md status=good"), "md"), "16 good 0");
  EXPECT_EQ(standing(marked.then("split unit=md id=wing figures=4"), "wing"), "4 disordered 2");
  EXPECT_EQ(standing(marked.then("merge unit=md into=militia"), "militia"), "28 disordered 2");
}

TEST(Shaken, TheyKeepTheirFormationAndFireOnlyAtACharge) {  // WW-27
  const Played shaken = in_state("md", "shaken");
  const std::string fire = "fire unit=md target=foot outcome.losses=0";
  const std::string pass = "\nmorale unit=md outcome.result=pass\n";
  EXPECT_TRUE(shaken.then("form unit=md formation=square").barred());
  EXPECT_TRUE(shaken.then(fire).barred());
  EXPECT_THAT(shaken.then("charge unit=foot target=md" + pass + fire).warnings(), IsEmpty());
  const Played separate = shaken.then("option shaken-limits=separate");
  EXPECT_FALSE(separate.then(fire).barred());
  EXPECT_TRUE(separate.then("fire unit=foot target=md outcome.losses=1" + pass + fire).barred());
}

TEST(Broken, TheyFleeALetterWorseAndIrregularsLoseTwo) {  // WW-28
  const std::string breaks = " cause=holding-fire outcome.result=broken\n";
  const Played broken =
      field().then("morale unit=md" + breaks + "morale unit=militia" + breaks +
                   "morale unit=militia" + breaks + "morale unit=rifles" + breaks);
  EXPECT_EQ(standing(broken, "md"), "16 broken 0");
  EXPECT_EQ(standing(broken, "militia"), "10 broken 0");
  EXPECT_EQ(broken.unit("militia").word("morale"), "D");
  EXPECT_EQ(broken.unit("rifles").word("morale"), "E");
  EXPECT_EQ(broken.unit("md").word("formation"), "mass");
  EXPECT_TRUE(broken.then("fire unit=md target=foot outcome.losses=0").barred());
  EXPECT_FALSE(broken.then("move unit=md").barred());
}

TEST(Rally, OneMarkerGoesEachTurnWhetherOrNotThePhaseIsLogged) {  // WW-29
  const Played marked = field().then("adjust unit=md counter=disorder value=2");
  for (const char* lines :
       {"turn", "phase name=rally", "phase name=rally\nphase name=rally\nturn"}) {
    EXPECT_EQ(standing(marked.then(lines), "md"), "16 disordered 1") << lines;
  }
  EXPECT_EQ(standing(marked.then("turn\nturn"), "md"), "16 good 0");
}

TEST(Rally, AnAttachedLeaderRemovesMore) {  // WW-29
  const Played marked = with("leader 1 markers 2").then("adjust unit=md counter=disorder value=5");
  EXPECT_TRUE(marked.then("rally unit=md").barred());
  for (const std::string phase : {"", "phase name=rally\n"}) {
    EXPECT_EQ(standing(marked.then(phase + "rally unit=md leader=gist\nturn"), "md"),
              "16 disordered 2");
  }
}

TEST(Rally, ALeaderLiftsAUnitOneStepOrDiesTrying) {  // WW-30
  const Played broken = with(
                            "leader 1 rally 1; rally-rating D -2; rally-casualties 2 -1; "
                            "rally irregular 3; rally need 8; rally fatal 3")
                            .then("rout unit=militia\nleader id=gist attach=militia");
  const std::string rally = "rally unit=militia rally.total=";  // +1 in all
  EXPECT_EQ(broken.then(rally + "6").unit("militia").status, "broken");
  const Played shaken = broken.then(rally + "7");
  EXPECT_EQ(shaken.unit("militia").status, "shaken");
  EXPECT_EQ(standing(shaken.then("turn\n" + rally + "7\nturn"), "militia"), "10 disordered 1");
  EXPECT_FALSE(killed(broken.then(rally + "3"), "gist"));
  EXPECT_TRUE(killed(broken.then(rally + "2"), "gist"));
  EXPECT_EQ(broken.then(rally + "6 option.rally-roll=low").unit("militia").status, "shaken");
}

TEST(Forces, AnAssumedSizeOfStandSaysSo) {  // WW-3
  const std::string fire = "fire unit=md target=foot outcome.losses=4";
  EXPECT_THAT(field().then(fire).remarks(), HasSubstr("four figures to a stand is assumed"));
  EXPECT_THAT(field().then("adjust unit=foot per-stand=4\n" + fire).remarks(),
              Not(HasSubstr("assumed")));
  EXPECT_THAT(field().then("unit id=x side=british type=line figures=57").remarks(),
              HasSubstr("is assumed"));
}

TEST(Fire, AnAssumedRangeSaysSo) {  // WW-16
  EXPECT_THAT(field().then("fire unit=md target=foot").remarks(), HasSubstr("range is assumed"));
  EXPECT_THAT(field().then("fire unit=md target=foot range=5").remarks(), IsEmpty());
}

TEST(Disorder, AUnitThatJoinsDisorderedHasAMarker) {  // WW-26
  EXPECT_EQ(
      standing(field().then("unit id=x side=british type=line figures=8 status=disordered"), "x"),
      "8 disordered 1");
}

TEST(Prompts, NameTheLeaderAndTheSideThatWon) {  // WW-4, WW-6
  const Played unrated = card_game().then("leader id=x name=Morgan side=american\ndraw leader=x");
  EXPECT_THAT(unrated.last().prompt.value().text, HasSubstr("Morgan"));
  EXPECT_THAT(field().then("initiative outcome.winner=british").last().prompt.value().text,
              HasSubstr("the British"));
}

Played hit_by_foot() {
  return field().then(
      "fire unit=foot target=md outcome.losses=1\nmorale unit=md outcome.result=pass");
}

TEST(Responses, FireIsReturnedOnlyAtTheEnemyThatHit) {  // WW-13
  const std::string at_horse = "fire unit=md target=horse outcome.losses=1";
  const Played wrong = hit_by_foot().then(at_horse + " response=return");
  EXPECT_THAT(wrong.warnings(), ElementsAre("WW-13"));
  EXPECT_EQ(wrong.unit("horse").figures, 7);

  // Unless it is called a response, that shot is the unit's action, and may itself be answered.
  const Played own = hit_by_foot().then(at_horse + "\nmorale unit=horse outcome.result=pass");
  EXPECT_THAT(own.then("fire unit=horse target=md response=return outcome.losses=0").warnings(),
              IsEmpty());
  EXPECT_THAT(own.then("face unit=md").warnings(), ElementsAre("WW-12"));
}

TEST(Responses, HitsFromHidingOrFromVersionOneMayBeAnswered) {  // WW-13
  const std::string reply = "fire unit=md target=foot response=return outcome.losses=0";
  EXPECT_THAT(field().having({Remembers{{"md"}, "may-reply"}}).then(reply).warnings(), IsEmpty());
  const Played ambushed = field().then(R"(
    unit id=band side=british type=indians figures=8 secret=side:british
    fire unit=band target=md response=ambush outcome.losses=1
    morale unit=md outcome.result=pass)");
  EXPECT_THAT(ambushed.then(reply).warnings(), IsEmpty());
}

TEST(Responses, AreForUnitsThatAreNotActiveAndOnceForEachEnemy) {  // WW-13
  const std::string fire = "fire unit=md response=passing outcome.losses=0 target=";
  const Played once = field().then(fire + "foot");
  EXPECT_THAT(once.then(fire + "horse").warnings(), IsEmpty());
  EXPECT_THAT(once.then(fire + "foot").warnings(), ElementsAre("WW-13"));
  const Played own_go =
      field().then("initiative outcome.winner=american choice=act\nphase name=acting-actions");
  EXPECT_THAT(own_go.then(fire + "foot").warnings(), ElementsAre("WW-13"));
}

TEST(Charge, WoodsAndPassingThroughDisorderAChargerToo) {  // WW-15
  const Played wooded = field().then("charge unit=foot target=md woods=yes");
  EXPECT_THAT(wooded.warnings(), IsEmpty());
  EXPECT_EQ(standing(wooded, "foot"), "20 disordered 1");
  EXPECT_THAT(wooded.owed(), Contains("foot melee charge"));
  EXPECT_EQ(standing(field().then("charge unit=horse target=md woods=yes"), "horse"), "8 good 0");

  const Played urged = field().then(
      "charge unit=md target=foot low-morale=yes woods=yes through=militia disorders=yes");
  EXPECT_EQ(standing(urged, "md"), "16 good 0");
  const Played gone = urged.then("morale unit=md outcome.result=pass");
  EXPECT_EQ(standing(gone, "md"), "16 disordered 2");
  EXPECT_EQ(standing(gone, "militia"), "12 disordered 1");
}

TEST(Actions, RegroupingEarnsNoSecondActionOrFirstVolley) {  // WW-9, WW-12, WW-17
  const std::string fire = " target=foot outcome.losses=0\n";
  const Played fired = field().then("fire unit=militia" + fire);
  const Played merged = fired.then("merge unit=militia into=md");
  EXPECT_THAT(merged.then("fire unit=md" + fire).warnings(), ElementsAre("WW-12"));
  EXPECT_EQ(merged.then("turn\nfire unit=md target=foot").value("modifier"), "1");
  EXPECT_THAT(fired.then("split unit=militia id=wing figures=4\nfire unit=wing" + fire).warnings(),
              ElementsAre("WW-12"));
  EXPECT_THAT(card_game()
                  .then("phase name=phase-1\nactivate unit=militia card=1")
                  .then("merge unit=militia into=md\nphase\nactivate unit=md card=2")
                  .warnings(),
              ElementsAre("WW-9"));
}

TEST(Melee, TheDefendersCoverIsNotAskedForTwice) {  // WW-21
  const Played fenced = melee_club().then("fire unit=horse target=md cover=fence outcome.losses=0");
  EXPECT_EQ(melee_modifier(fenced, "attacker", "unit=foot target=md"), "-31");  // 1 - 32
  EXPECT_EQ(melee_modifier(fenced, "attacker", "unit=foot target=md cover=open"), "1");
  EXPECT_EQ(fenced.offer("melee", "foot", "md").known, (Named<Value>{{"cover", "fence"}}));
}

TEST(Melee, WhatGunnersCountForIsAskedFor) {  // WW-16
  const std::string fight = "melee unit=md target=guns outcome.defender-losses=0";
  EXPECT_EQ(field().then(fight).waiting(), "chart.gunners.melee");
  EXPECT_EQ(with("gunners melee 50").then(fight).value("defender-points"), "2");
}

TEST(Melee, SeveralUnitsRollEachForItselfAndTheOwnerSharesOutTheHits) {  // WW-16, WW-21
  // Foot: 2 + 1 for the first round. Horse: 1 + 1 + 8 mounted + 16 on the flank. Defenders: 3 + 1.
  const Played club = melee_club().then(cells("combat 20 3 2; combat 8 26 1"));
  const std::string round =
      "melee unit=foot on-flank=horse target=md attacker-attack=2 attacker-attack-horse=1 "
      "defender-attack=3 defender-combo.total=7";
  EXPECT_EQ(club.then(round).waiting(), "losses-foot");
  const Played fought = club.then(round + " losses-foot=2");
  EXPECT_THAT(fought.warnings(), IsEmpty());
  EXPECT_EQ(standing(fought, "md"), "13 good 0");
  EXPECT_EQ(standing(fought, "foot"), "18 good 0");
  EXPECT_EQ(standing(fought, "horse"), "7 good 0");
  EXPECT_THAT(fought.owed(), IsSupersetOf({"foot melee next-round", "horse melee next-round",
                                           "horse morale hits", "md morale melee"}));
}

const std::string kBloodless = " outcome.attacker-losses=0 outcome.defender-losses=0\n";

std::string all_pass(const std::vector<std::string>& units) {
  std::string lines;
  for (const std::string& unit : units) lines += "morale outcome.result=pass unit=" + unit + "\n";
  return lines;
}

TEST(Melee, AnAttackerFightsOnWithWhicheverDefenderStands) {  // WW-21
  for (const std::string& round :
       {"melee unit=foot target=md against=militia" + kBloodless,
        "melee unit=foot target=md" + kBloodless + "melee unit=foot target=militia" + kBloodless}) {
    const Played fought = field().then(round);
    EXPECT_THAT(fought.warnings(), IsEmpty()) << round;
    const Played steady = fought.then(all_pass({"foot", "md", "militia"}) + round);
    EXPECT_EQ(steady.value("round"), "2") << round;
    const Played one_left =
        fought.then(all_pass({"foot", "militia"}) + "morale unit=md outcome.result=broken");
    ASSERT_THAT(one_left.owed(), ElementsAre("foot melee next-round")) << round;
    EXPECT_EQ(one_left.battle().owed.front().target.text, "militia");
  }
}

TEST(Melee, PairsLoggedOneByOneAreOneRound) {  // WW-16
  const std::string first = "melee unit=foot target=md outcome.defender-losses=4 ";
  const std::string second = "melee unit=horse target=md outcome.defender-losses=0";
  const Played all = melee_club().then(first + "outcome.attacker-losses=0");
  const Played joined = all.then(second);
  EXPECT_EQ(joined.waiting(), "");
  EXPECT_EQ(joined.value("defender-points"), "0");
  EXPECT_THAT(joined.warnings(), IsEmpty());

  // Going over is kept, with a warning.
  const Played twice = all.then(second + " defender-attack=1 chart.combat.12.2=1");
  EXPECT_THAT(twice.warnings(), ElementsAre("WW-16"));
  EXPECT_EQ(twice.unit("horse").figures, 7);
  EXPECT_THAT(all.then(second + " outcome.attacker-losses=1").warnings(), ElementsAre("WW-16"));

  // The owner may divide the figures, and the first pair's hits do not thin the second's.
  const Played some =
      melee_club().then(first + "rule.defender-points=6 defender-attack=1 chart.combat.6.2=0");
  EXPECT_EQ(some.then(second).value("defender-points"), "10");
  EXPECT_EQ(all.then("split unit=md id=wing figures=4")
                .then("melee unit=horse target=wing outcome.defender-losses=0")
                .value("defender-points"),
            "0");

  const Played next = joined.then(all_pass({"foot", "horse", "md"}));
  EXPECT_EQ(next.then(second).value("defender-points"), "12");
}

TEST(Melee, TooManyRoundsOrWalkingAwayDrawsAWarning) {  // WW-21
  const std::string round = "melee unit=foot target=md" + kBloodless;
  const Played slow = option("melee-rounds=one-a-turn").then(round + all_pass({"foot", "md"}));
  EXPECT_THAT(slow.then(round).warnings(), ElementsAre("WW-21"));
  EXPECT_THAT(slow.then("turn\n" + round).warnings(), IsEmpty());
  for (const std::string move : {"move unit=foot", "move unit=md", "turn\nfall-back unit=md"}) {
    EXPECT_THAT(slow.then(move).warnings(), ElementsAre("WW-21")) << move;
    EXPECT_THAT(slow.then(move + "\nturn").owed(), IsEmpty()) << move;
  }
}

TEST(Melee, OneFromVersionOneGoesOn) {  // WW-21
  EXPECT_EQ(field().system().empty_battle(1).option("first-round-bonuses"), "one");
  const Played stored = field().having({Remembers{{"foot"}, "fighting", "md", Lasts::game},
                                        Remembers{{"foot"}, "rounds", 2, Lasts::game}});
  EXPECT_THAT(stored.then("turn").owed(), ElementsAre("foot melee next-round"));
  EXPECT_EQ(stored.then("melee unit=foot target=md" + kBloodless).value("round"), "3");
}

TEST(Offers, AreWhatTheUnitCanDoBestFirst) {  // WW-12, WW-27, WW-28, WW-30
  EXPECT_THAT(field().offered("foot"), ElementsAre("fire", "move", "form", "face", "fall-back",
                                                   "charge", "morale", "rout", "reserve", "melee"));
  EXPECT_THAT(field().offered("guns"), Contains("limber"));
  EXPECT_THAT(field().offered("guns"), Not(Contains("unlimber")));
  EXPECT_THAT(in_state("md", "broken").offered("md"),
              ElementsAre("move", "rally", "morale", "reserve"));
  EXPECT_THAT(in_state("md", "shaken").offered("md"), Not(Contains("form")));
  EXPECT_EQ(in_state("md", "shaken").then("phase name=rally").offered("md").front(), "rally");
  EXPECT_EQ(card_game().then("phase name=phase-1").offered("md").front(), "activate");
}

TEST(Offers, AUnitAndATargetMeanWhatThePhaseIsFor) {  // WW-6, WW-13, WW-22
  const auto first_in = [](const std::string& phase) {
    return field().then("phase name=" + phase).offered("foot", "md").front();
  };
  EXPECT_EQ(first_in("acting-charges"), "charge");
  EXPECT_EQ(first_in("acting-actions"), "fire");
  EXPECT_EQ(first_in("melee"), "melee");
  EXPECT_EQ(charged().offered("militia").front(), "morale");
  const std::vector<std::string> steady =
      charged().then("morale unit=militia outcome.result=pass").offered("militia");
  EXPECT_THAT((std::vector(steady.begin(), steady.begin() + 2)), ElementsAre("fire", "wheel"));
}

TEST(Offers, LeaveOutWhatDoesNotApplyAndWhatIsKnown) {  // WW-13, WW-15, WW-24, WW-31
  EXPECT_THAT(field().offer("fire", "foot", "md").omit,
              ElementsAre("advanced-on", "gun-hits", "crew-hits"));
  EXPECT_THAT(field().offer("move", "horse").omit, ElementsAre("woods"));
  EXPECT_EQ(hit_by_foot().offer("fire", "md", "foot").known,
            (Named<Value>{{"response", "return"}}));
  const Played hit = field().then("fire unit=md target=foot cover=fence outcome.losses=3");
  EXPECT_EQ(hit.offer("morale", "foot").known, (Named<Value>{{"cover", "fence"}}));
  const Played wiped_out =
      field().then("leader id=gist attach=md\nfire unit=foot target=md outcome.losses=16");
  EXPECT_THAT(wiped_out.offered("md"), ElementsAre("leader-risk"));
}

TEST(Scenarios, EachHasItsPublishedTotalsInPlaceholderUnits) {  // WW-32
  const Named<std::vector<int>> published{
      {"bunker-hill", {200, 0, 220}}, {"guilford-courthouse", {180, 0, 200}},
      {"savannah", {90, 0, 70}},      {"monmouth", {190, 170, 450}},
      {"camden", {170, 0, 150}},      {"ticonderoga", {240, 0, 170}},
      {"quebec", {200, 0, 200}},      {"germantown", {460, 0, 760}}};
  Named<std::vector<int>> mustered;
  for (const Scenario& scenario : system_named("washingtons-wars").scenarios) {
    const Played start = play_cleanly("game system=washingtons-wars\n" + scenario.notation);
    std::vector<int>& totals = mustered[scenario.name] = {0, 0, 0};
    for (const Unit& unit : start.battle().units) {
      EXPECT_THAT(unit.name, HasSubstr("placeholder"));
      const int british = unit.gone() ? 1 : 0;
      totals[unit.side.text == "british" ? british : 2] += unit.figures;
    }
  }
  EXPECT_EQ(mustered, published);
}

}  // namespace
}  // namespace adjutant::rules
