#include <gmock/gmock.h>

#include "rules/notation/actions.h"
#include "rules/odds.h"
#include "rules/support/examples.h"
#include "rules/table/table.h"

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
    game system=pony-wars
    side id=column
    side id=hostiles
    unit id=foot side=column type=regular-foot figures=6 base=3
    unit id=horse side=column type=regular-horse figures=4 base=2
    unit id=gun side=column type=guns figures=3 base=3
    unit id=gatling side=column type=machine-gun figures=2 base=2
    unit id=levy side=column type=allied-foot figures=4 base=4
    unit id=train side=column type=wagons figures=1
    unit id=impi side=hostiles type=hostile-foot figures=12 base=4
    unit id=riders side=hostiles type=hostile-horse figures=2 base=2
    turn)");
}

Played play(const std::string& lines) { return field().then(lines); }
Played with(const std::string& option, const std::string& lines) {
  return play("option " + option).then(lines);
}
Played volley(const std::string& fields) { return play("fire unit=foot target=impi " + fields); }
int hits_on(const Played& played, const std::string& id) { return played.unit(id).counter("hits"); }

// The faces that succeed in the roll for which the last line waits.
std::vector<int> faces_wanted(const Played& played) {
  return listed(played.last().prompt.value().pool.hits);
}
int dice_wanted(const Played& played) { return played.last().prompt.value().pool.dice; }

const std::string kDeck = R"(
    chart name=deck-size row=hostiles value=3
    chart name=deck row=1 value=Quiet
    chart name=deck row=2 value=Drums
    chart name=deck row=3 value=Ambush
)";

TEST(Deck, ACardIsRecordedWithNoChartAtAll) {  // PW-1
  for (const std::string fields : {"text=Drums arrivals=Riders", "outcome.text=Drums"}) {
    EXPECT_EQ(play("card " + fields).waiting(), "");
    EXPECT_THAT(play("card " + fields).warnings(), IsEmpty());
  }
  EXPECT_THAT(play("card text=Drums\ncard text=Dust").warnings(), ElementsAre("PW-1"));
}

TEST(Deck, WhatTheClubHasNotEnteredIsAskedFor) {  // PW-1
  EXPECT_EQ(play("card").waiting(), "chart.deck-size.hostiles");
  EXPECT_EQ(play("card number=7").waiting(), "chart.deck.7");
}

TEST(Deck, TheDieCountsOnlyTheCardsLeftUntilAShuffle) {  // PW-1
  const Played second = play(kDeck + "card number=2\nturn");
  EXPECT_EQ(second.then("card").last().prompt.value().pool.die.sides, 2);
  EXPECT_THAT(second.then("card draw=2").remarks(), HasSubstr("Ambush"));
  EXPECT_THAT(second.then("card draw=2 shuffle=yes").remarks(), HasSubstr("Drums"));
  EXPECT_THAT(second.then("card number=2").remarks(), HasSubstr("counts as shuffled"));

  const Played last = second.then("card draw=2\nturn\ncard");
  EXPECT_THAT(last.remarks(), HasSubstr("Quiet"));
  EXPECT_EQ(last.then("turn\ncard").last().prompt.value().pool.die.sides, 3);
}

TEST(Sequence, RegularsActTwiceUnlessTheClubAllowsOnce) {  // PW-2
  const std::string twice = "move unit=foot\nfire unit=foot target=impi outcome.kills=0";
  EXPECT_THAT(play(twice).warnings(), IsEmpty());
  EXPECT_THAT(play(twice + "\nmove unit=foot").warnings(), ElementsAre("PW-2"));
  EXPECT_THAT(play(twice + "\nturn\nmove unit=foot").warnings(), IsEmpty());
  EXPECT_THAT(with("regular-actions=1", twice).warnings(), ElementsAre("PW-2"));
  EXPECT_THAT(play("phase name=first-action\n" + twice).warnings(), ElementsAre("PW-2"));
  EXPECT_THAT(with("regular-actions=1", twice + " same-volley=yes").warnings(), IsEmpty());
}

TEST(Sequence, EachCampKeepsToItsOwnSteps) {  // PW-2
  const Played first = play("phase name=first-action");
  EXPECT_THAT(first.then("move unit=levy").warnings(), IsEmpty());
  EXPECT_THAT(first.then("move unit=impi").warnings(), ElementsAre("PW-2"));
  const std::string fire = "fire unit=levy target=impi outcome.kills=0";
  EXPECT_THAT(first.then(fire).warnings(), ElementsAre("PW-2"));
  EXPECT_THAT(first.then("phase\n" + fire).warnings(), IsEmpty());
}

TEST(Sequence, HostilesStrikeAsTheyClose) {  // PW-2
  const std::string blow = "\nmelee unit=impi target=foot outcome.kills=0";
  EXPECT_THAT(play("phase name=closing" + blow).warnings(), IsEmpty());
  EXPECT_THAT(play("phase name=melee" + blow).warnings(), ElementsAre("PW-2"));
  EXPECT_THAT(with("hostile-melee=melee", "phase name=melee" + blow).warnings(), IsEmpty());
}

TEST(Movement, AMoveStopsAnInchShortAndWithinItsRate) {  // PW-2, PW-9
  EXPECT_THAT(play("move unit=impi distance=5 ends=1").warnings(), IsEmpty());
  EXPECT_THAT(play("move unit=impi distance=5.5 ends=0.5").warnings(), ElementsAre("PW-9", "PW-2"));
  const std::string scouts = "unit id=s side=column type=scouts figures=2 on-foot=yes\n";
  EXPECT_EQ(play(scouts + "move unit=s").value("rate"), "4");
}

