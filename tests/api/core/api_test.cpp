// The API over a real server. Expected results are those worked out in the examples' comments.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <set>
#include <thread>

#include "api/openapi.h"
#include "api/route.h"
#include "api/support/contract.h"
#include "api/support/served_club.h"
#include "support/scratch.h"

namespace adjutant::test_support {
namespace {

using testing::HasSubstr;

const HttpHeaders kText{{"Content-Type", "text/plain"}};
const HttpHeaders kCsv{{"Content-Type", "text/csv"}};
constexpr const char* kNote = R"({"do": "note", "text": "Tea"})";

std::string example(const std::string& name) {
  return contents("examples/fife-and-drum-" + name + ".battle");
}

// "33rd 29 good; 1md 19 routed"
std::string units(const Json& state) {
  std::string text;
  for (const Json& unit : state.at("units")) {
    text += text.empty() ? "" : "; ";
    text += unit.at("id").get<std::string>() + " " + unit.at("figures").dump() + " " +
            unit.at("status").get<std::string>();
  }
  return text;
}

class Api : public testing::Test {
 protected:
  Json get(const std::string& target) { return served.get(target).json; }
  Json post(const std::string& target, const std::string& body = "") {
    const ApiReply reply = served.post(target, body);
    EXPECT_LT(reply.status, 300) << target << ": " << reply.body;
    return reply.json;
  }
  int head() { return get(main + "/state").at("head"); }

