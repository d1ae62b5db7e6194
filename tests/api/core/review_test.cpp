// Comparisons, odds and simulations over a real server.
#include <gmock/gmock.h>

#include <thread>

#include "api/support/served_club.h"
#include "support/scratch.h"

namespace adjutant::test_support {
namespace {

using testing::HasSubstr;

constexpr const char* kSevenDice = R"({"at": "volley", "set": {"rule.dice": 7}})";
constexpr const char* kVerdict =
    "1st Maryland hold instead of routing, with 20 figures where there were 19. With no victory "
    "terms the winner is the umpire's call, and the swing in losses is one figure to the Americans";

class Review : public testing::Test {
 protected:
  Json finished(const std::string& id) {
    for (;;) {
      Json job = served.get(game + "/simulations/" + id).json;
      if (job.at("status") != "running") return job;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }

  ServedClub served;
  std::string game = served.open_game(contents("examples/fife-and-drum-dispute.battle"));
  std::string main = game + "/branches/main";
};

TEST_F(Review, AForkSaysThatItMatteredAndComparingSaysHow) {
  const ApiReply fork = served.post(game + "/branches", kSevenDice);
  EXPECT_EQ(fork.status, 201);
  EXPECT_EQ(fork.json.at("mattered"), true);
  EXPECT_EQ(fork.json.at("verdict"), kVerdict);

  const Json compared = served.get(game + "/compare?a=main&b=what-if-1").json;
  EXPECT_EQ(compared.at("certain"), true);
  EXPECT_EQ(compared.at("verdict"), kVerdict);
  EXPECT_EQ(compared.at("divergence").at("headline"), "33rd Foot fire on 1st Maryland");
  EXPECT_EQ(compared.at("chain_length"), 2);
  EXPECT_EQ(compared["chain"][0]["b"]["struck"][0]["faces"], Json::array({2}));
  EXPECT_EQ(compared["units"][0]["a"]["figures"], 19);
  EXPECT_EQ(compared["units"][0]["b"]["figures"], 20);
  EXPECT_EQ(served.get(game + "/compare?b=what-if-1").json, compared);
  EXPECT_EQ(served.get(game + "/compare?b=what-if-1&turn=0").json.at("mattered"), false);
}

TEST_F(Review, PlayThatGoesOnAfterAWhatIfIsNotPutDownToIt) {
  served.post(game + "/branches", R"({"at": "test", "set": {"test": [9, 10]}})");
  served.post(main + "/actions", R"({"do": "adjust", "unit": "33rd", "losses": 5})");
  EXPECT_EQ(served.get(game + "/compare?a=main&b=what-if-1").json.at("mattered"), false);
}

TEST_F(Review, ACorrectionMadeAfterAWhatIfIsNotPutDownToIt) {
  served.post(game + "/branches", R"({"at": "test", "set": {"test": [9, 10]}})");
  served.post(main + "/actions/volley/amend", R"({"set": {"rule.dice": 7}})");
  EXPECT_EQ(served.get(game + "/compare?b=what-if-1").json.at("mattered"), false);
  EXPECT_EQ(served.get(game + "/compare?b=what-if-1&turn=1").json.at("mattered"), true);
}

TEST_F(Review, ComparingNamesWhatIsWrong) {
  EXPECT_EQ(served.get(game + "/compare?a=main").json.at("field"), "b");
  EXPECT_EQ(served.get(game + "/compare?b=main").json.at("field"), "a");
  EXPECT_EQ(served.get(game + "/compare?a=main&b=mian").status, 404);
  EXPECT_EQ(served.get(game + "/compare?a=main&b=main&turn=9").status, 404);
}

TEST_F(Review, SimulatedDiceStillGiveALikelihoodAfterARestart) {
  served.post(game + "/branches", R"({"at": "volley", "set": {"rule.dice": 9}, "seed": 42})");
  const Json before = served.get(game + "/compare?b=what-if-1").json;
  EXPECT_EQ(before.at("likelihood").at("seed"), 42);
  EXPECT_THAT(served.get(game + "/branches/what-if-1/events").body, HasSubstr(R"("seed":42)"));
  EXPECT_NEAR(before["likelihood"]["p"].get<double>(), 0.5, 0.06);
  served.restart();
  EXPECT_EQ(served.get(game + "/compare?b=what-if-1").json, before);
}

TEST_F(Review, TheSameIdMayBeAnotherActionOnEachBranch) {
  served.post(game + "/branches", R"({"name": "other"})");
  served.post(main + "/actions", R"({"do": "adjust", "unit": "33rd", "losses": 1})");
  served.post(game + "/branches/other/actions", R"({"do": "adjust", "unit": "1md", "losses": 1})");
  const Json chain = served.get(game + "/compare?b=other").json.at("chain");
  ASSERT_EQ(chain.size(), 2);
  EXPECT_EQ(chain[0]["kind"], "only-a");
  EXPECT_EQ(chain[1]["kind"], "only-b");
  EXPECT_EQ(chain[0]["a"]["id"], chain[1]["b"]["id"]);
}

TEST_F(Review, AWhatIfNeedNotBeStored) {
  const Json state = served.get(main + "/state").json;
  const Json supposed = served.post(main + "/whatif", kSevenDice).json;
  EXPECT_EQ(supposed.at("verdict"), kVerdict);
  EXPECT_EQ(supposed["state"]["units"][1]["status"], "good");
  EXPECT_EQ(served.get(main + "/state").json, state);
  EXPECT_EQ(served.get(game + "/branches").json.at("items").size(), 1);
  EXPECT_EQ(served.post(main + "/whatif", "{}").json.at("field"), "at");
}

TEST_F(Review, AWhatIfAndAForkTakeTheSameEdits) {
  const char* edits = R"({"edits": [
      {"add": {"do": "adjust", "unit": "33rd", "losses": 1, "as": "late"}, "before": "volley"},
      {"add": "note text=Mud"}, {"at": "late", "after": "test"},
      {"at": "volley", "set": {"rule.dice": 7}}, {"at": "test", "drop": true}]})";
  const Json supposed = served.post(main + "/whatif", edits).json;
  EXPECT_EQ(supposed.at("grade"), "fate");
  EXPECT_EQ(supposed["strength"][1],
            Json::parse(R"({"turn": 1, "a": [29, 0], "b": [28, 20], "differs": true})"));
  const Json fork = served.post(game + "/branches", edits).json;
  EXPECT_EQ(fork.at("verdict"), supposed.at("verdict"));
  EXPECT_EQ(fork.at("question"), supposed.at("question"));

