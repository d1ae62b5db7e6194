// Putting the record right, and supposing that it had been otherwise.
//
// The figures are from the Fife & Drum sheet: a die for each four figures, regulars hit on 5 or
// less, and a unit that loses a fifth of its strength tests its morale.
#include <gmock/gmock.h>

#include "replay/history/error.h"
#include "replay/history/moment.h"
#include "replay/history/rerun.h"
#include "replay/lines.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr const char* kReturnFire = "fire unit=1md target=33rd rule.need=4 hit=2,2,3,4,8,10";

// The 33rd's seven dice give five hits, and the Marylanders rout.
Draft rout(const std::string& afterwards = "") {
  return Draft(read_battle(R"(
    game system=fife-and-drum
    side id=british
    side id=american
    unit id=33rd side=british type=regulars figures=28
    unit id=1md side=american type=continentals figures=24
    turn as=start
    fire unit=33rd target=1md hit=2,1,3,1,8,10,4 as=volley
    morale unit=1md test=7,6 as=test
    )" + afterwards));
}

Draft charge() {
  return Draft(read_battle(R"(
    game system=free-play
    side id=red
    side id=blue
    unit id=lancers side=red figures=8
    unit id=levy side=blue figures=9
    turn
    test unit=lancers dice=2 need=8 roll=6,3 for=Charge as=reach
    attack unit=lancers target=levy dice=8 need=3 hit.count=6 because=reach as=blow)"));
}

rules::Action stated(const Draft& draft, const std::string& line) {
  rules::Action action;
  rules::read_notation(line, [&](const rules::Entry& entry) {
    action = rules::read_action(draft.history().system(), entry);
  });
  return action;
}

ActionId named(const Draft& draft, const std::string& label) {
  return draft.history().id_of(label);
}
const Resolved& resolved(const Draft& draft, const std::string& label) {
  return draft.history().find(label).resolved;
}

Draft supposing(Draft draft, std::vector<Edit> edits) {
  draft.fork({.edits = std::move(edits)});
  return draft;
}

TEST(Inserting, AForgottenVolleyTakesItsPlaceAndFlagsWhatFollows) {
  Draft draft = rout();
  ASSERT_EQ(standing_of(draft, "1md"), "19 routed");
  const ActionId id = draft.declare(stated(draft, kReturnFire), Before{"volley"});

  EXPECT_EQ(id, ActionId{8});
  EXPECT_EQ(draft.history().place_of(id), Place{6});
  EXPECT_EQ(named(draft, "volley"), ActionId{6});
  // Down to 24, the 33rd roll six dice, and so lose the last of their hits.
  EXPECT_EQ(standing_of(draft.history().after(named(draft, "volley")), "1md"), "20 good");
  EXPECT_EQ(resolved(draft, "volley").flagged_by, id);
}

TEST(Inserting, TheEndOfATurnIsBeforeTheNextAndBeforeTheGameEnds) {
  Draft draft = rout("turn as=second\nend winner=british as=over");
  const ActionId first = draft.declare(stated(draft, "note text=one"), EndOfTurn{1});
  const ActionId last = draft.declare(stated(draft, "note text=two"), EndOfTurn{2});
  const History& history = draft.history();
  EXPECT_EQ(history.place_of(first).next(), history.place_of(named(draft, "second")));
  EXPECT_EQ(history.place_of(last).next(), history.place_of(named(draft, "over")));
  EXPECT_THAT([&] { draft.declare(stated(draft, "note text=x"), EndOfTurn{3}); },
              ThrowsMessage<Error>(HasSubstr("the last is turn 2")));
}

TEST(Inserting, ABatchKeepsItsOrderAndMayNameItsOwnActions) {
  Draft draft = rout();
  draft.declare_all({{stated(draft, "note text=one as=one")},
                     {stated(draft, "note text=two because=one as=two")}},
                    After{"start"});
  EXPECT_EQ(draft.history().place_of(named(draft, "one")), Place{6});
  EXPECT_EQ(draft.history().place_of(named(draft, "two")), Place{7});
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
}

TEST(Moving, AnActionIsRefusedAPlaceWhereItMakesNoSense) {
  EXPECT_THROW(rout().move({6}, Before{ActionId{3}}, ""), rules::Error);
  EXPECT_THAT([] { rout().move({6}, After{"volley"}, ""); },
              ThrowsMessage<rules::Error>(HasSubstr("next to itself")));
  EXPECT_THAT([] { charge().move({7}, Before{"reach"}, ""); },
              ThrowsMessage<Error>(HasSubstr("a7 happened because of a6")));
}

TEST(Moving, AnActionToWhereItIsRecordsNothing) {
  Draft draft = rout();
  draft.move(named(draft, "volley"), Before{"test"}, "");
  EXPECT_THAT(draft.events(), IsEmpty());
}

TEST(Restoring, TakesARetractionBackAndClearsItsFlags) {
  Draft draft = rout();
  const rules::Battle played = draft.history().battle();
  draft.retract(named(draft, "volley"), "Slip");
  ASSERT_THAT(draft.history().flagged(), ElementsAre(named(draft, "test")));
  draft.restore(named(draft, "volley"), "No slip");
  EXPECT_TRUE(draft.history().battle() == played);
  EXPECT_THAT(draft.history().flagged(), IsEmpty());

  const std::size_t events = draft.events().size();
  draft.restore(named(draft, "volley"), "");
  EXPECT_EQ(draft.events().size(), events);
}

TEST(Restoring, IsRefusedWhileAnotherActionHasTheLabel) {
  Draft draft = rout();
  draft.retract({6}, "");
  enter(draft, "note text=other as=volley");
  EXPECT_THAT([&] { draft.restore({6}, ""); },
              ThrowsMessage<rules::Error>(HasSubstr("already labels a8")));
}

TEST(Duplicates, TheSameVolleyFromTwoScribesIsKeptAndFlagged) {
  for (const char* dice : {"hit=1,1,2,3,4,8,10", "hit.count=5"}) {
    Draft draft = rout();
    draft.sign("second scribe", {});
    const ActionId again = enter(draft, std::string("fire unit=33rd target=1md ") + dice);
    EXPECT_THAT(draft.history().duplicates(), ElementsAre(again)) << dice;
    EXPECT_EQ(draft.history().load(again).resolved.duplicate_of, named(draft, "volley"));
    EXPECT_EQ(draft.history().battle()[rules::UnitId{"1md"}].figures, 14);
  }
}

TEST(Duplicates, OtherDiceOrAnotherTurnAreNoDuplicate) {
  EXPECT_THAT(rout("fire unit=33rd target=1md hit=2,1,3,1,8,10,5").history().duplicates(),
              IsEmpty());
  EXPECT_THAT(rout("turn\nfire unit=33rd target=1md hit=2,1,3,1,8,10,4").history().duplicates(),
              IsEmpty());
}

TEST(Duplicates, TheFlagGoesWhenEitherIsDroppedOrItIsAccepted) {
  const Draft twice = rout("fire unit=33rd target=1md hit=2,1,3,1,8,10,4 as=again");
  ASSERT_THAT(twice.history().duplicates(), ElementsAre(named(twice, "again")));
  for (const Command& command : std::vector<Command>{
           command::Retract{"again"}, command::Retract{"volley"}, command::Accept{"again"}}) {
    Draft draft = twice;
    draft.apply(command);
    EXPECT_THAT(draft.history().duplicates(), IsEmpty()) << command.index();
  }
}

TEST(WhatIfEdits, ADroppedVolleyTakesItsTestWithIt) {
  const Draft fork = supposing(rout(), {command::Retract{"volley"}});
  EXPECT_EQ(standing_of(fork, "1md"), "24 good");
  EXPECT_EQ(resolved(fork, "test").standing, Standing::set_aside);
}

TEST(WhatIfEdits, AnAddedVolleyIsCarriedThroughAndCountsAsSupposed) {
  const Draft played = rout();
  const Draft fork =
      supposing(played, {command::Enter{stated(played, kReturnFire), Before{"volley"}}});
  EXPECT_EQ(standing_of(fork, "33rd"), "24 good");
  EXPECT_EQ(standing_of(fork, "1md"), "20 good");
  EXPECT_EQ(fork.history().inherited(), fork.history().newest());
  EXPECT_THAT(fork.history().flagged(), IsEmpty());
}

TEST(WhatIfEdits, AMovedVolleyIsFiredAtTheStrengthOfItsNewPlace) {
  const Draft fork = supposing(rout(std::string(kReturnFire) + " rule.dice=6 as=reply"),
                               {command::Move{"reply", Before{"volley"}}});
  EXPECT_EQ(standing_of(fork, "1md"), "20 good");
}

TEST(WhatIfEdits, TwoAreTriedTogetherInEitherOrder) {
  const Edit more_hits = command::Amend{"volley", fields("hit=1,1,1,1,1,1,9")};
  const Edit steady = command::Amend{"test", fields("test=1,1")};
  EXPECT_EQ(standing_of(supposing(rout(), {more_hits, steady}), "1md"), "18 good");
  EXPECT_EQ(standing_of(supposing(rout(), {steady, more_hits}), "1md"), "18 good");
}

TEST(WhatIfEdits, AnEditedActionIsStillSetAsideIfAnEarlierEditRulesItOut) {
  const Draft fork =
      supposing(rout(), {command::Amend{"test", fields("test=10,10")}, command::Retract{"volley"}});
  EXPECT_EQ(standing_of(fork, "1md"), "24 good");
}

TEST(WhatIfEdits, StoppingLeavesBehindWhatFollowsTheLastEdit) {
  Draft fork = rout("note text=later as=later");
  fork.fork({.stop = true,
             .edits = {command::Amend{"test", fields("test=1,1")},
                       command::Amend{"volley", fields("hit=1,1,1,1,1,1,9")}}});
  EXPECT_EQ(standing_of(fork, "1md"), "18 good");
  EXPECT_EQ(resolved(fork, "later").standing, Standing::abandoned);
}

TEST(Because, AWhatIfSetsAsideWhatFollowedFromAnotherResult) {
  const Draft fell_short = supposing(charge(), {command::Amend{"reach", fields("roll=2,2")}});
  EXPECT_EQ(standing_of(fell_short, "levy"), "9 good");
  EXPECT_THAT(resolved(fell_short, "blow").reason, HasSubstr("now comes out differently"));

  EXPECT_EQ(standing_of(supposing(charge(), {command::Amend{"reach", fields("roll=5,5")}}), "levy"),
            "3 good");
  EXPECT_EQ(standing_of(supposing(charge(), {command::Retract{"reach"}}), "levy"), "9 good");
  EXPECT_EQ(
      standing_of(supposing(fell_short, {command::Amend{"reach", fields("roll=4,4")}}), "levy"),
      "3 good");
}

TEST(Because, ACorrectionFlagsItUntilTheCauseIsPutBackOrItIsAccepted) {
  Draft draft = charge();
  draft.amend(named(draft, "reach"), fields("roll=2,2"), "");
  draft.amend({3}, fields("name=Uhlans"), "");
  EXPECT_THAT(draft.history().flagged(), ElementsAre(named(draft, "blow")));
  EXPECT_EQ(standing_of(draft, "levy"), "3 good");

  Draft accepted = draft;
  accepted.accept(named(draft, "blow"), "");
  EXPECT_THAT(accepted.history().flagged(), IsEmpty());
  draft.amend(named(draft, "reach"), fields("roll=6,3"), "");
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
}

TEST(Because, MustNameAnEarlierAction) {
  EXPECT_THAT([] { rout("note text=x because=voley"); },
              ThrowsMessage<rules::Error>(HasSubstr("volley")));
  EXPECT_THAT([] { rout().amend({6}, fields("because=test"), ""); },
              ThrowsMessage<rules::Error>(HasSubstr("does not come before")));
}

TEST(Because, SurvivesAnExportThatGivesNewIds) {
  Draft draft = charge();
  draft.declare(stated(draft, "note text=late"), Before{"reach"});
  const History again = read_battle(write_battle(draft.history()));
  EXPECT_EQ(again.find("reach").id, ActionId{7});
  EXPECT_EQ(again.find("blow").action.because, "a7");
}

TEST(Because, IsInferredWhenARoutedUnitIsWithdrawn) {
  const Draft played = rout("withdraw unit=1md as=off\nwithdraw unit=33rd");
  const Draft fork = supposing(played, {command::Amend{"test", fields("test=1,1")}});
  EXPECT_EQ(standing_of(fork, "1md"), "19 good");
  EXPECT_EQ(standing_of(fork, "33rd"), "28 withdrawn");
  EXPECT_EQ(standing_of(supposing(fork, {command::Amend{"test", fields("test=7,6")}}), "1md"),
            "19 withdrawn");
}

// As if older rules had made the 33rd's volley cost a figure more than today's do.
TEST(OlderRules, ACorrectionFlagsOnlyWhatItChangesItself) {
  const Draft today = play_through(read_battle_file(write_battle(rout().history())));
  History old;
  old.extend([&](const History::Take& take) {
    Position position = 0;
    for (Event event : today.events()) {
      if (auto* opened = std::get_if<Opened>(&event.body)) opened->rules_version = 1;
      auto* result = std::get_if<Resolved>(&event.body);
      if (result != nullptr && event.action == named(today, "volley")) {
        result->resolution.effects += rules::Losses{{"1md"}, 1};
      }
      take({.position = ++position, .event = event});
    }
  });
  Draft draft(old);
  draft.declare(stated(draft, "note text=late"), Before{"volley"});
  EXPECT_THAT(draft.history().flagged(), IsEmpty());
  EXPECT_EQ(standing_of(draft, "1md"), "18 routed");

  draft.declare(stated(draft, kReturnFire), Before{"volley"});
  EXPECT_THAT(draft.history().flagged(), testing::Contains(named(draft, "volley")));
}

TEST(KeepingAsPlayed, FixesAResultThatNoRulingCanGive) {
  Draft draft(read_battle(contents("examples/colonial-wars-playthrough.battle")));
  const History played = draft.history();
  const rules::Throw& thrown = played.load(ActionId{17}).working().throws.front();
  draft.amend({17}, {{thrown.step, "9,6,8,2"}}, "");
  ASSERT_FALSE(draft.history().flagged().empty());
  while (!draft.history().flagged().empty()) {
    const ActionId id = *draft.history().flagged().begin();
    draft.keep_as_played(id, "");
    EXPECT_TRUE(same_result(draft.history().load(id).resolution(), played.load(id).resolution()))
        << to_string(id);
  }
  const History again = read_battle(write_battle(draft.history()));
  for (const rules::Unit& unit : played.battle().units) {
    EXPECT_EQ(draft.history().battle()[unit.id].status, unit.status) << unit.name;
    EXPECT_EQ(standing_of(again.battle(), unit.id.text), standing_of(draft, unit.id.text));
  }
}

}  // namespace
}  // namespace adjutant::replay