  ServedClub served;
  std::string game = served.open_game(example("dispute"));
  std::string main = game + "/branches/main";
};

TEST_F(Api, EveryRouteIsDocumentedAndEveryDocumentedRouteExists) {
  std::set<std::string> routed;
  for (const api::http::Route& route : served.router().routes()) {
    if (!route.pattern.starts_with(api::kApiRoot)) continue;
    routed.insert(api::http::lower_case(route.method) + " " +
                  route.pattern.substr(api::kApiRoot.size()));
  }
  std::set<std::string> documented;
  const Json document = get("/openapi.json");
  for (const auto& path : document.at("paths").items()) {
    for (const auto& operation : path.value().items()) {
      if (operation.key() != "parameters") documented.insert(operation.key() + " " + path.key());
    }
  }
  EXPECT_THAT(routed, testing::ContainerEq(documented));
}

TEST_F(Api, AReplyThatDepartsFromTheDocumentIsCaught) {
  const std::string route = api::kBranchPath + "/state";
  ApiReply reply = served.get(main + "/state");
  reply.json["units"][0]["figures"] = "29";
  reply.body = reply.json.dump();
  EXPECT_THAT(breach_of_contract("GET", route, reply), HasSubstr("figures"));
  reply.json["units"][0]["figures"] = 29;
  reply.json["units"][0]["mascot"] = "goat";
  reply.body = reply.json.dump();
  EXPECT_THAT(breach_of_contract("GET", route, reply), HasSubstr("mascot"));
  reply.status = 201;
  EXPECT_THAT(breach_of_contract("GET", route, reply), HasSubstr("not as documented"));
}

TEST_F(Api, GamesNeedTheOwnersTokenWhichIsPrivateAndLasts) {
  const HttpClient stranger(served.port());
  EXPECT_EQ(stranger.get("/health").status, 200);
  EXPECT_EQ(stranger.get("/api/v1/health").status, 200);
  EXPECT_EQ(stranger.get("/api/v1" + main + "/state").status, 401);
  EXPECT_EQ(served.get("/games", {{"Authorization", "Bearer wrong"}}).status, 401);

  struct stat file {};
  ASSERT_EQ(::stat((served.directory() + "/owner.token").c_str(), &file), 0);
  EXPECT_EQ(file.st_mode & 0777, 0600U);
  const std::string token = served.owner_token();
  served.restart();
  EXPECT_EQ(served.owner_token(), token);
}

TEST_F(Api, EverySystemIsDescribedAndEveryScenarioOpens) {
  const Json systems = get("/systems").at("items");
  ASSERT_EQ(systems.size(), rules::systems().size());
  for (const Json& summary : systems) {
    const Json system = get("/systems/" + summary.at("id").get<std::string>());
    for (const Json& scenario : system.at("scenarios")) {
      post("/games", Json{{"system", system.at("id")}, {"scenario", scenario.at("name")}}.dump());
    }
  }
  EXPECT_EQ(served.get("/systems/chess").status, 404);
}

TEST_F(Api, TheExamplesGiveTheirStatesBeforeAndAfterARestart) {
  const std::string tutorial = served.open_game(example("tutorial")) + "/branches/main";
  const std::string fence = served.open_game(example("playthrough")) + "/branches/main";
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(units(get(main + "/state")), "33rd 29 good; 1md 19 routed");
    EXPECT_EQ(units(get(main + "/state?at=volley")), "33rd 29 good; 1md 19 good");
    EXPECT_EQ(units(get(tutorial + "/state?turn=1")),
              "33rd 29 good; guns 4 good; 1md 24 good; 2md 24 good");
    EXPECT_EQ(units(get(tutorial + "/state")),
              "33rd 29 good; guns 4 good; 1md 19 good; 2md 23 good");
    EXPECT_EQ(units(get(fence + "/state")),
              "33rd 21 good; guns 4 good; 1md 15 shaken; rifles 6 good");
    served.restart();
  }
}

TEST_F(Api, AWhatIfChangesTheResultAndLeavesItsParentAlone) {
  const Json before = get(main + "/state");
  const Json fork = post(game + "/branches", R"({"at": "volley", "set": {"rule.dice": 7}})");
  EXPECT_EQ(fork.at("name"), "what-if-1");
  EXPECT_EQ(units(fork.at("state")), "33rd 29 good; 1md 20 good");
  EXPECT_EQ(get(main + "/state"), before);

  const std::string what_if = game + "/branches/what-if-1";
  EXPECT_EQ(get(what_if + "/actions/volley").at("struck").at(0).at("faces"), Json::array({2}));
  EXPECT_EQ(get(game + "/branches").at("items").at(1).at("change"), "rule.dice=7");
  EXPECT_EQ(served.post(game + "/branches", R"({"name": "what-if-1"})").status, 409);
  const Json adopted = served.request("PATCH", what_if, R"({"adopt": true})").json;
  EXPECT_EQ(adopted.at("is_line"), true);
  EXPECT_EQ(adopted.at("receipt"), get(what_if + "/checkpoint").at("note"));
  EXPECT_EQ(get(game).at("line"), "what-if-1");
  const Json events = get(what_if + "/events").at("items");
  EXPECT_EQ(events.size(), fork.at("head").get<std::size_t>() + 1);
  EXPECT_EQ(events.back().at("kind"), "adopted");
}

TEST_F(Api, ADisputeNamesAWhatIfThatExistsAndIsListedOnceDecided) {
  const std::string dispute = main + "/actions/volley/dispute";
  EXPECT_EQ(post(dispute + "?state").at("state").at("disputed"), Json::array({"a7"}));
  EXPECT_EQ(served.post(dispute, R"({"what_if": "seven"})").json.at("field"), "what_if");
  post(game + "/branches", R"({"name": "seven", "at": "volley", "set": {"rule.dice": 7}})");
  post(dispute, R"({"what_if": "seven", "decision": "It stands"})");
  EXPECT_EQ(get(main + "/disputes").at("items").at(0).at("dispute").at("decision"), "It stands");
}

TEST_F(Api, ACorrectionIsPreviewedMadeAndSeenThroughAsOf) {
  const int first = head();
  const std::string amend = main + "/actions/volley/amend";
  const std::string seven = R"({"set": {"rule.dice": null}, "why": "Odd figures give no die"})";
  const Json preview = post(amend + "?preview=true", seven);
  EXPECT_EQ(units(preview.at("state")), "33rd 29 good; 1md 20 good");
  EXPECT_EQ(preview.at("changed").at(0).at("before").at("throws").at(0).at("result"), 0);
  EXPECT_EQ(preview.at("changed").at(0).at("throws").at(0).at("result"), 2);
  EXPECT_EQ(head(), first);

  EXPECT_EQ(post(amend, seven).at("changed").at(0).at("flagged_by"), "a7");
  EXPECT_EQ(units(get(main + "/state?as_of=" + std::to_string(first))),
            "33rd 29 good; 1md 19 routed");
  EXPECT_EQ(post(main + "/actions/test/accept?preview").at("state").at("flagged"), Json::array());
  EXPECT_EQ(units(post(main + "/actions/test/keep?state").at("state")),
            "33rd 29 good; 1md 20 routed");
  EXPECT_EQ(units(post(main + "/actions/test/retract?state").at("state")),
            "33rd 29 good; 1md 20 good");
  EXPECT_EQ(get(main + "/events").at("items").size(), head());
}

TEST_F(Api, AnActionWaitsForItsDiceAndIsAnswered) {
  post(main + "/actions/test/retract");
  const Json asked = post(main + "/actions", R"({"do": "morale", "unit": "1md"})");
  EXPECT_EQ(asked.at("action").at("prompt").at("pool").at("dice"), 2);
  const std::string answers = main + "/actions/" + asked.at("id").get<std::string>() + "/answers";
  EXPECT_EQ(units(post(answers + "?state", R"({"test": [1, 9]})").at("state")),
            "33rd 29 good; 1md 19 shaken");
  EXPECT_EQ(served.post(answers, R"({"test": [1, 1]})").status, 409);
}

TEST_F(Api, ARetryGetsTheFirstReplyAndAStaleHeadIsRefused) {
  const std::string tag = served.get(main + "/state").header("ETag");
  const HttpHeaders terms{{"Idempotency-Key", "one"}, {"If-Match", tag}};
  const ApiReply first = served.post(main + "/actions", kNote, terms);
  ASSERT_EQ(first.status, 201);
  EXPECT_EQ(served.post(main + "/actions", kNote, {{"If-Match", tag}}).status, 412);
  EXPECT_EQ(served.post(main + "/actions", kNote, {{"If-Match", first.header("ETag")}}).status,
            201);
  const int latest = head();
  served.restart();
  EXPECT_EQ(served.post(main + "/actions", kNote, terms).body, first.body);
  EXPECT_EQ(served.post(main + "/actions", R"({"do": "turn"})", terms).status, 409);
  EXPECT_EQ(head(), latest);
}

TEST_F(Api, ASubscriberGetsEveryEventOfConcurrentWritersOnceAndCanResume) {
  constexpr int kWriters = 4;
  constexpr int kEach = 5;
  HttpStream stream = served.stream(main + "/stream");
  std::vector<std::thread> writers;
  for (int writer = 0; writer < kWriters; ++writer) {
    writers.emplace_back([&] {
      for (int i = 0; i < kEach; ++i) post(main + "/actions", kNote);
    });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_EQ(get(main + "/state").at("last"), "a" + std::to_string(8 + kWriters * kEach));
  const Json events = get(main + "/events").at("items");
  ASSERT_EQ(events.size(), head());
  for (const Json& event : events) EXPECT_EQ(Json::parse(stream.next().value().data), event);

  EXPECT_EQ(served.stream(main + "/stream?after=3").next().value().id, "4");
  EXPECT_EQ(served.stream(main + "/stream?after=3", {{"Last-Event-ID", "9"}}).next().value().id,
            "10");
}

TEST_F(Api, OffersPutWhatIsOwedFirstAtAnyPoint) {
  const std::string skirmish = served.open_game(R"(game system=free-play
side id=red
side id=blue
unit id=a side=red figures=4
unit id=b side=blue figures=4
turn as=start
attack unit=a target=b need=4 morale=yes hit=6)") +
                               "/branches/main/offers";
  const auto first = [&](const std::string& query) {
    return get(skirmish + query).at("units").at(0).at("offers").at(0);
  };
  EXPECT_EQ(get(skirmish).at("units").size(), 2);
  EXPECT_EQ(first("?unit=b").at("do"), "morale");
  EXPECT_EQ(first("?unit=b").at("due"), true);
  EXPECT_EQ(first("?unit=b&at=start").at("do"), "attack");
  EXPECT_EQ(first("?unit=b&target=a").at("do"), "attack");
  EXPECT_THAT(served.get(skirmish + "?unit=bb").body, HasSubstr("unknown unit"));
}

TEST_F(Api, ListsArePagedAndFiltered) {
  const Json first = get(main + "/timeline?limit=6");
  EXPECT_EQ(first.at("next"), "a6");
  const Json second = get(main + "/timeline?limit=2&after=a6");
  EXPECT_EQ(second.at("next"), nullptr);
  EXPECT_THAT(second.at("items").at(0).at("text").get<std::string>(),
              HasSubstr("8 dice needing 5 or less, 5 hits"));
  EXPECT_EQ(get(main + "/timeline?turn=0").at("items").size(), 4);
  EXPECT_EQ(get(main + "/timeline?turn=1&unit=33rd").at("items").size(), 1);

  static_cast<void>(served.open_game(example("tutorial")));
  const std::string next = get("/games?limit=1").at("next");
  EXPECT_EQ(get("/games?after=" + next).at("items").size(), 1);
  EXPECT_EQ(get("/games?q=EIGHTH%20british").at("items").size(), 1);
}

TEST_F(Api, AnExportImportsAsTheSameBattleEvenWhenCalledAForm) {
  const std::string text = served.get(main + "/export?format=battle").body;
  const ApiReply copy =
      served.post("/games", text, {{"Content-Type", "application/x-www-form-urlencoded"}});
  EXPECT_EQ(get("/games/" + copy.json.at("id").get<std::string>() + "/branches/main/state"),
            get(main + "/state"));
}

TEST_F(Api, BadInputNamesItsFaultAndStoresNothing) {
  const int before = head();
  const auto refused = [](const ApiReply& reply, int status, const std::string& detail) {
    EXPECT_EQ(reply.status, status) << reply.body;
    EXPECT_THAT(reply.json.value("detail", ""), HasSubstr(detail));
  };
  const std::string actions = main + "/actions";
  refused(served.post(actions, R"({"do": "morale", "unit": "1mf"})"), 422, "\"1md\"");
  refused(served.post(actions, R"({"do": "morale", "unit": "1md", "test": [11]})"), 422, "d10");
  refused(served.post(actions, R"({"do": "morale", "unit": {}})"), 422, "unit");
  refused(served.post(actions, "[]"), 422, "object");
  refused(served.post(actions, "{"), 400, "");
  refused(served.post(actions, std::string(40, '[') + std::string(40, ']')), 400, "32");
  refused(served.post(actions, std::string(65 << 10, ' ')), 413, "");
  refused(served.post(actions + "/voley/retract"), 404, "\"volley\"");
  refused(served.post(actions + "/volley/amend", R"({"sett": {}})"), 422, "\"set\"");
  refused(served.post(game + "/branches", R"({"seed": -1})"), 422, "seed");
  refused(served.post(main + "/batch", "turn\nmorale unit=nobody", kText), 422, "line 2");
  refused(served.post("/games", "game system=fife-and-drum\n\nfier", kText), 422, "line 3");
  refused(served.get(main + "/state?trun=1"), 400, "\"turn\"");
  refused(served.get(main + "/state?turn=one"), 400, "whole number");
  refused(served.get(main + "/state?turn=9"), 404, "no turn 9");
  refused(served.get(main + "/events?limit=1001"), 400, "1000");
  refused(served.get(game + "/branches/mian/state"), 404, "\"main\"");
  EXPECT_EQ(head(), before);
  EXPECT_EQ(get("/games").at("items").size(), 1);
  EXPECT_EQ(get(game + "/branches").at("items").size(), 1);
}

TEST_F(Api, TheClubsChartsAreImportedWholeEditedAndUsed) {
  const std::string charts = "/systems/fife-and-drum/charts";
  const std::string sheet = "chart,row,column,value\nfire,continentals,A,2\n";
  EXPECT_EQ(served.post(charts, sheet + "fire,wizards,A,2\n", kCsv).json.at("line"), 3);
  EXPECT_EQ(get(charts).at("cells").size(), 0);
  EXPECT_EQ(served.post(charts, sheet, kCsv).json.at("cells").size(), 1);
  EXPECT_THAT(served.get(charts + "?format=csv").body, HasSubstr("fire,continentals,A,2"));

  const Json volley =
      post(main + "/actions", R"({"do": "fire", "unit": "1md", "target": "33rd", "class": "A"})");
  EXPECT_EQ(volley.at("action").at("prompt").at("pool").at("hits"), Json::array({1, 2}));
  const Json erased = post(
      charts,
      R"({"cells": [{"chart": "fire", "row": "continentals", "column": "A", "value": null}]})");
  EXPECT_EQ(erased.at("cells").size(), 0);
}

TEST_F(Api, AUnitThatJoinedHurtIsSavedAtFullStrength) {
  const std::string late = served.open_game(
      "game system=fife-and-drum\nside id=us\nunit id=nc side=us type=militia figures=7 "
      "casualties=5 status=shaken\nturn number=6");
  EXPECT_EQ(get(late + "/branches/main/state").at("first_turn"), 6);
  const Json from_game = {{"game", get(late).at("id")}};
  EXPECT_EQ(served.request("PUT", "/systems/fife-and-drum/forces/Late", from_game.dump()).status,
            200);
  const Json opened = post("/games", R"({"system": "fife-and-drum", "forces": ["late"]})");
  EXPECT_EQ(units(get("/games/" + opened.at("id").get<std::string>() + "/branches/main/state")),
            "nc 12 good");
}

TEST_F(Api, ForcesAreSavedFromAGameOrASheetAndMusteredAgain) {
  const std::string forces = "/systems/fife-and-drum/forces";
  const Json from_game = {{"game", get(game).at("id")}, {"side", "american"}};
  EXPECT_EQ(served.request("PUT", forces + "/Maryland", from_game.dump()).status, 200);
  const std::string sheet = "side,id,type,figures\namerican,nc,militia,12\n";
  EXPECT_EQ(served.request("PUT", forces + "/Militia", sheet, kCsv).status, 200);
  EXPECT_EQ(served.request("PUT", forces + "/Bad", "turn", kText).status, 422);

  const Json opened =
      post("/games", R"({"system": "fife-and-drum", "forces": ["maryland", "militia"]})");
  EXPECT_EQ(units(get("/games/" + opened.at("id").get<std::string>() + "/branches/main/state")),
            "1md 24 good; nc 12 good");
  EXPECT_EQ(units(served.post(main + "/batch?state", sheet, kCsv).json.at("state")),
            "33rd 29 good; 1md 19 routed; nc 12 good");
  EXPECT_EQ(served.request("DELETE", forces + "/militia").status, 204);
  EXPECT_EQ(get(forces).at("items").size(), 1);
}

}  // namespace
}  // namespace adjutant::test_support
