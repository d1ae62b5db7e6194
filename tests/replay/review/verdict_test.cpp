// Grades, and the sentences that tell them. Each result is worked by hand from the rules.
#include <gmock/gmock.h>

#include "replay/analysis/question.h"
#include "replay/review/what_ifs.h"
#include "rules/generator.h"

namespace adjutant::replay {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

// Five hits, and a test that needs 5 and fails with both dice.
const std::string kRout =
    "fire unit=33rd target=1md hit=1,1,1,1,1,9,9,9 as=volley\nmorale unit=1md test=7,6 as=test\n";

Edit drop(const std::string& action) { return command::Retract{action}; }
Edit set(const std::string& action, const std::string& changes) {
  return command::Amend{action, fields(changes)};
}
Edit add(const std::string& notation, Where where = {}) {
  return command::Enter{action_to_add(rules::system_named("fife-and-drum"), notation),
                        std::move(where)};
}

double share(const Comparison& comparison, Grade of) {
  return static_cast<double>(comparison.grades.value()[of]) / comparison.grades.value().total();
}

TEST(Grade, OneFigureIsOnlyFiguresAndTheSentenceSaysWhatStays) {
  const Comparison result =
      judged(skirmish("fire unit=33rd target=1md hit=1,2,9,9,9,9,9,3 as=volley\n"
                      "morale unit=1md test=4,4"),
             "volley", "rule.dice=7");
  EXPECT_EQ(grade(result), "figures");
  EXPECT_FALSE(result.grades);
  EXPECT_EQ(result.verdict,
            "1st Maryland end with 22 figures where there were 21, and pass either way. No unit's "
            "fate changes. With no victory terms the winner is the umpire's call, and the swing in "
            "losses is one figure to the Americans");
}

TEST(Grade, ARoutThatWasTakenOffTheTableIsStillAFate) {
  const Comparison result =
      judged(skirmish(kRout + "withdraw unit=1md\nend winner=british"), "test", "test=1,1");
  EXPECT_EQ(grade(result), "fate");
  EXPECT_TRUE(result.mattered);
  EXPECT_THAT(links(result), ElementsAre("changed morale", "set-aside withdraw"));
  EXPECT_EQ(result.verdict,
            "1st Maryland hold instead of routing. The winner was the umpire's call, and there is "
            "no swing in losses");
}

TEST(Grade, ARoutThatIsLaterRalliedIsAFateAndTheLinesRejoin) {
  const History played = skirmish(kRout +
                                  "turn\nrally unit=1md outcome.status=good\n"
                                  "adjust unit=1md status=good\nturn");
  const Comparison result = judged(played, "test", "test=1,1");
  EXPECT_EQ(grade(result), "fate");
  EXPECT_FALSE(result.mattered);
  EXPECT_THAT(result.verdict,
              StartsWith("1st Maryland hold instead of routing in turn 1, but end the same. "));
  EXPECT_EQ(result.parts, 1);
  EXPECT_EQ(result.rejoins, 2);
  std::vector<std::pair<int, int>> americans;
  for (const TurnStrength& turn : result.strength) americans.emplace_back(turn.a[1], turn.b[1]);
  EXPECT_EQ(americans, (std::vector<std::pair<int, int>>{{48, 48}, {24, 43}, {43, 43}, {43, 43}}));
}

TEST(Grade, StrengthHasTheTurnsBeforeTheLinesPart) {
  const Comparison result =
      judged(skirmish("adjust unit=2md losses=4\nturn\nturn\nadjust unit=33rd losses=2 as=late"),
             {drop("late")});
  ASSERT_EQ(result.strength.size(), 4);
  EXPECT_THAT(result.strength[1].b, ElementsAre(32, 44));
  EXPECT_THAT(result.strength[3].a, ElementsAre(30, 44));
  EXPECT_EQ(result.parts, 3);
  EXPECT_FALSE(result.rejoins);
}

TEST(Grade, StrengthGoesBackOnlySoFarInALongBattle) {
  std::string play;
  for (int turn = 2; turn <= 700; ++turn) play += "turn\n";
  const Comparison result =
      judged(skirmish(play + "adjust unit=33rd losses=2 as=late"), {drop("late")});
  ASSERT_EQ(result.strength.size(), kEarlierTurns + 1);
  EXPECT_EQ(result.strength.front().turn, 700 - kEarlierTurns);
  EXPECT_THAT(result.strength.front().a, ElementsAre(32, 48));
}

TEST(Grade, AStatusThatPassesWithinTheTurnIsStillADifference) {
  const History played =
      skirmish("adjust unit=1md status=shaken as=fright\nadjust unit=1md status=good");
  EXPECT_EQ(grade(judged(played, {drop("fright")})), "figures");
}

TEST(Grade, ALeaderWhoFallsInOneLineIsAFate) {
  const Comparison result =
      judged(skirmish("leader id=kalb side=american name=Kalb\nleader id=kalb killed=yes as=shot"),
             {drop("shot")});
  EXPECT_EQ(grade(result), "fate");
  EXPECT_THAT(result.verdict, StartsWith("Kalb survives instead of falling. "));
}

const std::string kObjectives =
    "victory by=score\n" + kRout +
    "score side=british points=2 unit=33rd\nscore side=american points=5 unit=1md as=hill\n";

TEST(Grade, PointsThatHangOnAUnitCanChangeTheResult) {
  const Comparison result = judged(skirmish(kObjectives + "end"), "test", "test=1,1");
  EXPECT_EQ(grade(result), "result");
  EXPECT_EQ(result.leading_in_b.text, "american");
  EXPECT_EQ(result.verdict,
            "The Americans win 5 to 2, where the British won 2 to 0. 1st Maryland hold instead of "
            "routing");
}

TEST(Grade, AWinnerWhomTheUmpireNamedIsNotPassedOverInSilence) {
  EXPECT_THAT(judged(skirmish(kObjectives + "end winner=british"), "test", "test=1,1").verdict,
              StartsWith("The Americans lead 5 to 2, where the British won 2 to 0. That is by the "
                         "terms: the umpire gave the game to the British. "));
}

TEST(Grade, TwoEditsAreTriedTogether) {
  const Comparison result =
      judged(skirmish(kObjectives + "end"), {set("test", "test=1,1"), set("hill", "points=1")});
  EXPECT_EQ(grade(result), "fate");
  EXPECT_EQ(result.verdict,
            "The British still win. 1st Maryland hold instead of routing. The Americans score 1 "
            "where they "
            "scored 0");
}

TEST(Grade, AnUnchangedLeadStillSaysWhomTheUmpireNamed) {
  EXPECT_THAT(
      judged(skirmish(kObjectives + "end winner=american"), "volley", "hit=1,1,1,1,1,1,9,9")
          .verdict,
      StartsWith("The British still lead. That is by the terms: the umpire gave the game to the "
                 "Americans. "));
}

TEST(Edits, DroppingTheLastTurnsStartChangesNoFate) {
  EXPECT_EQ(grade(judged(skirmish("turn as=second\n" + kRout), {drop("second")})), "nothing");
}

TEST(Edits, ADroppedVolleyTakesItsTestWithItAndIsCertain) {
  const Comparison result = judged(skirmish(kRout), {drop("volley")});
  EXPECT_THAT(links(result), ElementsAre("only-a fire", "set-aside morale"));
  EXPECT_THAT(doubts(result), IsEmpty());
  EXPECT_THAT(
      result.verdict,
      StartsWith("1st Maryland hold instead of routing, with 24 figures where there were 19"));
}

TEST(Edits, DroppingAnActionTwiceIsDroppingIt) {
  EXPECT_EQ(grade(judged(skirmish(kRout), {drop("volley"), drop("volley")})), "fate");
}

TEST(Grade, AUnitThatIsRoutedOffTheTableInBothLinesRoutsEitherWay) {
  EXPECT_EQ(judged(skirmish(kRout + "withdraw unit=1md"), "test", "test=9,9").verdict,
            "It changes nothing: 1st Maryland rout either way");
}

TEST(Edits, ADroppedTestIsNotRolledAgain) {
  const Comparison result = judged(skirmish(kRout), {drop("test")});
  EXPECT_FALSE(result.grades);
  EXPECT_THAT(result.verdict, StartsWith("1st Maryland hold instead of routing. "));
}

// The 33rd are down to 28, so their eighth die is struck: 4 hits, and the test now needs 8.
TEST(Edits, AForgottenVolleyChangesTheOneAfterIt) {
  const History played =
      skirmish("fire unit=33rd target=1md hit=1,1,1,1,9,9,9,1 as=volley\nmorale unit=1md test=7,6");
  const Comparison result = judged(
      played, {add("fire unit=2md target=33rd rule.need=4 hit=1,2,3,4,9,9", Before{"volley"})});
  EXPECT_EQ(grade(result), "fate");
  EXPECT_THAT(doubts(result), AllOf(Contains("owed-check"), Not(Contains("played-on"))));
  EXPECT_THAT(
      result.verdict,
      HasSubstr("1st Maryland hold instead of routing, with 20 figures where there were 19"));
}

TEST(Edits, AMoveThatChangesNoResultChangesNothingHoweverFarItGoes) {
  std::string play = "adjust unit=2md losses=1 as=straggler\n";
  for (int i = 0; i < 40; ++i) play += "note text=quiet\n";
  const History played = skirmish(play + "adjust unit=33rd losses=1 as=last");
  for (const command::Move& move :
       {command::Move{"straggler", After{"last"}}, command::Move{"last", Before{"straggler"}}}) {
    const Comparison result = judged(played, {move});
    EXPECT_EQ(grade(result), "nothing");
    ASSERT_EQ(result.chain.length, 2);
    EXPECT_EQ(result.chain.links[0].moved, Link::Moved::later);
    EXPECT_EQ(result.chain.links[1].moved, Link::Moved::earlier);
    EXPECT_THAT(doubts(result), IsEmpty());
  }
}

History charge(const std::string& because) {
  return read_battle(R"(game system=free-play
side id=north
side id=south
unit id=riders side=north figures=6
unit id=pikes side=south figures=8
turn
test unit=riders dice=2 need=8 roll=6,3 as=reach
attack unit=riders target=pikes dice=8 need=2 hit.count=8 )" +
                     because);
}

