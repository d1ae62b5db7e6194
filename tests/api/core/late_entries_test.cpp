// Entries that say when they were played, and reach the server after play has moved on.
#include "api/core/served_game.h"

namespace adjutant::test_support {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LateEntries : public ServedGame {
 public:
  static constexpr const char* kNextTurn = R"({"do": "turn"})";
  static constexpr const char* kNote = R"({"do": "note", "text": "Smoke"})";
  // Four dice, of which three hit.
  static constexpr const char* kVolley =
      R"({"do": "fire", "unit": "33rd", "target": "1md", "hit": [1, 2, 3, 9]})";

  static std::string phase(const std::string& name) {
    return Json{{"do", "phase"}, {"name", name}}.dump();
  }
  [[nodiscard]] std::string played(int turn, const std::string& in,
                                   const std::string& after = "") const {
    return main + "/actions?played_turn=" + std::to_string(turn) + "&played_phase=" + in +
           "&played_after=" + after;
  }
  void umpire_enters(const std::string& notation) const {
    post(main + "/batch", Json{{"notation", notation}}.dump());
  }
  [[nodiscard]] Strings order() const { return ids(main + "/timeline?after=a8"); }
};

TEST_F(LateEntries, OneThatIsNotLateGoesLastAndIsNoInsertion) {
  const ApiReply reply = served.post(played(2, "start", "a8"), kNote, ann.token);
  EXPECT_EQ(reply.status, 201);
  EXPECT_FALSE(reply.json.contains("merged"));
  post(played(2, "start", "a7"), kNote, bob.token);
  EXPECT_THAT(order(), ElementsAre("a9", "a10"));
  EXPECT_THAT(get(main + "/audit?kind=inserted").at("items"), IsEmpty());
}

TEST_F(LateEntries, APlayersGoBackInOrderToTheirPhaseAndTheTrailSaysSo) {
  umpire_enters("phase name=fire\nphase name=melee\nturn");
  post(played(2, "fire", "a9"), kVolley, ann.token);
  post(played(2, "fire", "a12"), kNote, ann.token);
  served.restart();
  EXPECT_THAT(order(), ElementsAre("a9", "a12", "a13", "a10", "a11"));
  EXPECT_EQ(marylanders(main, "?turn=2&phase=fire"), 48 - 2 - 2 - 3);
  const Json entry = get(main + "/audit?kind=inserted").at("items").at(0);
  EXPECT_THAT(entry.at("text").get<std::string>(), HasSubstr("Ann inserted a12"));
  EXPECT_THAT(entry.at("text").get<std::string>(), HasSubstr("arrived after play had moved on"));
}

TEST_F(LateEntries, AShakenUnitThatMovedHasNotStoodStill) {
  const auto status = [&] { return get(main + "/state").at("units").at(0).at("status"); };
  umpire_enters("adjust unit=33rd status=shaken\nturn\nturn");
  ASSERT_EQ(status(), "good");
  const Json reply = post(played(3, "start", "a10"),
                          R"({"do": "move", "unit": "33rd", "distance": 2})", ann.token);
  EXPECT_EQ(status(), "shaken");
  EXPECT_THAT(each(reply.at("changed")), ElementsAre("a11"));
}

TEST_F(LateEntries, TwoPhonesThatBeganTheSameTurnOrPhaseBeganOne) {
  umpire_enters("phase name=fire\nturn\nturn");
  const Json head = get(main + "/state").at("head");
  EXPECT_EQ(post(played(2, "start", "a8"), phase("fire"), ann.token).at("id"), "a9");
  const ApiReply turn =
      served.post(played(2, "fire", "a9"), R"({"do": "turn", "number": 3})", ann.token);
  EXPECT_EQ(turn.status, 200);
  EXPECT_EQ(turn.json.at("merged"), true);
  EXPECT_EQ(turn.json.at("id"), "a10");
  EXPECT_EQ(get(main + "/state").at("head"), head);
  EXPECT_EQ(post(played(3, "start", "a10"), kNote, ann.token).at("action").at("turn"), 3);
}

TEST_F(LateEntries, APhaseThatTheOthersSkippedGoesWhereTheSequenceHasIt) {
  umpire_enters("phase name=initiative\nphase name=melee\nturn");
  post(played(2, "start", "a8"), phase("fire"), ann.token);
  post(played(2, "fire", "a12"), kVolley, ann.token);
  EXPECT_THAT(order(), ElementsAre("a9", "a12", "a13", "a10", "a11"));
}

TEST_F(LateEntries, TheLastActionSeenTellsTwoVisitsToAPhaseApart) {
  umpire_enters("phase name=fire\nphase name=melee\nphase name=fire\nturn");
  post(played(2, "fire", "a9"), kNote);
  post(played(2, "fire"), kNote);
  EXPECT_THAT(order(), ElementsAre("a9", "a13", "a10", "a11", "a14", "a12"));
}

TEST_F(LateEntries, OneGoesBeforeTheEndOfTheGameUnlessItsScribeSawThat) {
  umpire_enters("end");
  post(played(2, "start", "a8"), kVolley, ann.token);
  post(played(2, "start", "a9"), kNote, ann.token);
  EXPECT_THAT(order(), ElementsAre("a10", "a9", "a11"));
}

TEST_F(LateEntries, OneWhoseTurnOrPhaseWasUndoneIsKept) {
  umpire_enters("phase name=fire\nphase name=melee\nturn");
  post(main + "/actions/a9/retract");
  post(main + "/actions/a11/retract");
  post(played(2, "fire", "a9"), kNote);
  post(played(3, "start", "a11"), kNote);
  EXPECT_THAT(order(), ElementsAre("a9", "a12", "a10", "a11", "a13"));
}

TEST_F(LateEntries, ARetryIsTakenOnceAndAMergeIsRemembered) {
  const HttpHeaders first{{"Idempotency-Key", "first"}};
  const HttpHeaders second{{"Idempotency-Key", "second"}};
  post(main + "/actions", kNote, first);
  umpire_enters("turn");
  EXPECT_EQ(post(played(2, "start"), kNote, first).at("id"), "a9");
  post(played(2, "start"), kNextTurn, second);
  post(main + "/actions/a10/retract");
  EXPECT_EQ(post(played(2, "start"), kNextTurn, second).at("merged"), true);
  EXPECT_THAT(order(), ElementsAre("a9", "a10"));
}

TEST_F(LateEntries, APlayerCannotGoBackPastTheirOwnEntryOrASettledDispute) {
  post(main + "/actions", kNote, ann.token);
  post(main + "/actions/a9/retract", "", ann.token);
  EXPECT_EQ(status_of(played(1, "start"), kVolley, ann.token), 403);
  EXPECT_EQ(status_of(played(1, "start"), kVolley, bob.token), 403);  // not his unit
  EXPECT_EQ(status_of(played(1, "start"), kNote, bob.token), 201);
  post(main + "/actions/a8/dispute", R"({"claim": "Out of range", "decision": "It stands"})");
  EXPECT_EQ(status_of(played(1, "start"), kNote, bob.token), 403);
  EXPECT_EQ(status_of(played(1, "start"), kNote), 201);
}

TEST_F(LateEntries, TheSameChartCellFromTwoPhonesIsEnteredOnce) {
  const auto cell = [](int value) {
    return Json{
        {"do", "chart"}, {"name", "fire"}, {"row", "cavalry"}, {"column", "E"}, {"value", value}}
        .dump();
  };
  post(main + "/actions", cell(4), bob.token);
  EXPECT_EQ(post(played(2, "start", "a8"), cell(4), ann.token).at("merged"), true);
  EXPECT_EQ(status_of(played(2, "start", "a8"), cell(5), ann.token), 403);
  EXPECT_EQ(get(game + "/charts", ann.token).at("cells").size(), 1);
}

TEST_F(LateEntries, AnIncompleteOrAmbiguousPlaceIsRefused) {
  EXPECT_EQ(status_of(main + "/actions?played_phase=fire", kNote), 400);
  EXPECT_EQ(status_of(main + "/actions?played_turn=1&before=a6", kNote), 400);
  EXPECT_EQ(status_of(played(1, "start", "first"), kNote), 400);
  EXPECT_THAT(order(), IsEmpty());
}

}  // namespace
}  // namespace adjutant::test_support