  served.post(main + "/actions", R"({"do": "adjust", "unit": "33rd", "losses": 5})");
  served.restart();
  const Json compared = served.get(game + "/compare?b=what-if-1").json;
  for (const char* member : {"question", "verdict", "units", "strength", "doubts"}) {
    EXPECT_EQ(compared.at(member), supposed.at(member)) << member;
  }
}

TEST_F(Review, ABadEditIsRefusedWithItsPlaceInTheList) {
  for (const char* edit :
       {R"({"at": "test"})", R"({"at": "test", "drop": true, "after": "volley"})",
        R"({"add": "turn\nturn"})", R"({"add": 7})", R"({"drop": true})", "3"}) {
    const ApiReply reply =
        served.post(game + "/branches",
                    std::string(R"({"edits": [{"at": "volley", "drop": true}, )") + edit + "]}");
    EXPECT_EQ(reply.status, 422) << edit;
    EXPECT_THAT(reply.json.at("detail").get<std::string>(), HasSubstr("in edit 2, ")) << edit;
  }
  EXPECT_EQ(served.get(game + "/branches").json.at("items").size(), 1);
}

TEST_F(Review, AMissingCellIsAskedForAndMissingDiceGiveGrades) {
  const Json cell =
      served.post(main + "/whatif", R"({"at": "volley", "set": {"class": "A"}})").json;
  EXPECT_EQ(cell["unknowns"][0]["decides"], true);
  EXPECT_EQ(cell["unknowns"][0]["prompt"]["cell"]["column"], "A");
  const Json dice =
      served.post(main + "/whatif", R"({"at": "volley", "set": {"rule.dice": 9}})").json;
  EXPECT_NEAR(dice["grades"]["figures"].get<double>(), 0.5, 0.06);
  EXPECT_EQ(dice["spread"][0]["figures"], (Json{{"low", 18}, {"high", 19}}));
}