TEST(Dependents, AnAttackThatHungOnAFailedChargeIsSetAside) {
  const Comparison result = judged(charge("because=reach"), "reach", "roll=2,2");
  EXPECT_EQ(grade(result), "fate");
  EXPECT_THAT(links(result), ElementsAre("changed test", "set-aside attack"));
  EXPECT_THAT(doubts(result), IsEmpty());
}

TEST(Dependents, OneThatDoesNotSaySoIsRaisedAsADoubt) {
  const Comparison result = judged(charge(""), "reach", "roll=2,2");
  EXPECT_THAT(doubts(result), ElementsAre("dependent"));
  EXPECT_THAT(result.verdict, EndsWith("It keeps one entry that might have gone otherwise"));
  EXPECT_THAT(doubts(judged(charge(""), "reach", "roll=6,4")), IsEmpty());
}

TEST(Dependents, SoIsAMeleeWhoseChargeFallsShortOrIsDropped) {
  const History line = read_battle(R"(game system=colonial-wars
side id=french
side id=british
unit id=warriors side=french type=indian figures=3
unit id=foot side=british type=musketeers figures=3
turn
charge unit=warriors target=foot distance=20 move=5 as=rush
morale unit=warriors test=6
melee unit=warriors target=foot attacker-hit=9,9,9 defender-hit=2,2,2)");
  EXPECT_THAT(doubts(judged(line, "rush", "move=2")), ElementsAre("dependent"));
  EXPECT_THAT(doubts(judged(line, "rush", "distance=19")), IsEmpty());

  const History fife = example("fife-and-drum-playthrough");
  ASSERT_EQ(fife.load(ActionId{30}).action.verb, "charge");
  EXPECT_THAT(doubts(judged(fife, {command::Retract{ActionId{30}}})),
              testing::Contains("dependent"));
}