TEST(HitFigures, DoNotRollInStepsFourFiveAndSeven) {  // PW-3
  const std::string hit = R"(
      adjust unit=foot counter=hits value=2
      adjust unit=impi counter=hits value=3
  )";
  const std::string regulars = "melee unit=foot target=impi";
  const std::string hostiles = "melee unit=impi target=foot";
  EXPECT_EQ(dice_wanted(play(hit + "fire unit=foot target=impi range=2")), 4);
  const Played every_step = with("hit-figures=never-roll", hit);
  EXPECT_EQ(dice_wanted(every_step.then(hostiles)), 9);
  EXPECT_EQ(dice_wanted(every_step.then("phase name=continuing-melee\n" + regulars)), 4);

  const Played listed_steps = play(hit);
  EXPECT_EQ(dice_wanted(listed_steps.then("fire unit=impi target=foot range=1")), 12);
  EXPECT_EQ(dice_wanted(listed_steps.then("option hostile-melee=melee\n" + hostiles)), 9);
  EXPECT_EQ(dice_wanted(listed_steps.then(hostiles)), 12);
  EXPECT_EQ(dice_wanted(listed_steps.then(regulars)), 4);
  EXPECT_EQ(dice_wanted(listed_steps.then("phase name=continuing-melee\n" + regulars)), 6);
}

TEST(Reactions, EveryoneButTheRegularsOwesARoll) {  // PW-4
  const Played phase = play("phase name=reaction\nreact unit=impi with=riders reaction=3,3");
  EXPECT_THAT(phase.owed(), ElementsAre("levy react turn", "train react turn"));
  EXPECT_THAT(phase.then("react unit=riders reaction=3,3").warnings(), ElementsAre("PW-4"));
  EXPECT_TRUE(play("react unit=foot situation=no-enemy reaction=3,3").barred());
  EXPECT_FALSE(play("adjust unit=foot acts-as=hostiles\nreact unit=foot reaction=3,3").barred());
}

TEST(Reactions, TheNearestGroupRollsFirst) {  // PW-4
  const Played first = play("react unit=impi target=foot range=8 reaction=3,3");
  const std::string next = "react unit=riders target=foot reaction=3,3 range=";
  EXPECT_THAT(first.then(next + "7").warnings(), ElementsAre("PW-4"));
  EXPECT_THAT(first.then(next + "8").warnings(), IsEmpty());
}

TEST(Reactions, AnOfficerMayRollAgainAndMustKeepTheResult) {  // PW-5
  const std::string roll = "react unit=levy target=impi reaction=6,6";
  EXPECT_EQ(play(roll).waiting(), "");
  EXPECT_EQ(play(roll + " officer=yes").waiting(), "roll-again");
  EXPECT_EQ(play("leader id=captain side=column attach=levy\n" + roll).waiting(), "roll-again");
  EXPECT_EQ(play(roll + " officer=yes roll-again=yes").waiting(), "reroll");
  EXPECT_EQ(play(roll + " officer=yes reroll=1,1").value("reaction"), "J");
  EXPECT_EQ(play(roll + " officer=yes reroll=1,1 roll-again=no").value("reaction"), "F");
  EXPECT_THAT(play(roll + " reroll=1,1").warnings(), ElementsAre("PW-5"));
}

std::string row_for(const Played& played, const std::string& fields) {
  return played.then("react unit=impi reaction=3,3 " + fields).value("situation");
}

TEST(Reactions, AnEnemyOutOfSightIsNoEnemy) {  // PW-6
  EXPECT_EQ(row_for(field(), "target=foot range=12"), "open-half");
  EXPECT_EQ(row_for(field(), "target=foot range=12.5"), "no-enemy");
  EXPECT_EQ(row_for(field(), "target=foot range=4 target-in-cover=yes"), "open-half");
  EXPECT_EQ(row_for(field(), "target=foot range=5 target-in-cover=yes"), "no-enemy");
  EXPECT_THAT(volley("range=5 cover=light").remarks(), HasSubstr("only within 4 inches"));
}

TEST(Reactions, StrengthAndCoverPickTheRow) {  // PW-7
  const std::vector<std::pair<int, std::string>> against_twelve{
      {3, "quarter"}, {4, "half"},   {6, "half"},   {7, "equal"},
      {12, "equal"},  {13, "above"}, {23, "above"}, {24, "double"}};
  for (const auto& [enemy, row] : against_twelve) {
    EXPECT_EQ(row_for(field(), "enemy=" + std::to_string(enemy)), "open-" + row);
  }
  EXPECT_EQ(row_for(field(), "enemy=7 with=riders"), "open-half");
  EXPECT_EQ(row_for(field(), "enemy=6 in-cover=yes"), "cover-half");
  EXPECT_EQ(row_for(play("option strength=own-share"), "enemy=6"), "open-double");
  EXPECT_EQ(row_for(play("option reaction-cover=enemy"), "enemy=6 in-cover=yes"), "open-half");
}

TEST(Reactions, AlliesAndWagonsHaveTheirOwnRows) {  // PW-7
  EXPECT_EQ(play("react unit=levy").waiting(), "aware-of");
  EXPECT_EQ(play("react unit=levy aware-of=dust reaction=5,6").value("reaction"), "E");
  EXPECT_EQ(play("react unit=train reaction=5,6").value("reaction"), "H");
  EXPECT_EQ(play("react unit=train target=impi reaction=5,5").value("reaction"), "F");
  EXPECT_THAT(play("react unit=train situation=no-enemy reaction=5,5").warnings(),
              ElementsAre("PW-7"));
}

