#include <gmock/gmock.h>

#include "replay/history/error.h"
#include "replay/history/moment.h"
#include "replay/history/narration.h"
#include "replay/lines.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

Draft example(const std::string& name) {
  return Draft(read_battle(contents("examples/fife-and-drum-" + name + ".battle")));
}

Draft field(const std::string& actions = "") {
  return Draft(read_battle(R"(
    game system=fife-and-drum
    side id=british
    side id=american
    unit id=33rd side=british type=regulars figures=16
    unit id=1md side=american type=continentals figures=24
    turn
    )" + actions));
}

const ActionRecord& play(const Draft& draft, const std::string& label) {
  return draft.history().find(label);
}
ActionId id_of(const Draft& draft, const std::string& label) { return play(draft, label).id; }

Draft what_if(Draft draft, const std::string& label, const std::string& changes) {
  draft.fork({id_of(draft, label), fields(changes)});
  return draft;
}

Narration told(const Draft& draft, const std::string& label) {
  return narrate(draft.history().system(), draft.history().before(id_of(draft, label)),
                 play(draft, label));
}

TEST(Examples, TheTutorialGivesItsPublishedResults) {
  const History line = example("tutorial").history();
  const rules::Battle first = moment_at(line, {.turn = 1}).battle;
  EXPECT_EQ(standing_of(first, "33rd"), "29 good");
  EXPECT_EQ(standing_of(first, "1md"), "24 good");
  EXPECT_EQ(standing_of(line.battle(), "1md"), "19 good");
  EXPECT_EQ(standing_of(line.battle(), "2md"), "23 good");
  EXPECT_THAT(moment_at(line, {}).warned, IsEmpty());
  EXPECT_THAT(line.battle().owed, IsEmpty());
}

TEST(Examples, AVolleyWithoutItsCellKeepsItsDiceAndWaits) {
  Draft draft = example("charts");
  EXPECT_EQ(standing_of(draft, "33rd"), "30 good");
  EXPECT_EQ(standing_of(draft, "va"), "17 good");
  EXPECT_EQ(draft.history().battle().owed.size(), 2);
  EXPECT_THAT(draft.history().waiting(), ElementsAre(draft.history().newest()));

  enter(draft, "chart name=fire row=militia column=A value=3");
  EXPECT_EQ(standing_of(draft, "33rd"), "27 good");
  EXPECT_THAT(draft.history().waiting(), IsEmpty());
}

TEST(Timeline, AVolleyReadsAsASentence) {
  const Narration volley = told(example("tutorial"), "a11");
  EXPECT_EQ(volley.text, "33rd Foot fire on 1st Maryland: 7 dice needing 5 or less, 5 hits");
  EXPECT_THAT(volley.results, ElementsAre("1st Maryland lose 5, leaving 19",
                                          "1st Maryland owe morale: casualties (FD-20)"));
}

TEST(Timeline, AnOverruledValueShowsWhatWasCalculated) {
  EXPECT_EQ(to_string(play(example("dispute"), "volley").working().calculations.at(0)),
            "dice 8, overruled from 7: one die for every four of 29 figures (FD-12)");
}

TEST(Moments, APointIsTheEndOfItsTurnPhaseOrAction) {
  const History line = field(R"(
    phase name=fire
    adjust unit=1md losses=1 as=first
    adjust unit=1md losses=1
    phase name=melee
    adjust unit=1md losses=1
    turn
    adjust unit=1md losses=1)")
                           .history();
  const auto at = [&](const Point& point) {
    return standing_of(moment_at(line, point).battle, "1md");
  };
  EXPECT_EQ(at({.turn = 0}), "24 good");
  EXPECT_EQ(at({.action = "first"}), "23 good");
  EXPECT_EQ(at({.turn = 1, .phase = "fire"}), "22 good");
  EXPECT_EQ(at({.turn = 1}), "21 good");
  EXPECT_EQ(at({.turn = 2}), "20 good");
  EXPECT_THAT([&] { at({.turn = 3}); }, ThrowsMessage<Error>(HasSubstr("the last is turn 2")));
  EXPECT_THAT([&] { at({.action = "frist"}); }, ThrowsMessage<Error>(HasSubstr("\"first\"")));
}

TEST(Answers, ALateAnswerTakesEffectAtItsPlaceInPlayOrder) {
  Draft draft = field(R"(
    fire unit=33rd target=1md as=volley
    adjust unit=33rd losses=8
    morale unit=1md test=6,6 as=test)");
  draft.answer(id_of(draft, "volley"), fields("hit=1,1"));
  EXPECT_EQ(play(draft, "volley").resolution().prompt.value().pool.dice, 2);
  draft.answer(id_of(draft, "volley"), fields("hit=1,9"));
  EXPECT_EQ(standing_of(draft, "1md"), "21 good");
  EXPECT_THAT(draft.history().battle().owed, IsEmpty());
}

TEST(Answers, ASecondAnswerToTheSamePromptIsRefused) {
  Draft draft =
      field("melee unit=33rd target=1md rule.attacker-need=5 rule.defender-need=5 as=fight");
  const auto answer = [&] {
    Draft(draft).answer(id_of(draft, "fight"), fields("attacker-hit=1,1,1,1"));
  };
  draft.answer(id_of(draft, "fight"), fields("attacker-hit=1,1,1,1"));
  EXPECT_THAT(answer, ThrowsMessage<Error>(HasSubstr("already has attacker-hit")));
}

TEST(Answers, AnActionBuiltUpInPiecesHasTheLimitsOfAWholeOne) {
  const std::string long_text(40'000, 'x');
  const Draft draft = field("fire unit=33rd target=1md hit=1,1 as=volley dispute=" + long_text);
  const ActionId volley = id_of(draft, "volley");
  std::string faces = "1";
  for (int dice = 1; dice < 999; ++dice) faces += ",1";

  const auto refused = [&](const std::function<void(Draft&)>& change, const char* cause) {
    const auto attempt = [&] {
      Draft copy(draft);
      change(copy);
    };
    EXPECT_THAT(attempt, ThrowsMessage<rules::Error>(HasSubstr(cause)));
  };
  refused([&](Draft& copy) { copy.answer(volley, {{"hit", faces}}); }, "1000 dice");
  refused(
      [&](Draft& copy) {
        copy.answer(volley, {{"rule.dice", "2"}, {"why", long_text}});
      },
      "64 KiB");
  refused([&](Draft& copy) { copy.amend(volley, {{"rule.dice", "2"}}, long_text); }, "64 KiB");
  refused([&](Draft& copy) { copy.dispute(volley, {.decision = long_text}); }, "64 KiB");
  refused([&](Draft& copy) { copy.dispute(volley, {.what_if = "two words"}); }, "one word");
}

TEST(Charts, ACellThatFillsAGapHoldsThroughoutButAChangeOnlyFromThen) {
  Draft draft = field(R"(
    fire unit=1md target=33rd hit=1,2,3,4,5,6 as=first
    fire unit=1md target=33rd hit=1,2,3,4,5,6)");
  draft.answer(id_of(draft, "first"), fields("chart.fire.continentals.C=2"));
  EXPECT_EQ(standing_of(draft, "33rd"), "12 good");
  const ActionId entry = draft.history().newest();

  enter(draft,
        "chart name=fire row=continentals column=C value=3\nfire unit=1md target=33rd "
        "hit=1,2,3,4,5,6");
  EXPECT_EQ(standing_of(draft, "33rd"), "9 good");
  draft.amend(entry, fields("value=1"), "Misread");
  EXPECT_EQ(standing_of(draft, "33rd"), "11 good");
}

TEST(Undo, ALaterActionIsKeptAndFlagged) {
  Draft draft = example("dispute");
  draft.retract(id_of(draft, "volley"), "");
  EXPECT_EQ(standing_of(draft, "1md"), "24 good");
  EXPECT_TRUE(play(draft, "test").live());
  EXPECT_EQ(play(draft, "test").resolved.flagged_by, id_of(draft, "volley"));
}

TEST(Undo, FreesTheLabel) {
  Draft draft = field("note text=one as=remark");
  EXPECT_THAT(
      [&] {
        Draft copy = draft;
        enter(copy, "note text=two as=Remark");
      },
      ThrowsMessage<rules::Error>(HasSubstr("already labels")));
  draft.retract(id_of(draft, "remark"), "");
  const ActionId second = enter(draft, "note text=two as=remark");
  EXPECT_EQ(id_of(draft, "remark"), second);
}

TEST(Corrections, TheUmpireMayKeepAResultAsItWasPlayed) {
  Draft draft = example("dispute");
  draft.amend(id_of(draft, "volley"), fields("rule.dice=7"), "Miscounted");
  EXPECT_EQ(standing_of(draft, "1md"), "20 good");
  EXPECT_THAT(draft.history().flagged(), ElementsAre(id_of(draft, "test")));

  // A second correction does not change what was played.
  Draft twice = draft;
  const ActionId test = id_of(twice, "test");
  twice.amend(id_of(twice, "volley"), fields("rule.dice=6"), "Miscounted again");
  const History& line = twice.history();
  EXPECT_THAT(narrate(line.system(), line.before(test), line.load(test)).as_played,
              testing::Contains("1st Maryland are routed"));

  Draft accepted = draft;
  accepted.accept(id_of(draft, "test"), "");
  EXPECT_EQ(standing_of(accepted, "1md"), "20 good");
  EXPECT_THAT(accepted.history().flagged(), IsEmpty());

  draft.keep_as_played(id_of(draft, "test"), "");
  EXPECT_EQ(standing_of(draft, "1md"), "20 routed");
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
}

TEST(Corrections, AFlagClearsWhenTheCorrectionIsPutBack) {
  Draft draft = example("dispute");
  draft.amend(id_of(draft, "volley"), fields("rule.dice=7"), "");
  draft.amend(id_of(draft, "volley"), fields("rule.dice=8"), "");
  EXPECT_EQ(standing_of(draft, "1md"), "19 routed");
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
}

TEST(Corrections, ACountThatNoLongerFitsIsStrandedUntilItIsKept) {
  Draft draft =
      field("adjust unit=33rd losses=0 as=slip\nfire unit=33rd target=1md hit.count=4 as=volley");
  draft.amend(id_of(draft, "slip"), fields("losses=1"), "");
  EXPECT_EQ(play(draft, "volley").resolved.standing, Standing::stranded);
  EXPECT_EQ(standing_of(draft, "1md"), "24 good");
  draft.keep_as_played(id_of(draft, "volley"), "");
  EXPECT_EQ(standing_of(draft, "1md"), "20 good");
}

TEST(Adjustments, ACorrectionKeepsAnObservationAndAWhatIfAppliesItsChange) {
  const Draft played =
      field("fire unit=33rd target=1md hit=1,1,9,9 as=volley\nadjust unit=1md figures=20 as=seen");
  EXPECT_EQ(standing_of(what_if(played, "volley", "hit=9,9,9,9"), "1md"), "22 good");

  Draft corrected = played;
  corrected.amend(id_of(played, "volley"), fields("hit=9,9,9,9"), "");
  EXPECT_EQ(standing_of(corrected, "1md"), "20 good");
  EXPECT_THAT(corrected.history().flagged(), ElementsAre(id_of(played, "seen")));
}

TEST(WhatIfs, TheEighthDieIsStruckAndTheLineHolds) {
  const Draft fork = what_if(example("dispute"), "volley", "rule.dice=7");
  EXPECT_EQ(standing_of(fork, "1md"), "20 good");
  EXPECT_THAT(play(fork, "volley").working().struck.at(0).faces, ElementsAre(2));
  EXPECT_THAT(fork.history().flagged(), IsEmpty());
}

TEST(WhatIfs, SupposedDiceAreMarkedSimulated) {
  const Draft fork = what_if(example("dispute"), "test", "test=9,10");
  EXPECT_EQ(standing_of(fork, "1md"), "19 routed");
  EXPECT_THAT(told(fork, "test").text, HasSubstr("(simulated)"));
}

TEST(WhatIfs, ACheckThatIsNoLongerOwedIsSetAsideAndCanComeBack) {
  const Draft missed = what_if(example("dispute"), "volley", "rule.need=1");
  EXPECT_EQ(play(missed, "test").resolved.standing, Standing::set_aside);
  EXPECT_THAT(play(missed, "test").resolved.reason, HasSubstr("FD-20"));
  EXPECT_EQ(standing_of(what_if(missed, "volley", "rule.need=5"), "1md"), "19 routed");
}

TEST(WhatIfs, ABreachThatWasPlayedDoesNotSetAnActionAside) {
  const Draft played = field("note text=x as=start\nmorale unit=1md test=9,9 as=test");
  EXPECT_EQ(standing_of(what_if(played, "start", "text=y"), "1md"), "24 routed");
}

TEST(WhatIfs, MissingDiceAreAskedForOrSimulated) {
  Draft asked = what_if(example("dispute"), "volley", "rule.dice=9");
  EXPECT_TRUE(play(asked, "volley").waiting());
  asked.answer(id_of(asked, "volley"), fields("hit=1"));
  EXPECT_EQ(standing_of(asked, "1md"), "18 routed");

  Draft simulated = example("dispute");
  simulated.fork({.at = id_of(simulated, "volley"), .changes = fields("rule.dice=9"), .seed = 7});
  const std::vector<rules::Face>& faces = play(simulated, "volley").action.rolls.at("hit").faces;
  ASSERT_EQ(faces.size(), 9);
  EXPECT_EQ(faces[7].source, rules::Source::table);
  EXPECT_EQ(faces[8].source, rules::Source::simulated);
}

TEST(WhatIfs, ACountFromAnotherPoolGivesBounds) {
  const Draft played =
      field("adjust unit=33rd losses=0 as=before\nfire unit=33rd target=1md hit.count=4 as=volley");
  const auto bounds = [](const Draft& fork) {
    return play(fork, "volley").working().throws.at(0).bounds;
  };
  EXPECT_EQ(bounds(what_if(played, "before", "losses=4")), (rules::Bounds{3, 3}));
  EXPECT_EQ(bounds(what_if(played, "volley", "rule.dice=6")), (rules::Bounds{4, 6}));
  EXPECT_EQ(bounds(what_if(played, "volley", "rule.need=3")), (rules::Bounds{0, 4}));
  EXPECT_EQ(bounds(what_if(played, "volley", "rule.need=3 hit.count=1")), std::nullopt);
}

TEST(WhatIfs, MayChangeAHouseRuleOrAChartCellFromThatActionOn) {
  EXPECT_EQ(standing_of(what_if(example("dispute"), "volley", "chart.fire.regulars.C=4"), "1md"),
            "21 good");
  const Draft played =
      field("adjust unit=1md status=shaken losses=1\nmorale unit=1md test=1,1 as=test");
  EXPECT_EQ(standing_of(what_if(played, "test", "option.pass-cures-shaken=yes"), "1md"), "23 good");
}

TEST(WhatIfs, MayStopAndBePlayedOnByHand) {
  Draft fork = field(R"(
    fire unit=1md target=33rd hit=1,2,3,4,5,6 as=volley
    chart name=fire row=continentals column=C value=2
    adjust unit=33rd losses=5 as=later)");
  fork.fork({.at = id_of(fork, "volley"), .changes = fields("hit=1,1,1,9,9,9"), .stop = true});
  EXPECT_EQ(standing_of(fork, "33rd"), "13 good");
  enter(fork, "adjust unit=33rd losses=1 as=later");
  EXPECT_EQ(standing_of(fork, "33rd"), "12 good");
  EXPECT_EQ(standing_of(read_battle(write_battle(fork.history())).battle(), "33rd"), "12 good");
}

TEST(WhatIfs, FacesOfAnotherKindOfDieAreNotReused) {
  const Draft played(read_battle(contents("examples/colonial-wars-treeline.battle")));
  for (const int sides : {8, 12}) {
    const Draft fork = what_if(played, "a3", "quality=d" + std::to_string(sides));
    const rules::Pool asked = play(fork, "volley").resolution().prompt.value().pool;
    EXPECT_EQ(asked.die.sides, sides);
    EXPECT_EQ(asked.dice, 8);
  }
}

TEST(WhatIfs, AForkOfAWaitingForkCanSimulateItsDice) {
  const Draft waiting = what_if(example("dispute"), "volley", "rule.dice=9");
  for (const WhatIf& again :
       {WhatIf{.seed = 4}, WhatIf{id_of(waiting, "volley"), fields("rule.dice=10"), false, 4}}) {
    Draft fork(waiting.history());
    fork.fork(again);
    EXPECT_FALSE(play(fork, "volley").waiting());
  }
}

TEST(Corrections, KeepingAnObservationKeepsWhatWasSeen) {
  Draft draft =
      field("fire unit=33rd target=1md hit=1,1,1,1 as=volley\nadjust unit=1md figures=20 as=seen");
  draft.retract(id_of(draft, "volley"), "");
  draft.keep_as_played(id_of(draft, "seen"), "");
  EXPECT_EQ(standing_of(draft, "1md"), "20 good");
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
}

TEST(Corrections, AResultThatIsStillWaitingCannotBeAccepted) {
  Draft draft = field("fire unit=33rd target=1md hit=1,1,1,1 as=volley");
  draft.amend({3}, fields("figures=20"), "");
  EXPECT_THAT([&] { draft.accept(id_of(draft, "volley"), ""); },
              ThrowsMessage<Error>(HasSubstr("no new result")));
}

TEST(Answers, TheServerCanRollTheRestOfAStep) {
  Draft draft(field("fire unit=33rd target=1md hit=1,9 as=volley").history(),
              [](ActionId) { return [](std::string_view, int, int) { return 0; }; });
  draft.answer(id_of(draft, "volley"), fields("hit.source=server"));
  EXPECT_EQ(standing_of(draft, "1md"), "21 good");
}

TEST(Notation, AnErrorNamesItsLine) {
  try {
    field("\nfire unit=33rd target=1dm");
    FAIL();
  } catch (const rules::Error& error) {
    EXPECT_EQ(error.line(), 9);
    EXPECT_THAT(error.what(), HasSubstr("target: unknown unit \"1dm\"; did you mean \"1md\""));
  }
}

}  // namespace
}  // namespace adjutant::replay