TEST(Dependents, SoIsAnEntryByHandAboutAUnitThatNowStandsOtherwise) {
  for (const char* entry : {"adjust unit=1md losses=3", "score side=british points=1"}) {
    EXPECT_THAT(doubts(judged(skirmish(kRout + entry), "test", "test=1,1")),
                ElementsAre("dependent"))
        << entry;
  }
}

// One hit now, so a test that needs 8: both dice fail in 4 runs of 100.
TEST(Guesses, ANewlyOwedCheckIsRolled) {
  const Comparison result =
      judged(skirmish("fire unit=33rd target=1md hit=9,9,9,9,9,9,9,9 as=volley"), "volley",
             "hit=1,9,9,9,9,9,9,9");
  EXPECT_THAT(doubts(result), ElementsAre("owed-check"));
  EXPECT_EQ(grade(result), "figures");
  EXPECT_NEAR(share(result, Grade::fate), 0.04, 0.02);
  EXPECT_NEAR(result.spread.at(0).out_of_fight, 0.04, 0.02);
}

// Four hits, and a ninth die that makes five on half its faces. Then the 7 and 6 rout them.
TEST(Guesses, MissingDiceAreSimulatedUnasked) {
  const Comparison result = judged(
      skirmish("fire unit=33rd target=1md hit=1,1,1,1,9,9,9,9 as=volley\nmorale unit=1md test=7,6"),
      "volley", "rule.dice=9");
  EXPECT_NEAR(share(result, Grade::fate), 0.5, 0.05);
  EXPECT_EQ(share(result, Grade::figures), 0);
  EXPECT_THAT(result.verdict, AllOf(HasSubstr("1st Maryland rout in 5 runs of 10. "),
                                    HasSubstr("It costs 1st Maryland one figure in 5 runs of 10")));
}