TEST(Reactions, AProbableCellSaysSoAndCanBeOverridden) {  // PW-7
  const std::string roll = "react unit=train reaction=1,2";
  EXPECT_EQ(play(roll).value("reaction"), "I");
  EXPECT_THAT(play(roll).remarks(), HasSubstr("Uncertain cell"));
  EXPECT_THAT(play("react unit=train reaction=1,1").remarks(), Not(HasSubstr("Uncertain")));
  EXPECT_EQ(play(roll + " rule.reaction=s").unit("train").status, "laagered");
  EXPECT_EQ(with("probable-cells=ask", roll).waiting(), "chart.reaction.wagons-nothing.3");

  const Played clubs = play("chart name=reaction row=wagons-nothing column=3 value=G\n" + roll);
  EXPECT_EQ(clubs.value("reaction"), "G");
  EXPECT_THAT(clubs.remarks(), Not(HasSubstr("Uncertain")));
}

TEST(Reactions, AlliesWhoHearFiringHaveAProbableResultForEveryTotal) {  // PW-7
  const std::string roll = "react unit=levy aware-of=firing reaction.total=";
  for (const auto& [total, letters] : {std::pair{"8", "XW"}, std::pair{"9", "EN"}}) {
    EXPECT_EQ(play(roll + total).value("reaction"), letters);
    EXPECT_THAT(play(roll + total).remarks(), HasSubstr("probable"));
  }
  EXPECT_EQ(with("probable-cells=ask", roll + "8").waiting(), "chart.reaction.allies-firing.8");
  EXPECT_EQ(play(roll + "9 chart.reaction.allies-firing.9=W").unit("levy").status, "fortified");
}

TEST(Reactions, CoverThatWasDeclaredCountsUntilTheUnitMoves) {  // PW-6, PW-7
  const Played shot_at = volley("cover=light outcome.kills=0").then("turn");
  EXPECT_EQ(row_for(shot_at, "target=foot"), "cover-half");
  EXPECT_EQ(row_for(shot_at, "target=foot in-cover=no"), "open-half");
  EXPECT_EQ(row_for(shot_at.then("move unit=impi"), "target=foot"), "open-half");
  const Played hidden = play("fire unit=riders target=foot cover=heavy outcome.kills=0\nturn");
  EXPECT_EQ(row_for(hidden, "target=foot range=5"), "no-enemy");
}

TEST(Reactions, TheOfficerIsAskedByName) {  // PW-5
  const Played asked = play(R"(
      leader id=captain name="Captain Smith" side=column attach=levy
      react unit=levy target=impi reaction=6,6)");
  EXPECT_THAT(asked.last().prompt.value().text, HasSubstr("Does Captain Smith have"));
}

Played reacting(const std::string& fields) {
  return play("react unit=impi outcome.reaction=" + fields);
}

TEST(Results, APairIsTheFirstIfPossible) {  // PW-8
  EXPECT_THAT(reacting("FL").remarks(), HasSubstr("friends if they can, or else fall back"));
  EXPECT_EQ(reacting("FL").unit("impi").status, "good");
  EXPECT_EQ(reacting("FL first-possible=no").unit("impi").status, "withdrawing");
  EXPECT_THAT(with("letter-pairs=both", "react unit=impi outcome.reaction=FL").remarks(),
              HasSubstr("friends, then fall back"));
  EXPECT_THAT(reacting("KN").remarks(), HasSubstr("attack the new enemy (KN)"));
  for (const std::string nonsense : {"K", "Z", "ABC"}) {
    EXPECT_THAT(field().refusal("react unit=impi outcome.reaction=" + nonsense),
                HasSubstr("is not a reaction"));
  }
}

TEST(Results, TAttacksUnlessOutnumbered) {  // PW-8
  EXPECT_EQ(reacting("T enemy=12").unit("impi").status, "charging");
  EXPECT_EQ(reacting("T enemy=13").unit("impi").status, "withdrawing");
  EXPECT_EQ(reacting("T").waiting(), "outnumbered");
}

TEST(Results, VRepeatsLastTurnAndScoutsDoubleSight) {  // PW-8
  const Played scouting = reacting("X").then("turn\nreact unit=impi outcome.reaction=V");
  EXPECT_THAT(scouting.remarks(), HasSubstr("send out scouts"));
  EXPECT_EQ(row_for(scouting.then("turn"), "target=foot range=24"), "open-half");
}

TEST(Results, AGroupIsHeldToItsReaction) {  // PW-8
  EXPECT_TRUE(reacting("G").then("move unit=impi").barred());
  EXPECT_FALSE(reacting("G").then("turn\nmove unit=impi").barred());
  EXPECT_TRUE(reacting("L").then("close unit=impi target=foot").barred());
  EXPECT_TRUE(reacting("J").then("fire unit=impi target=foot range=1").barred());
  EXPECT_TRUE(reacting("Q").then("turn\nmove unit=impi").barred());
  EXPECT_FALSE(reacting("A").then("close unit=impi target=foot").barred());
}

Played lone(const std::string& type) {
  return play("unit id=x side=column figures=1 type=" + type);
}

TEST(Troops, EachTypeFiresOnItsOwnFaces) {  // PW-9
  struct Shot {
    std::string type;
    int range = 0;
    std::vector<int> faces;
  };
  const std::vector<int> five{2, 3, 4, 5, 6};
  const std::vector<int> four{2, 3, 4, 6};
  const std::vector<int> three{2, 3, 6};
  const std::vector<int> two{2, 6};
  const std::vector<Shot> shots{
      {"regular-foot", 2, five},   {"regular-foot", 4, four},  {"regular-foot", 8, three},
      {"hostile-foot", 1, four},   {"hostile-foot", 3, three}, {"hostile-foot", 6, two},
      {"regular-horse", 2, three}, {"regular-horse", 4, two},  {"hostile-horse", 1, two},
      {"guns", 12, four},          {"scouts", 4, five},        {"scouts", 8, four},
      {"machine-gun", 4, five},    {"machine-gun", 8, four},   {"allied-foot", 2, four},
      {"allied-foot", 4, three},   {"officer", 2, five},       {"hostile-guns", 8, three}};
  for (const Shot& shot : shots) {
    const Played fired =
        lone(shot.type).then("fire unit=x target=impi range=" + std::to_string(shot.range));
    EXPECT_EQ(faces_wanted(fired), shot.faces) << shot.type << " at " << shot.range;
    EXPECT_EQ(dice_wanted(fired), shot.type.ends_with("guns") ? 2 : 1) << shot.type;
  }
}