TEST_F(Review, ScoresAndTermsSurviveARestart) {
  served.post(main + "/actions", R"({"do": "victory", "by": "break", "break": 20})");
  served.post(main + "/actions", R"({"do": "score", "side": "american", "points": 4})");
  served.restart();
  const Json state = served.get(main + "/state").json;
  EXPECT_EQ(state.at("victory"), (Json{{"by", "break"}, {"break", 20}}));
  EXPECT_EQ(state.at("leading"), "british");  // 5 of 24 is over a fifth
  EXPECT_EQ(state["sides"][1]["score"], 4);
  EXPECT_THAT(served.get(main + "/events").body, HasSubstr(R"("kind":"breaks")"));
}

TEST_F(Review, ACountGivesBounds) {
  served.post(main + "/actions/volley/amend", R"({"set": {"hit": null, "hit.count": 5}})");
  const Json supposed = served.post(main + "/whatif", kSevenDice).json;
  EXPECT_EQ(supposed.at("certain"), false);
  EXPECT_EQ(supposed["bounds"][0]["figures"], (Json{{"low", 19}, {"high", 20}}));
}

TEST_F(Review, GivesTheOddsOfPastAndProposedActions) {
  const Json past = served.get(main + "/actions/test/odds").json;
  EXPECT_EQ(past.at("exact"), true);
  EXPECT_EQ(past["outcomes"][0]["p"], 0.5);
  EXPECT_EQ(past["outcomes"][0]["units"][0]["status"], "shaken");

  const ApiReply proposed = served.post(
      main + "/odds", R"({"do": "fire", "unit": "33rd", "target": "1md", "class": "C"})");
  EXPECT_EQ(proposed.json.at("outcomes").size(), 8);
  EXPECT_THAT(proposed.body, HasSubstr("21/128"));
  EXPECT_EQ(served.post(main + "/odds", R"({"do": "morale", "unit": "1dm"})").status, 422);
}

TEST_F(Review, ASimulationIsStartedAndPolled) {
  const ApiReply started = served.post(main + "/simulations", R"({"at": "test", "runs": 400})");
  EXPECT_EQ(started.status, 202);
  const Json job = finished(started.json.at("id"));
  EXPECT_EQ(job.at("status"), "finished");
  EXPECT_EQ(job.at("done"), 400);
  EXPECT_THAT(job["result"]["caveat"].get<std::string>(), HasSubstr("decided differently"));
  const Json commonest = job["result"]["units"][1]["statuses"][0];
  EXPECT_EQ(commonest["status"], "shaken");
  EXPECT_NEAR(commonest["p"].get<double>(), 0.5, 0.08);
  EXPECT_EQ(served.get(game + "/simulations/s99").status, 404);
}

TEST_F(Review, ALongSimulationHoldsUpNoScribeAndCanBeCancelled) {
  game = served.open_game(contents("examples/fife-and-drum-club-night.battle"));
  main = game + "/branches/main";
  const ApiReply refused = served.post(main + "/simulations", R"({"runs": 100000})");
  EXPECT_EQ(refused.status, 422);
  EXPECT_THAT(refused.body, HasSubstr("20000000 actions"));

  const std::string id = served.post(main + "/simulations", R"({"runs": 50000})").json.at("id");
  EXPECT_EQ(served.post(main + "/actions", R"({"do": "note", "text": "Tea"})").status, 201);
  EXPECT_EQ(served.post(main + "/simulations").status, 429);
  EXPECT_EQ(served.request("DELETE", game + "/simulations/" + id).json.at("status"), "cancelled");
  EXPECT_TRUE(finished(id).at("result").is_null());
}

}  // namespace
}  // namespace adjutant::test_support