// The examples of a number needed run from 3 to 6, so 2 to 7 are tried.
TEST(Guesses, AMissingCellIsNotAskedForIfTheGradeIsTheSameThroughout) {
  const Comparison result =
      judged(skirmish("fire unit=33rd target=1md rule.need=1 hit=1,2,4,9,9,9,9,9 "
                      "as=volley\nmorale unit=1md test=1,1"),
             "volley", "rule.need=\"\" class=A");
  EXPECT_EQ(grade(result), "figures");
  ASSERT_EQ(result.unknowns.size(), 1);
  EXPECT_FALSE(result.unknowns[0].decides);
  EXPECT_THAT(
      result.verdict,
      AllOf(StartsWith("It costs 1st Maryland one or two figures, and they pass either way"),
            EndsWith("The grade is the same with every value from 2 to 7 for the missing "
                     "cell (fire chart, regulars, A)")));
}

TEST(Guesses, AMissingCellThatDecidesIsAskedForAndItsAnswerSettlesIt) {
  const History played = example("fife-and-drum-dispute");
  const Comparison open = judged(played, "volley", "class=A");
  ASSERT_EQ(open.unknowns.size(), 1);
  EXPECT_TRUE(open.unknowns[0].decides);
  EXPECT_EQ(open.unknowns[0].prompt.field, "chart.fire.regulars.A");
  const Comparison settled = judged(
      played, {set("volley", "class=A"), add("chart name=fire row=regulars column=A value=5")});
  EXPECT_EQ(grade(settled), "nothing");
  EXPECT_THAT(doubts(settled), IsEmpty());
}

TEST(Guesses, ASpareCellIsNotAGuess) {
  const History played = example("fife-and-drum-dispute");
  const History supposed = what_if(played, "volley", "class=A");
  const Comparison result =
      compare(played, supposed.with_spare_cells({{{"fire", "regulars", "A"}, {5}}}));
  EXPECT_THAT(result.unknowns, IsEmpty());
  EXPECT_EQ(grade(result), "nothing");
}

TEST(SameMoment, AWhatIfThatStopsWithNoChangeChangesNothing) {
  const History played = skirmish(kRout + "turn\nadjust unit=2md losses=9");
  const Comparison result =
      compare(played, suppose(played, {.at = played.find("volley").id, .stop = true}));
  EXPECT_FALSE(result.mattered);
  EXPECT_THAT(result.units, IsEmpty());
  EXPECT_EQ(result.moments.a.at, played.find("volley").id);
  EXPECT_EQ(result.verdict,
            "It changes nothing. That is as things stand in turn 1, where the what-if stops");
}

TEST(SameMoment, OncePlayedOnItIsComparedInTheTurnThatItHasReached) {
  const History played = skirmish(kRout + "turn\nadjust unit=2md losses=9");
  Draft other(suppose(played, {.at = played.find("volley").id, .stop = true}));
  enter(other, "morale unit=1md test=1,1");
  const Comparison result = compare(played, other.history());
  EXPECT_EQ(result.moments.a.turn, 1);
  ASSERT_EQ(result.units.size(), 1);
  EXPECT_EQ(result.units[0].id.text, "1md");
}

// The game as some earlier rules would have recorded it, in which the last action cost 3 figures.
History under_older_rules(const std::string& notation) {
  std::vector<Event> events = play_through(read_battle_file(notation)).events();
  std::get<Opened>(events.front().body).rules_version = 0;
  std::get<Resolved>(events.back().body).resolution.effects = {rules::Losses{{"2md"}, 3}};
  History history;
  Position position = 0;
  history.extend([&](const History::Take& take) {
    for (const Event& event : events) take({.position = ++position, .event = event});
  });
  return history;
}

