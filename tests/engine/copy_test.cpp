// The engine's copy of a game that a server keeps.
#include "api/access/guests.h"
#include "engine/local_engine.h"

namespace adjutant::test_support {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kVolley =
    R"({"do": "fire", "unit": "33rd", "target": "1md", "class": "C", "as": "volley",
        "hit": [5, 5, 5, 4, 4, 8, 9, 10]})";

// Takes out what differs from one run to the next, and the receipt that only a server can sign.
Json comparable(Json json) {
  if (json.is_object()) {
    for (const char* name : {"time", "receipt"}) json.erase(name);
  }
  if (json.is_structured()) {
    for (Json& item : json) item = comparable(item);
  }
  return json;
}

class Copy : public testing::Test {
 protected:
  void load(const std::string& query = "") {
    const ApiReply loaded = engine_.load(served_.get(main_ + "/log" + query, token_).json);
    ASSERT_EQ(loaded.status, 204) << loaded.body;
  }

  void expect_same(int status, const std::string& method, const std::string& target,
                   const std::string& body = "", HttpHeaders headers = {}) {
    SCOPED_TRACE(method + " " + target + " " + body);
    headers.insert(token_.begin(), token_.end());
    const ApiReply wanted = served_.request(method, target, body, headers);
    const ApiReply given = engine_.request(method, target, body, headers);
    EXPECT_EQ(wanted.status, status) << wanted.body;
    EXPECT_EQ(given.status, status) << given.body;
    EXPECT_EQ(given.header("ETag"), wanted.header("ETag"));
    if (wanted.json.is_null()) {
      EXPECT_EQ(given.body, wanted.body);
    } else {
      EXPECT_EQ(comparable(given.json).dump(), comparable(wanted.json).dump());
    }
  }

  void expect_same_reads(const std::string& branch) {
    for (const char* route :
         {"", "/state", "/state?turn=0", "/state?as_of=5", "/timeline", "/offers", "/events",
          "/disputes", "/luck", "/export", "/report?format=markdown", "/actions/a3"}) {
      expect_same(200, "GET", branch + route);
    }
  }

  Json head() { return engine_.get(main_ + "/state").json.at("head"); }

  ServedClub served_;
  LocalEngine engine_;
  std::string game_ = served_.open_game(kTwoRegiments);
  std::string main_ = game_ + "/branches/main";
  HttpHeaders token_;
};

TEST_F(Copy, AnswersEveryKindOfChangeAsTheServerDoes) {
  load();
  const std::string volley = main_ + "/actions/volley";
  expect_same(200, "POST", main_ + "/actions?preview", kVolley);
  expect_same(200, "POST", main_ + "/odds", kVolley);
  expect_same(201, "POST", main_ + "/actions?state", kVolley, {{"Idempotency-Key", "k"}});
  expect_same(201, "POST", main_ + "/actions", R"({"do": "morale", "unit": "1md"})");
  expect_same(201, "POST", main_ + "/actions?state", kVolley, {{"Idempotency-Key", "k"}});
  expect_same(200, "POST", main_ + "/actions/a8/answers", R"({"test": [3, 5]})");
  expect_same(201, "POST", main_ + "/actions?before=volley",
              R"({"do": "adjust", "unit": "33rd", "losses": 20, "why": "Forgotten"})");
  expect_same(200, "POST", volley + "/keep", R"({"why": "As played"})");
  expect_same(200, "POST", volley + "/amend", R"({"set": {"hit": [1, 1, 9, 9, 9, 9, 9, 9]}})");
  expect_same(200, "POST", main_ + "/actions/a9/move", R"({"after": "volley"})");
  expect_same(200, "POST", main_ + "/actions/a9/retract");
  expect_same(200, "POST", main_ + "/actions/a9/restore");
  expect_same(200, "POST", volley + "/dispute", R"({"claim": "Out of range"})");
  expect_same(201, "POST", main_ + "/batch", R"({"notation": "turn\nnote text=Dusk"})");
  expect_same_reads(main_);
  expect_same(200, "GET", game_);
}

TEST_F(Copy, ForksComparesAndAdoptsAsTheServerDoes) {
  served_.post(main_ + "/actions", kVolley);
  load();
  const std::string fork = game_ + "/branches/what-if-1";
  const std::string what_if = R"({"at": "volley", "set": {"rule.need": 4}})";
  expect_same(200, "POST", main_ + "/whatif", what_if);
  expect_same(201, "POST", game_ + "/branches", what_if);
  expect_same(200, "GET", game_ + "/compare?b=what-if-1");
  expect_same(201, "POST", main_ + "/actions", R"({"do": "turn"})");
  expect_same(200, "PATCH", fork, R"({"title": "Fairer", "adopt": true})");
  expect_same(201, "POST", main_ + "/actions?follow", R"({"do": "note", "text": "Onward"})");
  expect_same(200, "GET", game_ + "/branches");
  expect_same_reads(main_);
  expect_same_reads(fork);
}

TEST_F(Copy, RefusesAsTheServerDoes) {
  load();
  expect_same(201, "POST", main_ + "/actions", R"({"do": "turn"})", {{"Idempotency-Key", "k"}});
  expect_same(409, "POST", main_ + "/actions", kVolley, {{"Idempotency-Key", "k"}});
  expect_same(412, "POST", main_ + "/actions", kVolley, {{"If-Match", "3"}});
  expect_same(422, "POST", main_ + "/actions", R"({"do": "fire", "unit": "34th"})");
  expect_same(400, "POST", main_ + "/actions", "{");
  expect_same(400, "GET", main_ + "/state?turm=1");
  expect_same(404, "GET", main_ + "/state?as_of=999");
  expect_same(404, "GET", game_ + "/branches/mian/state");
  expect_same(409, "GET", main_ + "/log?after=999");
  expect_same(409, "PATCH", main_, R"({"archived": true})");
}

