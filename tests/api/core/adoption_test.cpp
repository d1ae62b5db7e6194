// Adopting a what-if, following the line in play, and what a settled dispute holds still.
#include "api/core/served_game.h"

namespace adjutant::test_support {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kAdopt = R"({"adopt": true})";
constexpr const char* kTurn = R"({"do": "turn"})";

// Bob has forked a what-if in which the first volley had three dice, and has disputed the volley.
class Adoption : public ServedGame {
 public:
  Adoption() {
    post(game + "/branches", R"({"name": "three", "at": "first", "set": {"rule.dice": 3}})",
         bob.token);
    post(dispute, R"({"claim": "One rank was masked", "what_if": "three"})", bob.token);
  }

  [[nodiscard]] Json preview(const std::string& branch) const {
    return send("PATCH", branch + "?preview=true", kAdopt).at("adoption");
  }
  [[nodiscard]] int adopt(const std::string& branch, const std::string& if_match = "*") const {
    return served.request("PATCH", branch, kAdopt, {{"If-Match", if_match}}).status;
  }
  [[nodiscard]] std::string report(const std::string& branch) const {
    return served.get(branch + "/report?format=markdown").body;
  }

  std::string three = game + "/branches/three";
  std::string dispute = main + "/actions/first/dispute";
};

TEST_F(Adoption, APreviewWarnsOfWhatWouldBeLeftBehindAndChangesNothing) {
  EXPECT_EQ(preview(three).at("warning"), Json());
  post(main + "/batch", R"({"notation": "turn\nnote text=Rain\nturn"})");
  post(main + "/actions/second/amend", R"({"set": {"hit": [1, 1, 1, 1]}})");
  const Json adoption = preview(three);
  EXPECT_EQ(adoption.at("from"), "main");
  EXPECT_EQ(adoption.at("left_behind"), 3 + 1);
  EXPECT_THAT(adoption.at("warning"),
              HasSubstr("3 actions played in turns 3 to 4, and the later changes to 1 action"));
  EXPECT_EQ(get(game).at("line"), "main");
  EXPECT_EQ(send("PATCH", three, kAdopt).at("adoption"), adoption);
  EXPECT_EQ(get(game).at("line"), "three");
}

TEST_F(Adoption, AWhatIfThatStoppedLeavesTheLaterTurnsBehind) {
  post(game + "/branches", R"({"name": "stopped", "at": "first", "stop": true})");
  EXPECT_THAT(preview(game + "/branches/stopped").at("warning"),
              HasSubstr("2 actions played in turn 2."));
}

TEST_F(Adoption, IsRefusedIfEitherBranchHasMovedOnSinceThePreview) {
  // Far enough apart that one branch's old head is never the other's present one.
  post(main + "/batch", R"({"notation": "turn\nturn\nturn\nturn\nturn\nturn"})");
  for (const std::string& branch : {main, three}) {
    const std::string seen = preview(three).at("if_match");
    const std::string tag = served.get(branch + "/state").header("ETag");
    post(branch + "/actions", kTurn);
    EXPECT_EQ(adopt(three, seen), 412);
    EXPECT_EQ(adopt(three, tag), 412);
  }
  EXPECT_EQ(adopt(three, "1.2.3"), 400);
  EXPECT_EQ(get(game).at("line"), "main");

  const std::string seen = preview(three).at("if_match");
  EXPECT_EQ(adopt(three, seen), 200);
  EXPECT_EQ(adopt(three, seen), 200);  // a retry
  EXPECT_EQ(adopt(main, served.get(three + "/state").header("ETag")), 200);
  EXPECT_EQ(get(game).at("line"), "main");
}

TEST_F(Adoption, CarriesTheDisputeAndItsDecisionToTheNewLine) {
  post(dispute, R"({"decision": "Three dice it is"})");
  ASSERT_EQ(adopt(three), 200);
  served.restart();
  const Json disputes = get(three + "/disputes").at("items");
  ASSERT_THAT(each(disputes), ElementsAre("a6"));
  EXPECT_EQ(disputes.at(0).at("dispute"), Json::parse(R"({"claim": "One rank was masked",
      "what_if": "three", "decision": "Three dice it is"})"));
  EXPECT_THAT(each(get(three + "/audit").at("items"), "text").back(),
              HasSubstr("owner carried over the dispute of a6"));

  EXPECT_THAT(report(three), AllOf(HasSubstr("The umpire decided: Three dice it is"),
                                   HasSubstr("(three, adopted)"), Not(HasSubstr("yet to decide")),
                                   Not(HasSubstr("This is a what-if"))));
  EXPECT_THAT(report(main), HasSubstr("Play left this line"));
  EXPECT_EQ(ServedClub().post("/games", served.get(main + "/export?format=archive").body).status,
            201);
}

TEST_F(Adoption, KeepsTheDisputeOfAnActionThatTheWhatIfDropped) {
  post(game + "/branches", R"({"name": "never"})");
  const std::string never = game + "/branches/never";
  post(never + "/actions/first/retract");
  post(dispute, R"({"decision": "They could not fire"})");
  ASSERT_EQ(adopt(never), 200);
  EXPECT_EQ(get(never + "/disputes").at("items").at(0).at("dispute").at("decision"),
            "They could not fire");
  EXPECT_THAT(report(never), HasSubstr("The umpire decided: They could not fire"));
}

TEST_F(Adoption, LeavesADecisionThatWasGivenOnTheWhatIf) {
  post(three + "/actions/first/dispute", R"({"claim": "Masked", "decision": "Upheld"})");
  ASSERT_EQ(adopt(three), 200);
  EXPECT_EQ(get(three + "/actions/first").at("dispute").at("decision"), "Upheld");
}

TEST_F(Adoption, AnEntryThatFollowsTheLineReachesItOnce) {
  EXPECT_EQ(post(main + "/actions?follow", kTurn).at("branch"), "main");
  ASSERT_EQ(adopt(three), 200);
  const Json left_at = get(main).at("head");

  HttpHeaders once = ann.token;
  once["Idempotency-Key"] = "tap";
  const std::string loss = R"({"do": "adjust", "unit": "33rd", "losses": 1})";
  EXPECT_EQ(post(main + "/actions?follow&preview", loss, ann.token).at("branch"), "three");
  const Json first = post(main + "/actions?follow", loss, once);
  EXPECT_EQ(first.at("branch"), "three");
  EXPECT_EQ(post(main + "/actions?follow", loss, once), first);
  EXPECT_EQ(get(three + "/state").at("units").at(0).at("figures"), 16 - 1);
  EXPECT_EQ(get(main).at("head"), left_at);
  EXPECT_EQ(post(main + "/actions", kTurn).at("branch"), "main");
}

TEST_F(Adoption, AnEntryThatFollowsTheLineCannotNameAnActionThatWasLeftBehind) {
  post(main + "/actions", kTurn);
  post(three + "/actions", R"({"do": "note", "text": "Another a9"})");
  ASSERT_EQ(adopt(three), 200);
  EXPECT_EQ(status_of(main + "/actions/a9/retract?follow"), 409);
  EXPECT_EQ(status_of(main + "/actions?follow&before=a9", kTurn), 409);
  EXPECT_EQ(status_of(main + "/actions?follow", R"({"do": "turn", "because": "a9"})"), 409);
  EXPECT_EQ(get(three + "/actions/a9").at("standing"), "played");
  EXPECT_EQ(post(main + "/actions/a8/retract?follow").at("branch"), "three");
}

TEST_F(Adoption, AStreamThatAsksIsToldOfNewBranchesAndOfTheLineInPlay) {
  const std::string target = main + "/stream?after=" + get(main).at("head").dump();
  HttpStream told = served.stream(target + "&branches=true", ann.token);
  HttpStream plain = served.stream(target, ann.token);
  const auto next_line = [&] {
    for (;;) {
      const ReceivedEvent event = told.next().value();
      if (event.name == "branches") return Json::parse(event.data).at("line");
    }
  };
  EXPECT_EQ(next_line(), "main");
  post(game + "/branches", "", bob.token);
  EXPECT_EQ(next_line(), "main");
  ASSERT_EQ(adopt(three), 200);
  EXPECT_EQ(next_line(), "three");
  EXPECT_EQ(Json::parse(plain.next().value().data).at("kind"), "adopted");
}

TEST_F(Adoption, APlayerCannotRewriteASettledDisputeOrItsWhatIf) {
  const std::string two_dice = R"({"set": {"rule.dice": 2}})";
  post(game + "/branches", R"({"name": "other"})", bob.token);
  EXPECT_EQ(status_of(three + "/actions/first/amend?preview", two_dice, bob.token), 200);
  post(dispute, R"({"decision": "It stands"})");

  EXPECT_EQ(status_of(dispute, R"({"claim": "They cheated"})", bob.token), 403);
  EXPECT_EQ(status_of(dispute, R"({"what_if": "other"})", bob.token), 403);
  EXPECT_EQ(status_of(three + "/actions/first/amend", two_dice, bob.token), 403);
  EXPECT_EQ(status_of(three + "/actions", kTurn, bob.token), 403);
  EXPECT_EQ(served.request("PATCH", three, R"({"title": "Cheats"})", bob.token).status, 403);
  EXPECT_EQ(
      status_of(game + "/branches", R"({"at": "first", "set": {"dispute": "Cheats"}})", bob.token),
      403);
  EXPECT_EQ(get(main + "/actions/first", bob.token).at("may"), Json::array());

  // He may still explore, and the umpire may reopen it.
  post(game + "/branches", R"({"name": "later"})", bob.token);
  post(game + "/branches/later/actions/first/amend", two_dice, bob.token);
  post(dispute, R"({"decision": ""})");
  EXPECT_EQ(status_of(dispute, R"({"claim": "Two ranks were masked"})", bob.token), 200);
}

TEST_F(Adoption, TheReportHasADisputesWhatIfHoweverManyCameBefore) {
  for (int made = 0; made < 12; ++made) {
    post(game + "/branches", R"({"at": "first", "set": {"rule.dice": 2}})");
  }
  post(game + "/branches", R"({"name": "attached", "at": "second", "set": {"rule.dice": 1}})");
  post(main + "/actions/second/dispute", R"({"claim": "Out of range", "what_if": "attached"})");
  EXPECT_THAT(report(main), AllOf(HasSubstr("(attached)"), HasSubstr("(three)")));
}

}  // namespace
}  // namespace adjutant::test_support