TEST(Troops, ADashMeansNoFire) {  // PW-9
  EXPECT_TRUE(volley("range=8.5").barred());
  EXPECT_FALSE(volley("range=8.5 rule.band=long").barred());
  EXPECT_TRUE(play("fire unit=horse target=impi band=long").barred());
  EXPECT_TRUE(play("fire unit=train target=impi range=1").barred());
  EXPECT_EQ(volley("").waiting(), "band");
}

TEST(Troops, TheTwoDoubtfulRangesGoToTheUmpire) {  // PW-9
  const std::string riders = "fire unit=riders target=foot range=3";
  const std::string levy = "fire unit=levy target=impi range=5";
  for (const std::string& shot : {riders, levy}) {
    EXPECT_EQ(play(shot).waiting(), "may-fire");
    EXPECT_THAT(play(shot).warnings(), ElementsAre("PW-9"));
    EXPECT_TRUE(with("doubtful-range=no-fire", shot).barred());
  }
  EXPECT_THAT(faces_wanted(play(riders + " may-fire=yes")), ElementsAre(6));
  EXPECT_THAT(faces_wanted(with("doubtful-range=fire", levy)), ElementsAre(2, 6));
}

TEST(Troops, EachTypeHasItsMoveAndMeleeNumber) {  // PW-9
  const std::vector<std::tuple<std::string, std::string, std::string>> rows{
      {"regular-foot", "3", "4"},  {"hostile-foot", "5", "3"}, {"regular-horse", "6", "3"},
      {"hostile-horse", "7", "3"}, {"guns", "3", "5"},         {"scouts", "7", "5"},
      {"civilians", "2", "6"},     {"wagons", "2", "6"},       {"machine-gun", "3", "6"},
      {"allied-foot", "3", "5"},   {"officer", "8", "2"},      {"hostile-guns", "2", "6"}};
  for (const auto& [type, move, melee] : rows) {
    EXPECT_EQ(lone(type).then("move unit=x").value("rate"), move) << type;
    EXPECT_EQ(lone(type).then("melee unit=x target=impi").value("need"), melee) << type;
  }
}

TEST(Combat, OnlyTheFrontRankRollsAndOneFigureToAFlank) {  // PW-10
  EXPECT_EQ(dice_wanted(volley("range=2 front=3")), 3);
  EXPECT_EQ(dice_wanted(volley("range=2 front=9")), 6);
  EXPECT_EQ(dice_wanted(volley("range=2 flank=yes")), 1);
  EXPECT_EQ(dice_wanted(play("melee unit=impi target=foot flank=yes")), 1);
}

TEST(Fire, ASixEarnsAnotherDie) {  // PW-11
  const std::string shot = "fire unit=foot target=impi range=8 front=2 hit=1,6,6";
  EXPECT_EQ(play(shot).waiting(), "hit");
  EXPECT_EQ(play(shot + ",2").value("kills"), "3");
  EXPECT_EQ(with("extra-dice=once", shot).value("kills"), "2");
}

TEST(Fire, ASixHitsForAllUnlessTheClubListsThem) {  // PW-11
  const std::string shot = "fire unit=riders target=foot range=1 hit=6,1";
  EXPECT_EQ(play(shot).value("kills"), "1");
  EXPECT_EQ(with("six-hits=listed", shot).value("kills"), "0");
  const Played listed_only = lone("officer").then("option six-hits=listed");
  EXPECT_EQ(listed_only.then("fire unit=x target=impi range=1 hit=6").value("kills"), "1");
  EXPECT_EQ(listed_only.then("fire unit=foot target=impi range=8 front=1 hit=6,1").value("kills"),
            "1");
}

TEST(Cover, CancelsCompleteThreesOrTwos) {  // PW-12
  const std::string five_hits = "fire unit=foot target=impi range=2 hit.count=5 cover=";
  EXPECT_EQ(play(five_hits + "light").value("kills"), "4");
  EXPECT_EQ(play(five_hits + "heavy").value("kills"), "3");
  EXPECT_EQ(with("cover-rounding=up", five_hits + "light").value("kills"), "3");
  EXPECT_EQ(with("cover-rounding=up", five_hits + "heavy").value("kills"), "2");
}

TEST(Cover, CountsWithinOneVolleyAndNotInMelee) {  // PW-12
  const std::string one_hit = "fire unit=foot target=impi range=2 hit.count=1 cover=heavy\n";
  EXPECT_EQ(hits_on(play(one_hit + one_hit), "impi"), 2);
  EXPECT_EQ(hits_on(with("cover-count=turn", one_hit + one_hit), "impi"), 1);
  const std::string blow = "melee unit=foot target=impi hit.count=2 cover=heavy";
  EXPECT_EQ(play(blow).value("kills"), "2");
  EXPECT_EQ(with("cover-in-melee=yes", blow).value("kills"), "1");
}

TEST(MachineGuns, JamOnAllOnesThroughTheNextTurn) {  // PW-13
  const std::string burst = "fire unit=gatling target=impi range=8 ";
  const Played next_turn = play(burst + "hit=1,1\nturn");
  EXPECT_TRUE(next_turn.then(burst).barred());
  EXPECT_FALSE(next_turn.then("turn\n" + burst).barred());
  EXPECT_FALSE(play(burst + "hit=1,5\nturn\n" + burst).barred());
  EXPECT_EQ(volley("range=2 front=1 hit=1").unit("foot").counter("jammed"), 0);
}