TEST_F(Copy, DropsWhatWasTriedWhenRewoundOrGivenMore) {
  load();
  const Json loaded = head();
  const auto try_volley = [&] {
    return engine_.request("POST", main_ + "/actions", kVolley, {{"Idempotency-Key", "k"}}).json;
  };
  EXPECT_EQ(try_volley().at("id"), "a7");
  engine_.post(game_ + "/branches", "{}");
  engine_.answer("POST", "/engine" + game_ + "/rewind");
  EXPECT_EQ(head(), loaded);
  EXPECT_EQ(engine_.get(game_ + "/branches").json.at("items").size(), 1);

  try_volley();
  served_.post(main_ + "/actions", R"({"do": "note", "text": "From another phone"})");
  load("?after=" + loaded.dump());
  expect_same_reads(main_);
  EXPECT_EQ(try_volley().at("id"), "a8");
}

TEST_F(Copy, LoadsALogInPartsAndRefusesAGap) {
  const Json first = served_.get(main_ + "/log?limit=4").json;
  EXPECT_EQ(first.at("head"), 4);
  EXPECT_EQ(first.at("more"), true);
  engine_.load(first);
  EXPECT_EQ(engine_.load(served_.get(main_ + "/log?after=5").json).status, 409);
  EXPECT_EQ(head(), 4);

  EXPECT_EQ(served_.get(main_ + "/log?after=4").json.at("more"), false);
  load("?after=4");
  expect_same_reads(main_);
}

TEST_F(Copy, NamesWhatIsWrongWithALog) {
  const Json good = served_.get(main_ + "/log").json;
  const auto refusal_with = [&](const char* pointer, const Json& value) {
    Json log = good;
    log[Json::json_pointer(pointer)] = value;
    const ApiReply reply = engine_.load(log);
    EXPECT_EQ(reply.status, 422) << pointer;
    return reply.body;
  };
  EXPECT_THAT(refusal_with("/format", 2), HasSubstr("format 2, from a later version"));
  EXPECT_THAT(refusal_with("/events/1/event/morale", 1), HasSubstr("later version"));
  EXPECT_THAT(refusal_with("/events/1/position", 1), HasSubstr("out of order"));
  EXPECT_THAT(refusal_with("/events/1/author", 5), HasSubstr("not a game's log"));
  EXPECT_THAT(refusal_with("/events", Json::array()), HasSubstr("opening a game"));
  EXPECT_EQ(engine_.get(game_).status, 404);
}

TEST_F(Copy, LeavesTheServersDiceToTheServer) {
  load();
  const ApiReply entered = engine_.post(
      main_ + "/actions?state",
      R"({"do": "fire", "unit": "33rd", "target": "1md", "class": "C", "source": "server"})");
  EXPECT_EQ(entered.json.at("action").at("prompt").at("kind"), "dice") << entered.body;
}

TEST_F(Copy, OfAPlayerLosesAUnitThatIsHiddenLater) {
  game_ = served_.open_game(
      "game system=free-play\nside id=red\nside id=blue\n"
      "unit id=scouts side=blue name=Scouts figures=5");
  main_ = game_ + "/branches/main";
  token_ = admit_guest(served_, game_, "Ann", "player", "red").token;
  load();
  const std::string rest = "?after=" + head().dump();
  ASSERT_EQ(served_.post(main_ + "/actions/a3/amend", R"({"set": {"secret": "blue"}})").status,
            200);
  for (const std::string& query : {rest, std::string()}) {
    load(query);
    EXPECT_THAT(engine_.get(main_ + "/state").body, Not(HasSubstr("Scouts")));
    for (const char* route : {"/state", "/timeline", "/events"})
      expect_same(200, "GET", main_ + route);
  }
}

TEST_F(Copy, OfAPlayerHoldsOnlyTheirSecretsUntilTheGameEnds) {
  served_.post(main_ + "/batch", R"({"notation": "note text=Flank secret=british\n)"
                                 R"(unit id=lee side=american type=militia figures=9 )"
                                 R"(name=Ambush secret=american\nturn\nphase name=fire"})");
  token_ = admit_guest(served_, game_, "Ann", "player", "british").token;
  const std::string log = served_.get(main_ + "/log", token_).body;
  EXPECT_THAT(log, HasSubstr("Flank"));
  EXPECT_THAT(log, Not(HasSubstr("Ambush")));

  load();
  EXPECT_EQ(engine_.get(main_ + "/log").body, log);
  expect_same(201, "POST", main_ + "/actions?state", kVolley);
  expect_same(403, "POST", main_ + "/actions", R"({"do": "morale", "unit": "1md"})");
  expect_same_reads(main_);

  load();
  const std::string rest = "/log?after=" + head().dump();
  served_.post(main_ + "/actions", R"({"do": "end"})");
  EXPECT_EQ(engine_.load(served_.get(main_ + rest, token_).json).status, 409);
  load();
  EXPECT_THAT(engine_.get(main_ + "/state").body, HasSubstr("Ambush"));
}

}  // namespace
}  // namespace adjutant::test_support
