// The shared verbs, secrets and the reducer.
#include <gmock/gmock.h>

#include <climits>
#include <random>

#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/secrets.h"
#include "rules/support/played.h"
#include "rules/table/table.h"

namespace adjutant::rules {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Played armies(std::string_view more = "") {
  return Played(R"(game system=fife-and-drum
    side id=gb
    side id=us
    unit id=33rd side=gb type=regulars figures=24
    unit id=1md side=us type=continentals figures=24
    unit id=2md side=us type=continentals figures=10
    turn)")
      .then(more);
}

// Leaves 1md with 18 figures, 6 casualties and a morale test to take.
Played after_a_volley() { return armies("fire unit=33rd target=1md outcome.losses=6"); }

TEST(Muster, IdsAreUniqueInAnyCaseAndMistakesGetTheNearest) {
  EXPECT_THAT(armies().refusal("side id=GB"), HasSubstr("already a side"));
  EXPECT_THAT(armies().refusal("unit id=1MD side=us type=militia figures=4"),
              HasSubstr("already a unit"));
  EXPECT_THAT(armies().refusal("withdraw unit=33d"),
              HasSubstr("unit: unknown unit \"33d\"; did you mean \"33rd\"?"));
  EXPECT_EQ(armies("withdraw unit=33RD").unit("33rd").status, kWithdrawn);
}

TEST(Muster, LeadersAndBrigadesAreAddedThenChanged) {
  const Played led = armies(
      "leader id=lee side=us rating=2 attach=1md\nbrigade id=md side=us leader=lee units=1md, "
      "2md\nleader id=Lee killed=yes");
  EXPECT_TRUE(led.battle().leaders ==
              (std::vector<Leader>{{{"lee"}, {"us"}, "lee", 2, false, {"1md"}, true}}));
  EXPECT_EQ(led.unit("2md").brigade.text, "md");
  EXPECT_FALSE(led.then("leader id=lee detach=yes").battle().leaders.front().attached);
  EXPECT_THAT(led.then("brigade id=md units=33rd").remarks(), HasSubstr("another side"));
  EXPECT_THAT(led.refusal("leader id=gates"), HasSubstr("needs its side"));
}

TEST(Muster, APositionIsWholeOrAbsent) {
  const Played placed = armies("place unit=1md x=1 y=2 facing=90\nplace unit=1md x=3 y=4");
  EXPECT_EQ(placed.unit("1md").position, (Position{3, 4, 90}));
  for (const std::string part : {"x=1", "facing=90"}) {
    EXPECT_THAT(armies().refusal("unit id=u side=us type=militia figures=4 " + part),
                HasSubstr("position"));
  }
}

TEST(Sequence, TurnsPhasesAndTheEnd) {
  EXPECT_THAT(armies().refusal("turn number=1"), HasSubstr("the next turn is 2"));
  EXPECT_EQ(armies("phase\nphase").battle().phase, "rally");
  EXPECT_THAT(armies("phase name=Melee\nphase name=fire").warnings(), ElementsAre("FD-4"));
  EXPECT_THAT(armies("phase name=fire\nmove unit=1md").remarks(), HasSubstr("Out of phase"));
  EXPECT_THAT(armies("phase name=reserve").refusal("phase"), HasSubstr("no more phases"));
  const Played ended = armies("end winner=us result=Narrowly");
  EXPECT_EQ(ended.battle().result, (Result{{"us"}, "Narrowly"}));
  EXPECT_THAT(ended.then("move unit=1md").remarks(), HasSubstr("has ended"));
  EXPECT_TRUE(ended.then("resume\nnote text=Hello").battle() == armies().battle());
}

TEST(Sequence, AnOwedCheckIsMentionedOnceAndStandsUntilWaived) {
  EXPECT_THAT(after_a_volley().then("turn").warnings(), ElementsAre("FD-20"));
  EXPECT_THAT(after_a_volley().then("turn\nturn").warnings(), IsEmpty());
  EXPECT_THAT(after_a_volley().then("turn\nturn").owed(), ElementsAre("1md morale casualties"));
  EXPECT_THAT(after_a_volley().then("waive unit=1md check=morale").owed(), IsEmpty());
  EXPECT_TRUE(after_a_volley().then("waive unit=1md check=melee").barred());
}

TEST(HouseRules, OptionsAndCellsChangeFromThenOn) {
  EXPECT_EQ(armies("option melee-tie=Defender").battle().option("melee-tie"), "defender");
  const Played changed = armies("chart name=fire row=regulars column=c value=10 made-up=yes");
  EXPECT_THAT(changed.remarks(), HasSubstr("published value is 5"));
  EXPECT_EQ(changed.then("fire unit=33rd target=1md hit=9,9,9,9,9,9").unit("1md").figures, 18);
  EXPECT_THAT(armies().refusal("chart name=fire row=regulars value=5"),
              HasSubstr("needs a column"));
}

TEST(Adjust, TakesAChangeOrAnObservation) {
  EXPECT_EQ(after_a_volley().then("adjust unit=1md figures=20").unit("1md").casualties, 4);
  EXPECT_EQ(after_a_volley().then("adjust unit=1md losses=3").unit("1md").figures, 15);
  EXPECT_EQ(after_a_volley().then("adjust unit=1md formation=square").unit("1md").word("formation"),
            "square");
  EXPECT_THAT(after_a_volley().refusal("adjust unit=1md losses=1 figures=2"),
              HasSubstr("not both"));
  EXPECT_THAT(after_a_volley().refusal("adjust unit=1md"), HasSubstr("say what"));
}

TEST(Adjust, AUnitWithNoFiguresIsDestroyedUntilItHasSome) {
  const Played wiped = after_a_volley().then("adjust unit=1md losses=30");
  EXPECT_EQ(wiped.unit("1md").status, kDestroyed);
  EXPECT_EQ(wiped.unit("1md").casualties, 24);
  EXPECT_THAT(wiped.owed(), IsEmpty());
  EXPECT_THAT(wiped.then("adjust unit=1md status=good").remarks(), HasSubstr("have no figures"));
  const Played back = wiped.then("adjust unit=1md figures=5 status=shaken");
  EXPECT_EQ(back.unit("1md").status, "shaken");
  EXPECT_THAT(back.warnings(), IsEmpty());
}

TEST(Regroup, ADetachmentTakesItsShareOfCasualtiesAndChecks) {
  const Played split = after_a_volley().then("split unit=1md id=wing figures=7");
  EXPECT_EQ(split.unit("wing").casualties, 2);  // 6 * 7 / 18
  EXPECT_EQ(split.unit("1md").figures, 11);
  EXPECT_EQ(split.unit("1md").casualties, 4);
  EXPECT_THAT(split.owed(), ElementsAre("1md morale casualties", "wing morale casualties"));
  EXPECT_THAT(after_a_volley().refusal("split unit=1md id=wing figures=18"),
              HasSubstr("some must stay"));
}

TEST(Regroup, AMergerBringsItsCasualtiesChecksAndLeader) {
  const Played merged =
      after_a_volley().then("leader id=lee side=us attach=1md\nmerge unit=1md into=2md");
  EXPECT_EQ(merged.unit("2md").figures, 28);
  EXPECT_EQ(merged.unit("2md").casualties, 6);
  EXPECT_EQ(merged.unit("1md").status, kWithdrawn);
  EXPECT_THAT(merged.owed(), ElementsAre("2md morale casualties"));
  EXPECT_EQ(merged.battle().leaders.front().attached.text, "2md");
}

TEST(Regroup, AWithdrawnUnitCannotActUntilItReturns) {
  const Played away = armies("withdraw unit=2md");
  EXPECT_TRUE(away.then("move unit=2md").barred());
  EXPECT_EQ(away.then("reinforce unit=2md").unit("2md").status, kGood);
  EXPECT_EQ(armies("reinforce unit=2md figures=5").unit("2md").full_strength(), 15);
}

TEST(Limits, NoUnitGrowsPastTheMostFigures) {
  const Played full = armies("reinforce unit=2md figures=9990");
  for (const char* more :
       {"reinforce unit=2md figures=1", "merge unit=1md into=2md", "adjust unit=2md losses=-1"}) {
    EXPECT_THAT(full.refusal(more), HasSubstr("10000 figures")) << more;
  }
}

TEST(Limits, HiddenUnitsCountTowardsTheMostUnits) {
  const System& system = system_named("fife-and-drum");
  const Action add = read_action(
      system, {"unit", {{"id", "new"}, {"side", "us"}, {"type", "militia"}, {"figures", "4"}}});
  Battle battle = armies().battle();
  while (battle.units.size() < kMaxUnits) battle.units.add({});
  EXPECT_THROW(or_throw(TapedTable().resolve({system, battle, {}}, add)), Error);
  battle = armies().battle();
  while (battle.units.size() < kMaxUnits - 1) battle.units.add({});
  battle.units.add({.audience = {Audience::Kind::umpire, ""}});
  EXPECT_THROW(or_throw(TapedTable().resolve({system, battle, {}}, add)), Error);
}

Played ambush() { return armies("unit id=ambush side=us type=riflemen figures=2 secret=us"); }

TEST(Secrets, APublicActionComesOutTheSameWhateverIsHidden) {
  // The ids are words and numbers that the rules remember for other reasons.
  for (const std::string id : {"ambush", "1", "gb", "attacker"}) {
    const Played hiding = armies("unit id=" + id +
                                 " side=us type=riflemen figures=2 secret=us\ninitiative "
                                 "outcome.winner=us choice=fire-first secret=umpire");
    for (const char* line :
         {"move unit=33rd", "initiative roll-gb=9 roll-us=2 choice=move-first",
          "fire unit=33rd target=1md hit.count=2",
          "melee unit=33rd target=1md outcome.attacker-losses=1 outcome.defender-losses=2",
          "split unit=1md id=wing figures=4", "turn", "end"}) {
      EXPECT_TRUE(hiding.then(line).last() == armies(line).last()) << id << ": " << line;
    }
    for (const char* line : {"move unit=ambsh", "reveal unit=ambsh"}) {
      EXPECT_EQ(hiding.refusal(line), armies().refusal(line));
      EXPECT_THAT(hiding.refusal(line), Not(IsEmpty()));
    }
  }
}

TEST(Secrets, AHiddenVolleyCostsItsTargetFiguresInPlainSight) {
  const Played fired = ambush().then("fire unit=ambush target=33rd hit=1,9");
  EXPECT_EQ(fired.unit("33rd").figures, 23);
  for (const Effect& effect : fired.last().effects) {
    // Only the firer's own memory of the volley stays hidden.
    EXPECT_EQ(audience_of(effect, fired.battle()).secret(), subject(effect).text == "ambush");
  }
  const Played moved = ambush().then("move unit=ambush");
  EXPECT_EQ(to_string(audience_of(*moved.last().effects.begin(), moved.battle())), "side:us");
}

TEST(Secrets, WhatWouldGiveAUnitAwayIsRefused) {
  EXPECT_THAT(
      ambush().refusal(
          "melee unit=ambush target=33rd outcome.attacker-losses=0 outcome.defender-losses=0"),
      HasSubstr("reveal them first"));
  EXPECT_THAT(ambush().refusal("fire unit=33rd target=ambush secret=gb"),
              HasSubstr("unknown unit"));
  EXPECT_THAT(ambush().refusal("turn secret=us"), HasSubstr("cannot be secret"));
  EXPECT_THAT(ambush().refusal("note text=x secret=su"), HasSubstr("\"us\"?"));
}

TEST(Secrets, ARevealedUnitKeepsEveryCheck) {
  const Played revealed = ambush().then(
      "unit id=23rd side=gb type=regulars figures=8\ncharge unit=ambush target=33rd\ncharge "
      "unit=ambush target=23rd\nreveal unit=ambush");
  EXPECT_FALSE(revealed.unit("ambush").audience.secret());
  EXPECT_THAT(revealed.owed(), ElementsAre("ambush melee charge", "ambush melee charge"));
}

TEST(Reducer, AnEffectOnNothingDoesNothing) {
  const UnitId nobody{"nobody"};
  const Effects effects{Losses{nobody, 1},        Transfers{nobody, 1},
                        Becomes{nobody, "x"},     CounterSet{nobody, "x", 1},
                        TraitSet{nobody, "x", 1}, Assigned{nobody, {"x"}},
                        Placed{nobody},           Remembers{nobody, "x"},
                        Forgets{nobody, "x"},     Owes{{nobody, "x"}},
                        Settles{nobody, "morale"}};
  EXPECT_TRUE(after(after_a_volley().battle(), effects) == after_a_volley().battle());
}

TEST(Reducer, ExtremeNumbersDoNotWrapRound) {
  const auto figures = [](const Effect& effect) {
    return after(armies().battle(), {effect}).units.front().figures;
  };
  EXPECT_EQ(figures(Losses{{"33rd"}, INT_MIN}), kMaxNumber);
  EXPECT_EQ(figures(Transfers{{"33rd"}, INT_MAX}), kMaxNumber);
}

TEST(Reducer, AnyRunOfEffectsLeavesASoundBattle) {
  const Battle start = armies().battle();
  const std::vector<int> numbers{INT_MIN, -30, -1, 0, 1, 30, INT_MAX};
  const std::vector<std::string> statuses{kGood, "shaken", kDestroyed, kWithdrawn};
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    Battle battle = start;
    for (int step = 0; step < 50; ++step) {
      const UnitId id = battle.units[random() % battle.units.size()].id;
      const int number = numbers[random() % numbers.size()];
      const std::vector<Effect> effects{Losses{id, number},
                                        Transfers{id, number, number},
                                        Becomes{id, statuses[random() % statuses.size()]},
                                        CounterSet{id, "x", number},
                                        Owes{{id, "morale"}},
                                        TurnBegins{}};
      rules::apply(battle, effects[random() % effects.size()]);
      const Unit& unit = battle[id];
      ASSERT_TRUE(unit.figures >= 0 && unit.casualties >= 0 && (unit.figures > 0 || unit.gone()))
          << "seed " << seed;
      ASSERT_FALSE(unit.gone() && battle.owes(id, "morale") != nullptr) << "seed " << seed;
      ASSERT_LE(battle.owed.size(), battle.units.size()) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace adjutant::rules