TEST(MachineGuns, ACountOfNoHitsIsQueriedOnlyIfItLeavesDoubt) {  // PW-13
  const std::string burst = "fire unit=gatling target=impi ";
  EXPECT_EQ(play(burst + "range=8 hit.count=0").waiting(), "all-ones");
  EXPECT_EQ(play(burst + "range=4 hit.count=0").unit("gatling").counter("jammed"), 2);
  EXPECT_EQ(play(burst + "outcome.kills=0 all-ones=yes").unit("gatling").counter("jammed"), 2);
}

TEST(Support, BringsUpToThreeStandsABandNearer) {  // PW-14
  EXPECT_THAT(faces_wanted(volley("range=4 supported=2")), ElementsAre(2, 3, 4, 5, 6));
  EXPECT_EQ(volley("range=8 supported=1 hit=4,4,2 supported-hit=4,4,5").value("kills"), "3");
  EXPECT_EQ(dice_wanted(volley("range=2 supported=1")), 6);

  const Played four =
      play("adjust unit=foot figures=12").then("fire unit=foot target=impi range=8 supported=4");
  EXPECT_EQ(four.value("supported"), "9");
  EXPECT_THAT(four.warnings(), ElementsAre("PW-14"));
  const Played horse = play("fire unit=horse target=impi range=4 supported=1");
  EXPECT_THAT(horse.warnings(), ElementsAre("PW-14"));
  EXPECT_THAT(faces_wanted(horse), ElementsAre(2, 6));
}

TEST(Closing, EachStandRollsOnItsCampsFaces) {  // PW-15
  const std::string rush = "close unit=impi target=foot";
  EXPECT_EQ(dice_wanted(play(rush)), 3);
  EXPECT_THAT(faces_wanted(play(rush)), ElementsAre(2, 3, 4, 5, 6));
  EXPECT_THAT(faces_wanted(play("fire unit=impi target=foot outcome.kills=0\n" + rush)),
              ElementsAre(1, 2));
  EXPECT_THAT(faces_wanted(play("close unit=foot target=impi")), ElementsAre(1, 2));
  EXPECT_THAT(faces_wanted(play("close unit=levy target=impi")), ElementsAre(1, 2, 3));
  EXPECT_THAT(play("close unit=horse target=impi").owed(),
              ElementsAre("horse melee contact", "impi melee contact"));
  EXPECT_EQ(play("close unit=gun target=impi").waiting(), "may-close");
}

TEST(Closing, OnlyStandsThatCloseFight) {  // PW-15
  const std::string blow = "melee unit=impi target=foot";
  EXPECT_EQ(dice_wanted(play("close unit=impi target=foot close=1,2,6\n" + blow)), 8);
  const Played failed = play("close unit=impi target=foot close=1,1,1");
  EXPECT_THAT(failed.owed(), IsEmpty());
  EXPECT_TRUE(failed.then(blow).barred());
  EXPECT_TRUE(failed.then("melee unit=foot target=impi").barred());
  EXPECT_FALSE(failed.then("close unit=foot target=impi close=1,5\n" + blow).barred());
}

TEST(Closing, NoBlowIsOwedToAUnitThatIsGone) {  // PW-15
  const Played contact = play(R"(
      close unit=impi target=foot outcome.closed=1
      close unit=riders target=foot outcome.closed=1)");
  for (const std::string end :
       {"withdraw unit=riders", "adjust unit=riders figures=0", "merge unit=riders into=impi",
        "fire unit=gun target=riders outcome.kills=2"}) {
    const Played ended = contact.then(end);
    for (const Check& check : ended.battle().owed) {
      EXPECT_NE(check.target.text, "riders") << end;
    }
    EXPECT_THAT(ended.owed(), testing::Contains("foot melee contact")) << end;
  }
  EXPECT_THAT(contact.then("melee unit=foot target=riders outcome.kills=2").owed(),
              ElementsAre("impi melee contact"));
}

TEST(Melee, LancersAddOneAndHorseHitTwiceOnASix) {  // PW-16
  const std::string blow = "melee unit=horse target=impi hit=1,2,5,6";
  const std::string lances = "adjust unit=horse lancers=yes\n";
  EXPECT_EQ(play(blow).value("kills"), "3");
  EXPECT_EQ(play(lances + blow).value("kills"), "5");
  EXPECT_EQ(with("lancer-six=natural", lances + blow).value("kills"), "4");
}

TEST(Bases, GoAsSoonAsAllTheirFiguresAreKilled) {  // PW-17
  const Played three = volley("outcome.kills=3");
  EXPECT_EQ(three.unit("impi").figures, 12);
  const Played five = three.then("fire unit=gun target=impi outcome.kills=2");
  EXPECT_EQ(five.unit("impi").figures, 8);
  EXPECT_EQ(hits_on(five, "impi"), 1);
  EXPECT_EQ(volley("outcome.kills=13").unit("impi").status, "destroyed");
  EXPECT_EQ(hits_on(volley("outcome.kills=13"), "impi"), 0);
  EXPECT_EQ(volley("outcome.losses=3").unit("impi").figures, 9);
}

TEST(Bases, SpreadHitsAreDealtRoundTheFrontRank) {  // PW-17
  const auto left_after = [](const std::string& shape, int kills) {
    return with("hits=spread", "adjust unit=impi " + shape)
        .then("fire unit=foot target=impi outcome.kills=" + std::to_string(kills))
        .unit("impi")
        .figures;
  };
  EXPECT_EQ(left_after("front=12", 9), 12);
  EXPECT_EQ(left_after("front=12", 10), 8);
  EXPECT_EQ(left_after("front=8", 7), 8);
  EXPECT_EQ(left_after("front=8", 11), 4);
  EXPECT_EQ(left_after("figures=10", 6), 8);  // bases of 4, 4 and 2 take two each
}

