// Games that have no server.
#include "engine/local_engine.h"

namespace adjutant::test_support {
namespace {

constexpr const char* kVolleyOnOwnDice =
    R"({"do": "fire", "unit": "33rd", "target": "1md", "class": "C", "source": "server"})";

TEST(AGameWithNoServer, ComesBackWholeFromItsLogs) {
  LocalEngine first;
  const std::string game = first.open_game(kTwoRegiments);
  first.post(game + "/branches/main/actions", kVolleyOnOwnDice);
  const Json fork = first
                        .post(game + "/branches", R"({"name": "held", "title": "Held fire",
                                                       "edits": [{"at": "a7", "drop": true}]})")
                        .json;
  first.request("PATCH", game + "/branches/held", R"({"adopt": true})");

  LocalEngine second;
  second.load(first.get(game + "/branches/main/log").json);
  second.load(first.get(game + "/branches/held/log?after=" + fork.at("shared").dump()).json);
  for (const char* route : {"", "/branches", "/branches/main/events", "/branches/held/events",
                            "/branches/held/state"}) {
    const ApiReply reply = second.get(game + route);
    EXPECT_EQ(reply.status, 200) << route;
    EXPECT_EQ(reply.body, first.get(game + route).body);
  }
}

TEST(AGameWithNoServer, RollsItsOwnDiceAndIsNeverRewound) {
  LocalEngine engine;
  const std::string game = engine.open_game(kTwoRegiments);
  engine.post(game + "/branches/main/actions", kVolleyOnOwnDice);
  engine.answer("POST", "/engine" + game + "/rewind");
  // One die for every four of the 32 figures.
  EXPECT_EQ(engine.get(game + "/branches/main/actions/a7").json.at("fields").at("hit").size(), 8);
}

TEST(AGameWithNoServer, BorrowsACellFromAnEarlierGameOrFromTheClub) {
  LocalEngine engine;
  const auto need_in_a_new_game = [&] {
    const std::string main = engine.open_game(kTwoRegiments) + "/branches/main";
    engine.post(main + "/actions",
                R"({"do": "fire", "unit": "1md", "target": "33rd", "class": "A"})");
    const Json cells = engine.get(main + "/state").json.at("charts");
    return cells.empty() ? Json() : cells.at(0).at("value");
  };
  EXPECT_EQ(need_in_a_new_game(), Json());
  engine.open_game(std::string(kTwoRegiments) +
                   "chart name=fire row=continentals column=A value=6");
  EXPECT_EQ(need_in_a_new_game(), 6);
  engine.answer("PUT", "/engine/charts/fife-and-drum",
                R"([{"chart": "fire", "row": "continentals", "column": "A", "value": 7}])");
  EXPECT_EQ(need_in_a_new_game(), 7);
}

TEST(AGameWithNoServer, IsSimulatedWhenTheJobIsPolled) {
  LocalEngine engine;
  const std::string game = engine.open_game(kTwoRegiments);
  engine.post(game + "/branches/main/actions", kVolleyOnOwnDice);
  for (int i = 0; i < 2; ++i) engine.post(game + "/branches/main/simulations", R"({"runs": 20})");

  const Json finished = engine.get(game + "/simulations/s1").json;
  EXPECT_EQ(finished.at("status"), "finished");
  EXPECT_EQ(finished.at("done"), 20);
  engine.request("DELETE", game + "/simulations/s2");
  EXPECT_EQ(engine.get(game + "/simulations/s2").json.at("status"), "cancelled");
}

}  // namespace
}  // namespace adjutant::test_support
