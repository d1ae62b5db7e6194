// Inserting, moving and restoring actions over HTTP, and reading a game that has been reordered.
#include "api/core/served_game.h"

namespace adjutant::test_support {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// It leaves the 33rd with 12 figures, and so with three dice.
constexpr const char* kFourFall = R"({"do": "adjust", "unit": "33rd", "losses": 4})";
constexpr const char* kRain = R"({"do": "note", "text": "Rain"})";

class Corrections : public ServedGame {
 public:
  [[nodiscard]] Strings order() const { return ids(main + "/timeline?after=a4"); }
  [[nodiscard]] Strings may(const std::string& action, const HttpHeaders& token = {}) const {
    return get(main + "/actions/" + action, token).at("may");
  }
};

TEST_F(Corrections, AnInsertedActionKeepsANewIdAndTheLaterOnesRunAgain) {
  const ApiReply reply = served.post(main + "/actions?before=second", kFourFall);
  ASSERT_EQ(reply.status, 201) << reply.body;
  EXPECT_EQ(reply.json.at("id"), "a9");
  EXPECT_EQ(reply.json.at("action").at("place"), 8);
  EXPECT_THAT(each(reply.json.at("changed")), ElementsAre("a8"));
  EXPECT_EQ(reply.json.at("changed").at(0).at("flagged_by"), "a9");
  EXPECT_EQ(reply.json.at("changed").at(0).at("place"), 9);
  served.restart();
  EXPECT_THAT(order(), ElementsAre("a5", "a6", "a7", "a9", "a8"));
  EXPECT_EQ(marylanders(main), 48 - 2 - 1);
}

TEST_F(Corrections, AnActionOrABatchGoesAfterAnotherOrAtTheEndOfATurn) {
  EXPECT_EQ(post(main + "/actions?turn=1", kRain).at("action").at("turn"), 1);
  post(main + "/actions?after=a5", kRain);
  post(main + "/batch?turn=0", R"({"notation": "note text=Dawn\nnote text=Mist"})");
  EXPECT_THAT(order(), ElementsAre("a11", "a12", "a5", "a10", "a6", "a9", "a7", "a8"));
}

TEST_F(Corrections, APlaceThatIsAmbiguousOrMissingIsRefused) {
  EXPECT_EQ(status_of(main + "/actions?before=a6&after=a5", kRain), 400);
  EXPECT_EQ(status_of(main + "/actions?before=a6&turn=1", kRain), 400);
  EXPECT_EQ(status_of(main + "/actions?before=a99", kRain), 404);
  EXPECT_EQ(status_of(main + "/actions?turn=3", kRain), 404);
  EXPECT_EQ(status_of(main + "/actions?before=a3", kFourFall), 422);  // before the unit joins
  EXPECT_EQ(status_of(main + "/actions/a8/move"), 422);
  EXPECT_EQ(status_of(main + "/actions/a8/move", R"({"before": "a6", "after": "a5"})"), 422);
  EXPECT_EQ(status_of(main + "/actions/a8/move", R"({"before": "a8"})"), 422);
  EXPECT_THAT(order(), ElementsAre("a5", "a6", "a7", "a8"));
}

TEST_F(Corrections, AMovedActionTakesEffectAtItsNewPlace) {
  post(main + "/actions", kFourFall);
  const Json moved = post(main + "/actions/a9/move", R"({"before": "first", "why": "Late"})");
  EXPECT_EQ(moved.at("action").at("turn"), 1);
  EXPECT_THAT(each(moved.at("changed")), ElementsAre("a6", "a8"));
  EXPECT_EQ(marylanders(main), 48 - 1 - 1);
}

TEST_F(Corrections, ARestoredActionHasItsOwnDiceBack) {
  post(main + "/actions/first/retract");
  EXPECT_EQ(marylanders(main), 48 - 2);
  EXPECT_EQ(post(main + "/actions/first/restore").at("action").at("standing"), "played");
  const Json head = get(main).at("head");
  EXPECT_EQ(post(main + "/actions/first/restore").at("head"), head);
  EXPECT_EQ(marylanders(main), 48 - 2 - 2);
}

TEST_F(Corrections, EachCanBePreviewedWithoutStoringAnything) {
  post(main + "/actions", kFourFall);
  post(main + "/actions/first/retract");
  const Json head = get(main).at("head");
  const auto left = [&](const std::string& target, const std::string& body) {
    const ApiReply reply = served.post(main + target, body);
    EXPECT_EQ(reply.status, 200) << reply.body;
    EXPECT_EQ(reply.json.at("head"), head);
    return reply.json.at("state").at("units").at(1).at("figures");
  };
  EXPECT_EQ(left("/actions?preview&before=second", kFourFall), 48 - 1);
  EXPECT_EQ(left("/actions/a9/move?preview", R"({"before": "second"})"), 48 - 1);
  EXPECT_EQ(left("/actions/first/restore?preview", ""), 48 - 2 - 2);
  EXPECT_EQ(get(main).at("head"), head);
}

TEST_F(Corrections, APreviewLeavesOutAnActionThatReadsTheSame) {
  // 17 figures roll four dice as 16 do, so only the working of the volleys changes.
  const std::string stronger = R"({"set": {"figures": 17}})";
  const Json preview = post(main + "/actions/a3/amend?preview", stronger);
  EXPECT_EQ(preview.at("changed_count"), 0);
  EXPECT_THAT(preview.at("changed"), IsEmpty());
  EXPECT_EQ(post(main + "/actions/a3/amend", stronger).at("changed_count"), 2);
  EXPECT_EQ(
      post(main + "/actions/a3/amend?preview", R"({"set": {"figures": 12}})").at("changed_count"),
      2);
}

TEST_F(Corrections, PagesAndPointsGoByPlayOrder) {
  post(main + "/actions?before=first", R"({"do": "adjust", "unit": "1md", "losses": 3})");
  const Json page = get(main + "/timeline?after=a4&limit=2");
  EXPECT_THAT(each(page.at("items")), ElementsAre("a5", "a9"));
  EXPECT_EQ(page.at("next"), "a9");
  EXPECT_THAT(ids(main + "/timeline?after=a9"), ElementsAre("a6", "a7", "a8"));
  EXPECT_THAT(ids(main + "/timeline?after_place=5&limit=2"), ElementsAre("a9", "a6"));
  EXPECT_THAT(ids(main + "/timeline?after_place=50"), IsEmpty());
  EXPECT_THAT(ids(main + "/timeline?turn=1"), ElementsAre("a5", "a9", "a6"));

  EXPECT_EQ(marylanders(main, "?at=a9"), 48 - 3);
  EXPECT_EQ(marylanders(main, "?at=a6"), 48 - 3 - 2);
  const Json state = get(main + "/state?place=6");
  EXPECT_EQ(state.at("at"), "a9");
  EXPECT_EQ(state.at("place"), 6);
  EXPECT_EQ(state.at("last"), "a8");
  EXPECT_EQ(state.at("last_place"), 9);
  EXPECT_EQ(served.get(main + "/state?place=10").status, 404);
  EXPECT_EQ(served.get(main + "/state?place=6&turn=1").status, 400);

  post(main + "/actions/a6/dispute");
  post(main + "/actions/a9/dispute");
  EXPECT_THAT(ids(main + "/disputes"), ElementsAre("a9", "a6"));
  EXPECT_THAT(ids(main + "/disputes?after=a9"), ElementsAre("a6"));
}

TEST_F(Corrections, TheTrailAndTheStreamTellOfEach) {
  const std::string head = get(main).at("head").dump();
  HttpStream stream = served.stream(main + "/stream?after=" + head, ann.token);
  post(main + "/actions?turn=1", kRain);
  post(main + "/actions/a9/move", R"({"after": "second", "why": "It came later"})");
  post(main + "/actions/a9/retract");
  post(main + "/actions/a9/restore", R"({"why": "It did rain"})");

  Json trail = Json::array();
  const Json page = get(main + "/audit?after=" + head);
  for (const Json& entry : page.at("items")) {
    if (entry.at("kind") != "joined") trail.push_back(entry);  // the guests came after that head
  }
  ASSERT_THAT(each(trail, "kind"), ElementsAre("inserted", "moved", "undid", "restored"));
  const Strings texts = each(trail, "text");
  EXPECT_THAT(texts[0], testing::ContainsRegex("It goes after \".+\" \\(a6\\), in turn 1"));
  EXPECT_THAT(texts[1], HasSubstr("(a6), in turn 1, and goes after"));
  EXPECT_THAT(texts[1], HasSubstr("(a8), in turn 2. "
                                  "Why: It came later"));
  EXPECT_THAT(texts[3], HasSubstr("Why: It did rain"));

  Strings kinds;
  while (kinds.empty() || kinds.back() != "restored") {
    const std::string kind = Json::parse(stream.next().value().data).at("kind");
    if (kind != "resolved") kinds.push_back(kind);
  }
  EXPECT_THAT(kinds, ElementsAre("declared", "placed", "placed", "retracted", "restored"));
}

TEST_F(Corrections, TheOrderSurvivesAnArchiveAndNotation) {
  post(main + "/actions?before=second", kFourFall);
  post(main + "/actions", R"({"do": "note", "text": "Cheers", "because": "a9"})");
  post(main + "/actions/a9/move", R"({"before": "first"})");
  post(main + "/actions/second/retract");
  post(main + "/actions/second/restore");
  const Json timeline = get(main + "/timeline").at("items");
  EXPECT_EQ(timeline.back().at("because"), "a9");

  const ServedClub other;
  const ApiReply imported = other.post("/games", served.get(main + "/export?format=archive").body);
  ASSERT_EQ(imported.status, 201) << imported.body;
  EXPECT_EQ(other.get(main + "/timeline").json.at("items"), timeline);

  const std::string typed = other.open_game(served.get(main + "/export").body) + "/branches/main";
  const Json again = other.get(typed + "/timeline").json.at("items");
  EXPECT_EQ(each(again, "text"), each(timeline, "text"));
  EXPECT_EQ(again.back().at("because"), "a6");  // the adjustment is now the sixth line
  EXPECT_EQ(other.get(typed + "/state").json.at("units"), get(main + "/state").at("units"));
}

TEST_F(Corrections, APlayerReordersOnlyTheirOwnWhatIf) {
  EXPECT_EQ(status_of(main + "/actions?turn=1", kFourFall, ann.token), 403);
  EXPECT_EQ(status_of(main + "/actions?turn=1&preview", kFourFall, ann.token), 403);
  EXPECT_EQ(status_of(main + "/actions?turn=1&preview&suppose", kFourFall, bob.token), 200);
  EXPECT_EQ(status_of(main + "/actions?turn=1&suppose", kFourFall, bob.token), 400);
  EXPECT_EQ(status_of(main + "/actions?turn=2", kRain, ann.token), 201);  // that is the end
  EXPECT_EQ(status_of(main + "/actions/a9/move", R"({"before": "a6"})", ann.token), 403);

  post(game + "/branches", R"({"name": "mine"})", ann.token);
  const std::string mine = game + "/branches/mine";
  EXPECT_EQ(status_of(mine + "/actions?turn=1", kFourFall, ann.token), 201);
  EXPECT_EQ(status_of(mine + "/actions/a9/move", R"({"before": "a6"})", ann.token), 200);
  EXPECT_EQ(status_of(mine + "/actions/a9/move", R"({"after": "a6"})", bob.token), 403);
}

TEST_F(Corrections, APlayerRestoresOnlyWhatTheyUndidThemselves) {
  post(main + "/actions", kRain, ann.token);
  post(main + "/actions/a9/retract", "", ann.token);
  served.restart();
  EXPECT_EQ(status_of(main + "/actions/a9/restore", "", bob.token), 403);
  EXPECT_EQ(status_of(main + "/actions/a9/restore", "", ann.token), 200);
  EXPECT_EQ(status_of(main + "/actions/a9/restore", "", ann.token), 200);
  post(main + "/actions/a9/retract");
  EXPECT_EQ(status_of(main + "/actions/a9/restore", "", ann.token), 403);
}

TEST_F(Corrections, AnActionSaysWhatItsReaderMayDoToIt) {
  post(main + "/actions", R"({"do": "morale", "unit": "1md"})", bob.token);
  EXPECT_THAT(may("a9"), ElementsAre("answer", "amend", "insert", "move", "retract", "dispute"));
  EXPECT_THAT(may("a9", bob.token), ElementsAre("answer", "retract", "dispute"));
  EXPECT_THAT(may("a9", ann.token), ElementsAre("dispute"));
  EXPECT_THAT(may("a9", admit_guest(served, game, "Sam", "spectator").token), IsEmpty());
  post(main + "/actions/a9/retract", "", bob.token);
  EXPECT_THAT(may("a9", bob.token), ElementsAre("restore"));
  post(main + "/actions?before=second", kFourFall);
  EXPECT_THAT(may("second"), testing::IsSupersetOf({"keep", "accept"}));
  EXPECT_THAT(may("first"), Not(Contains("keep")));
}

TEST_F(Corrections, ASecondScribesVolleyIsKeptAndFlaggedUntilItIsDroppedOrAccepted) {
  const std::string volley =
      R"({"do": "fire", "unit": "33rd", "target": "1md", "hit": [4, 3, 9, 9]})";
  const Json again = post(main + "/actions?state", volley, ann.token);
  EXPECT_EQ(again.at("action").at("duplicate_of"), "a8");
  EXPECT_EQ(again.at("state").at("duplicates"), Json({"a9"}));
  EXPECT_EQ(marylanders(main), 48 - 2 - 2 - 2);
  EXPECT_THAT(may("a9"), Contains("accept"));

  post(main + "/actions/second/retract");
  EXPECT_FALSE(get(main + "/actions/a9").contains("duplicate_of"));
  post(main + "/actions/second/restore");
  EXPECT_EQ(get(main + "/actions/a9").at("duplicate_of"), "a8");
  const Json accepted = post(main + "/actions/a9/accept?state");
  EXPECT_FALSE(accepted.at("action").contains("duplicate_of"));
  EXPECT_FALSE(accepted.at("state").contains("duplicates"));
}

TEST_F(Corrections, AnImportedFileUsesTheClubsChartsAtOnce) {
  post("/systems/fife-and-drum/charts", R"({"cells": [
      {"chart": "fire", "row": "continentals", "column": "C", "value": 2},
      {"chart": "fire", "row": "continentals", "column": "B", "value": 3}]})");
  const std::string typed =
      served.open_game(std::string(kTwoVolleys) +
                       "fire unit=1md target=33rd rule.dice=3 hit=1,2,3\nturn") +
      "/branches/main";
  const Json state = get(typed + "/state");
  EXPECT_THAT(state.at("waiting"), IsEmpty());
  EXPECT_THAT(state.at("flagged"), IsEmpty());
  EXPECT_EQ(state.at("units").at(0).at("figures"), 16 - 2);
  EXPECT_EQ(state.at("charts").size(), 1);  // only the cell that it needed

  // The file's actions keep their ids, and undoing the copy leaves the club's value alone.
  EXPECT_EQ(post(typed + "/actions/a11/retract").at("action").at("fields").at("do"), "chart");
  EXPECT_EQ(get("/systems/fife-and-drum/charts").at("cells").size(), 2);
}

}  // namespace
}  // namespace adjutant::test_support