TEST(Bases, TheClubsSizeIsAskedForWhenAUnitHasNone) {  // PW-17
  const Played bare = play("unit id=x side=hostiles type=hostile-foot figures=10");
  const std::string shot = "fire unit=foot target=x outcome.kills=6";
  EXPECT_EQ(bare.then(shot).waiting(), "chart.base.hostile-foot");
  EXPECT_EQ(bare.then(shot + " chart.base.hostile-foot=5").unit("x").figures, 5);
  EXPECT_EQ(bare.then("fire unit=foot target=x outcome.losses=5").unit("x").figures, 5);
}

TEST(Recovery, WipesHitsExceptOnGuns) {  // PW-18
  const std::string hit = R"(
      melee unit=impi target=foot outcome.kills=2
      melee unit=impi target=gun outcome.kills=2
      melee unit=riders target=gatling outcome.kills=1
  )";
  for (const std::string verb : {"recover", "turn"}) {
    const Played recovered = play(hit + verb);
    EXPECT_EQ(hits_on(recovered, "foot"), 0);
    EXPECT_EQ(hits_on(recovered, "gun"), 2);
    EXPECT_EQ(hits_on(recovered, "gatling"), 1);
  }
  EXPECT_EQ(hits_on(with("machine-gun-hits=wiped", hit + "recover"), "gatling"), 0);
}

TEST(Recovery, BasesBehindStepUp) {  // PW-18
  const Played thinned = with("hit-figures=never-roll", R"(
      adjust unit=impi front=8
      fire unit=foot target=impi outcome.kills=5)");
  const std::string blow = "melee unit=impi target=foot";
  EXPECT_EQ(dice_wanted(thinned.then(blow)), 3);
  EXPECT_EQ(dice_wanted(thinned.then("recover\n" + blow)), 8);
}

TEST(Recovery, HitsGoWithAUnitThatMerges) {
  const Played merged = volley("outcome.kills=3").then(R"(
      split unit=impi id=rest figures=4
      merge unit=impi into=rest)");
  EXPECT_EQ(hits_on(merged, "rest"), 3);
}

// The regulars and the war band, in contact at the start of turn 2. Each has killed so many.
Played locked(int by_foot = 0, int by_impi = 0) {
  return play(
      "close unit=impi target=foot outcome.closed=3\n"
      "melee unit=impi target=foot outcome.kills=" +
      std::to_string(by_impi) +
      "\nmelee unit=foot target=impi outcome.kills=" + std::to_string(by_foot) + "\nturn");
}

TEST(ContinuingMelee, BothSidesStrikeAtTheirOpeningStrengthInEitherOrder) {  // PW-3
  // Twelve hits wipe out the six regulars, whose six hits still take a base of four.
  const std::string impi = "melee unit=impi target=foot hit.count=12\n";
  const std::string foot = "melee unit=foot target=impi hit=4,4,4,4,4,4\n";
  for (const Played& start : {locked(), locked().then("phase name=continuing-melee"),
                              play("phase name=continuing-melee")}) {
    for (const std::string& round : {impi + foot, foot + impi}) {
      const Played fought = start.then(round);
      EXPECT_THAT(fought.warnings(), IsEmpty()) << round;
      EXPECT_EQ(fought.unit("foot").status, "destroyed") << round;
      EXPECT_EQ(fought.unit("impi").figures, 8) << round;
      EXPECT_THAT(fought.then("turn").owed(), IsEmpty()) << round;
    }
  }
  EXPECT_THAT(locked().then(impi).offered("foot"), ElementsAre("melee"));
  EXPECT_THAT(locked().then(impi + foot).offered("foot"), IsEmpty());
  EXPECT_TRUE(play(impi + foot).barred());  // in a new melee, the hostiles strike first
}

TEST(ContinuingMelee, IsOwedEveryTurnUntilTheUnitsPart) {  // PW-3
  const auto both_owe = ElementsAre("foot melee continuing", "impi melee continuing");
  EXPECT_THAT(locked().owed(), both_owe);
  EXPECT_THAT(locked().then("turn").warnings(), ElementsAre("PW-3", "PW-3"));
  const Played fought = locked().then(R"(
      melee unit=foot target=impi outcome.kills=0
      melee unit=impi target=foot outcome.kills=0)");
  EXPECT_THAT(fought.owed(), IsEmpty());
  EXPECT_THAT(fought.then("turn").owed(), both_owe);
  for (const std::string parting :
       {"waive unit=foot", "withdraw unit=impi", "react unit=impi outcome.reaction=L"}) {
    EXPECT_THAT(locked().then(parting).owed(), IsEmpty()) << parting;
    EXPECT_THAT(locked().then(parting + "\nturn").owed(), IsEmpty()) << parting;
  }
  EXPECT_THAT(locked().then("react unit=impi outcome.reaction=M").owed(), both_owe);
}

TEST(ContinuingMelee, WalkingAwayIsKeptWithAWarning) {  // PW-3
  const Played left = locked().then("move unit=foot distance=3");
  EXPECT_THAT(left.warnings(), ElementsAre("PW-3"));
  EXPECT_THAT(left.owed(), Contains("foot melee continuing"));
  EXPECT_THAT(left.then("turn").owed(), IsEmpty());
  EXPECT_THAT(locked().then("react unit=impi outcome.reaction=E\nmove unit=impi").warnings(),
              IsEmpty());
}

TEST(ContinuingMelee, HostilesWhoAreLosingReactOnTheMeleeRows) {  // PW-3, PW-7
  EXPECT_EQ(row_for(locked(2, 1), ""), "losing-melee");
  EXPECT_EQ(row_for(locked(2, 1), "target=foot badly=yes"), "losing-badly");
  EXPECT_EQ(row_for(locked(1, 1), ""), "open-half");  // their enemy is known: 6 against 12
}