TEST(OlderRules, AFixToTheRulesIsNotBlamedOnTheRuling) {
  const History played =
      under_older_rules(write_battle(skirmish(kRout + "adjust unit=2md losses=2")));
  const Comparison result = judged(played, "test", "test=9,9");
  EXPECT_EQ(grade(result), "nothing");
  EXPECT_FALSE(result.mattered);
  ASSERT_THAT(doubts(result), ElementsAre("older-rules"));
  EXPECT_THAT(result.chain.doubts[0].text,
              HasSubstr("2nd Maryland have 22 figures where there were 21"));
  EXPECT_THAT(result.verdict, HasSubstr("today's rules"));
}

TEST(Question, IsAskedInPlayersWords) {
  const History played = skirmish(kRout);
  const auto asked = [&](const Edit& edit) {
    const WhatIf edits{.edits = {edit}};
    return question_of(played, suppose(played, edits), edits);
  };
  EXPECT_EQ(asked(set("volley", "rule.dice=5")),
            "33rd Foot fire on 1st Maryland: what if they had rolled 5 dice?");
  EXPECT_THAT(asked(set("volley", "target=2md")),
              EndsWith("what if the target had been 2nd Maryland?"));
  EXPECT_THAT(asked(set("test", "test=1,2")), EndsWith("what if the dice had shown 1, 2?"));
  EXPECT_EQ(asked(drop("test")), "1st Maryland test morale: what if that had not happened?");
  EXPECT_EQ(
      asked(add("withdraw unit=2md", After{"test"})),
      "2nd Maryland leave the table: what if that had happened too, after \"1st Maryland test "
      "morale\"?");
}

TEST(Question, AboutASecretIsNotPublic) {
  const History played = skirmish(kRout + "note text=Feint secret=british");
  const auto open = [&](const Edit& edit) {
    const WhatIf edits{.edits = {edit}};
    return is_public(played, suppose(played, edits), edits);
  };
  EXPECT_TRUE(open(drop("volley")));
  EXPECT_FALSE(open(command::Retract{played.newest()}));
  EXPECT_FALSE(open(command::Move{"test", After{played.newest()}}));
  EXPECT_FALSE(open(add("note text=Ruse secret=american")));
}

// Enough for 20 runs of the whole of the club night.
constexpr std::int64_t kLittleWork = 6'000;

TEST(ClubNight, DroppingAnyVolleyGivesAGradeAndNamesItsTarget) {
  const History played = example("fife-and-drum-club-night");
  int volleys = 0;
  played.walk(kFirstPlace, [&](const ActionRecord& record, const rules::Battle& before) {
    if (record.action.verb != "fire") return true;
    ++volleys;
    const Comparison result = compare(
        played, suppose(played, {.edits = {command::Retract{record.id}}}), {.work = kLittleWork});
    SCOPED_TRACE(to_string(record.id) + ": " + result.verdict);
    const rules::UnitId target{rules::to_string(record.action.facts.at("target"))};
    const bool hit = played.after(record.id)[target].figures < before[target].figures;
    EXPECT_EQ(result.grade != Grade::nothing, hit);
    EXPECT_THAT(result.verdict,
                AllOf(HasSubstr(before[target].name), Not(HasSubstr("depends")),
                      Not(HasSubstr("cannot be told")), Not(HasSubstr("one run of"))));
    return true;
  });
  EXPECT_GT(volleys, 50);
}

// Whatever is dropped, putting it back where it was is no change.
TEST(EverySystemsVerdict, ADropAndTheSameAddChangeNothing) {
  for (const rules::System& system : rules::systems()) {
    const History played = read_battle(rules::generate_battle(system, {.units = 4, .turns = 2}));
    int tried = 0;
    played.walk(kFirstPlace, [&](const ActionRecord& record, const rules::Battle&) {
      if (record.working().throws.empty()) return true;
      rules::Action again = record.action;
      again.label.clear();
      const Comparison result =
          judged(played, {command::Enter{again, After{record.id}}, command::Retract{record.id}});
      EXPECT_EQ(grade(result), "nothing") << system.name << ": " << result.verdict;
      return ++tried < 3;
    });
    EXPECT_GT(tried, 0) << system.name;
  }
}

}  // namespace
}  // namespace adjutant::replay