TEST(ContinuingMelee, RegroupingEscapesNoMelee) {  // PW-3
  EXPECT_THAT(locked().then("split unit=impi id=horn figures=4\nturn").owed(),
              Contains("horn melee continuing"));
  const Played merged = locked().then(R"(
      unit id=rest side=hostiles type=hostile-foot figures=4 base=4
      merge unit=impi into=rest
      turn)");
  EXPECT_THAT(merged.owed(), ElementsAre("foot melee continuing", "rest melee continuing"));
}

TEST(ContinuingMelee, AGameFromVersionOneGoesOn) {  // PW-3
  EXPECT_EQ(field().system().empty_battle(1).option("hit-figures"), "never-roll");
  const Played stored = field().having(
      {Remembers{{"impi"}, "closed", 1}, Owes{{{"foot"}, "melee", "contact", "PW-15", {"impi"}}}});
  EXPECT_THAT(stored.then("melee unit=foot target=impi outcome.kills=0").warnings(), IsEmpty());
  EXPECT_THAT(stored.then("turn").owed(),
              ElementsAre("foot melee continuing", "impi melee continuing"));
}

TEST(SeveralUnits, EachRollsItsOwnDiceAndTheOwnerSharesOutTheHits) {  // PW-10, PW-17
  // The foot hit on 4 or more, three times; the horse on 3 or more, with a 6 for two, three times.
  const std::string blows =
      "melee unit=foot with=horse target=impi against=riders hit=1,2,3,4,5,6 hit-horse=1,2,3,6";
  EXPECT_EQ(play(blows).waiting(), "losses-impi");
  EXPECT_THAT(play(blows).last().prompt.value().choices, ElementsAre("4", "5", "6"));
  const Played shared = play(blows + " losses-impi=4");
  EXPECT_EQ(shared.unit("impi").figures, 8);
  EXPECT_EQ(shared.unit("riders").status, "destroyed");
  EXPECT_THAT(shared.then("turn").owed(),
              ElementsAre("foot melee continuing", "horse melee continuing",
                          "impi melee continuing", "impi melee continuing"));
  const Played stated =
      play("melee unit=foot target=impi against=riders outcome.kills=3 losses-riders=1");
  EXPECT_EQ(hits_on(stated, "impi"), 2);
  EXPECT_EQ(hits_on(stated, "riders"), 1);
}

TEST(SeveralUnits, AFigureStrikesOnceARoundHoweverManyItFaces) {  // PW-10
  const Played beset = play(R"(
      close unit=impi target=foot outcome.closed=1
      close unit=riders target=foot outcome.closed=1)");
  const std::string at_riders = "melee unit=foot target=riders";
  const Played some = beset.then("melee unit=foot target=impi front=4 hit.count=0");
  EXPECT_THAT(some.owed(), Contains("foot melee contact"));
  EXPECT_EQ(dice_wanted(some.then(at_riders)), 2);
  EXPECT_THAT(some.then(at_riders + " hit=1,1").warnings(), IsEmpty());
  EXPECT_THAT(some.then(at_riders + " hit=1,1").owed(), Not(Contains("foot melee contact")));
  // Going over is kept, even where only a count shows it.
  EXPECT_THAT(some.then(at_riders + " front=3 hit=1,1,1").warnings(), ElementsAre("PW-10"));
  EXPECT_THAT(some.then(at_riders + " hit.count=3").warnings(), ElementsAre("PW-10"));
  const Played all = beset.then("melee unit=foot target=impi hit.count=0");
  const Played again = all.then(at_riders + " hit=6,6,1,1,1,1");
  EXPECT_THAT(again.warnings(), ElementsAre("PW-10"));
  EXPECT_EQ(again.unit("riders").status, "destroyed");
}

TEST(Spending, AVolleySplitBetweenTargetsUsesEachFigureOnce) {  // PW-10, PW-14
  const Played part = volley("range=4 front=4 supported=2 hit.count=0");
  const std::string rest = "fire unit=foot target=riders range=4 same-volley=yes";
  EXPECT_EQ(dice_wanted(part.then(rest)), 2);
  EXPECT_THAT(part.then(rest + " hit=1,1").warnings(), IsEmpty());
  EXPECT_THAT(part.then(rest + " front=3 hit=1,1,1").warnings(), ElementsAre("PW-10"));
  EXPECT_THAT(part.then(rest + " supported=2 hit=1,1").warnings(), ElementsAre("PW-14"));
  EXPECT_EQ(dice_wanted(part.then("fire unit=foot target=riders range=4")), 6);  // a second volley
}

TEST(Spending, RegroupingEarnsNoSecondShotMoveOrBlow) {  // PW-2, PW-10, PW-13, PW-15
  const std::string fresh = "unit id=rest side=hostiles type=hostile-foot figures=4 base=4\n";
  for (const std::string regroup :
       {"split unit=impi id=rest figures=4\n", "merge unit=impi into=rest\n"}) {
    const auto after_spending = [&](const std::string& verb, const std::string& fields) {
      return play((regroup.starts_with("merge") ? fresh : "") + verb + " unit=impi " + fields +
                  "\n" + regroup + verb + " unit=rest " + fields +
                  (verb == "melee" ? " front=5" : ""))
          .warnings();
    };
    EXPECT_THAT(after_spending("move", ""), ElementsAre("PW-2")) << regroup;
    EXPECT_THAT(after_spending("fire", "target=foot outcome.kills=0"), ElementsAre("PW-2"));
    EXPECT_THAT(after_spending("close", "target=foot outcome.closed=0"), ElementsAre("PW-15"));
    EXPECT_THAT(after_spending("melee", "target=foot outcome.kills=0"), ElementsAre("PW-10"));
  }
  const Played jammed = play(R"(
      fire unit=gatling target=impi range=8 hit=1,1
      split unit=gatling id=half figures=1
      turn)");
  EXPECT_TRUE(jammed.then("fire unit=half target=impi range=8").barred());
}

TEST(Spending, EachStandTriesToCloseOnce) {  // PW-15
  const Played two = play("close unit=impi target=foot stands=2 close=1,1");
  EXPECT_THAT(two.then("close unit=impi target=gun stands=1 close=1").warnings(), IsEmpty());
  EXPECT_THAT(two.then("close unit=impi target=gun stands=2 close=1,1").warnings(),
              ElementsAre("PW-15"));
}

TEST(Cover, LeavesTheOddsExact) {  // PW-11, PW-12
  // Four faces of six hit at medium range, and light cover never cancels the first hit.
  const Played played =
      lone("regular-foot").then("unit id=y side=hostiles type=hostile-foot figures=1");
  Action shot;
  read_notation("fire unit=x target=y range=4 cover=light",
                [&](const Entry& entry) { shot = read_action(played.system(), entry); });
  const Odds odds = odds_of({played.system(), played.battle(), {}}, shot, kOddsBudget, 1);
  EXPECT_TRUE(odds.exact);
  ASSERT_EQ(odds.outcomes.size(), 2);
  EXPECT_EQ(to_string(odds.outcomes[0].chance), "2/3");
  EXPECT_EQ(after(played.battle(), odds.outcomes[0].effects)[UnitId{"y"}].status, "destroyed");
}

TEST(Cover, LeavesTheOddsOfALargeVolleyWithSupportExact) {  // PW-11, PW-12, PW-14
  const Played played = lone("regular-foot")
                            .then("unit id=line side=" + lone("regular-foot").unit("x").side.text +
                                  " type=regular-foot figures=12 base=4\n"
                                  "unit id=y side=hostiles type=hostile-foot figures=200 base=1");
  Action shot;
  read_notation(
      "fire unit=line target=y range=4 cover=heavy supported=1 rule.dice=2 rule.need=4 "
      "rule.supported-dice=1 rule.supported-need=5",
      [&](const Entry& entry) { shot = read_action(played.system(), entry); });
  const Odds odds = odds_of({played.system(), played.battle(), {}}, shot, kOddsBudget, 1);
  EXPECT_TRUE(odds.exact);
  // Cover never cancels the first hit, so all three dice must miss: 1/3 * 1/3 * 1/6.
  double unhurt = 0;
  for (const Outcome& outcome : odds.outcomes) {
    if (outcome.effects.first<Losses>() != nullptr) continue;
    unhurt += static_cast<double>(outcome.chance.share) / static_cast<double>(Chance::kCertain);
  }
  EXPECT_NEAR(unhurt, 1.0 / 54, 1e-9);
}

TEST(Offers, FollowTheTroopsAndThePhase) {  // PW-2, PW-4, PW-8, PW-9
  EXPECT_THAT(field().offered("foot"), ElementsAre("fire", "move", "close", "melee"));
  EXPECT_EQ(field().offered("impi").front(), "react");
  EXPECT_THAT(field().offered("train"), Not(Contains("fire")));
  EXPECT_THAT(reacting("J").offered("impi"), ElementsAre("move", "react"));
  EXPECT_THAT(reacting("G").offered("impi"), Not(Contains("move")));
  const auto first_in = [](const std::string& phase, const char* unit, const char* target) {
    return play("phase name=" + phase).offered(unit, target).front();
  };
  EXPECT_EQ(first_in("reaction", "impi", "foot"), "react");
  EXPECT_EQ(first_in("first-action", "foot", "impi"), "fire");
  EXPECT_EQ(first_in("first-action", "levy", ""), "move");
  EXPECT_EQ(first_in("closing", "horse", "impi"), "close");
  EXPECT_EQ(first_in("melee", "horse", "impi"), "melee");
  EXPECT_EQ(locked().offered("foot", "impi").front(), "melee");
}

TEST(Offers, LeaveOutWhatDoesNotApplyAndWhatIsKnown) {  // PW-7, PW-13, PW-14
  EXPECT_THAT(field().offer("fire", "foot").omit,
              ElementsAre("same-volley", "may-fire", "all-ones"));
  EXPECT_THAT(field().offer("fire", "gatling").omit,
              ElementsAre("supported", "same-volley", "may-fire"));
  const Offer react = volley("cover=light outcome.kills=0").offer("react", "impi");
  EXPECT_THAT(react.omit, IsSupersetOf({"officer", "aware-of", "badly"}));
  EXPECT_EQ(react.known, (Named<Value>{{"in-cover", "yes"}}));
}

std::string example(const std::string& name) {
  return read_file("examples/pony-wars-" + name + ".battle");
}

TEST(Examples, TheDongaTurnsOnItsCover) {
  const Played played = play_cleanly(example("donga"));
  EXPECT_EQ(played.unit("impi").figures, 8);
  EXPECT_THAT(played.owed(), IsEmpty());

  const Played what_if = play_cleanly(replaced(example("donga"), "cover=light", "cover=heavy"));
  EXPECT_EQ(what_if.unit("impi").figures, 12);
  EXPECT_THAT(what_if.unit("impi").counters, IsEmpty());
}

TEST(Examples, ThePlaythroughEndsAsItsCommentsSay) {
  const Played played = play_cleanly(example("playthrough"));
  std::vector<std::string> units;
  for (const Unit& unit : played.battle().units) {
    units.push_back(unit.id.text + " " + std::to_string(unit.figures) + " " + unit.status);
    EXPECT_THAT(unit.counters, IsEmpty()) << unit.id.text;
  }
  EXPECT_THAT(units, ElementsAre("24th 12 good", "gatling 3 good", "lancers 4 good", "levy 8 good",
                                 "train 2 good", "left 4 withdrawing", "right 4 withdrawn"));
  EXPECT_THAT(played.owed(), IsEmpty());
}

}  // namespace
}  // namespace adjutant::rules
