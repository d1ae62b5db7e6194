// Conditions, retries and names, in each way that a client may spell them.
#include "api/core/served_game.h"

namespace adjutant::test_support {
namespace {

class Spellings : public ServedGame {
 public:
  [[nodiscard]] std::string tag_of(const std::string& branch) const {
    return served.get(branch + "/state").header("ETag");
  }

  ApiReply note(const HttpHeaders& headers) const {
    return served.post(main + "/actions", R"({"do": "note", "text": "Rain"})", headers);
  }
};

TEST_F(Spellings, IfMatchPassesWhenAnyTagOfItsListIsTheHead) {
  EXPECT_EQ(note({{"If-Match", R"("1", )" + tag_of(main) + R"(, "9999")"}}).status, 201);
  EXPECT_EQ(note({{"If-Match", R"("not,ours", w/)" + tag_of(main)}}).status, 201);
  EXPECT_EQ(note({{"If-Match", R"("1", "2")"}}).status, 412);
  EXPECT_EQ(note({{"If-Match", R"("not", "ours")"}}).status, 400);
}

TEST_F(Spellings, AnAdoptionTakesAListOfPairs) {
  post(game + "/branches", R"({"name": "other"})");
  const std::string other = game + "/branches/other";
  const std::string adopt = R"({"adopt": true})";
  const std::string pair =
      send("PATCH", other + "?preview=true", adopt).at("adoption").at("if_match");
  EXPECT_EQ(served.request("PATCH", other, adopt, {{"If-Match", R"("1.2", "3.4")"}}).status, 412);
  EXPECT_EQ(served.request("PATCH", other, adopt, {{"If-Match", R"("1.2", )" + pair}}).status, 200);
}

TEST_F(Spellings, AnIdempotencyKeyIsTheSameInQuotes) {
  const ApiReply first = note({{"Idempotency-Key", R"("tap")"}});
  EXPECT_EQ(note({{"Idempotency-Key", "tap"}}).body, first.body);
  EXPECT_EQ(ids(main + "/timeline").back(), "a9");

  const Json code = post(game + "/invitations", R"({"role": "spectator"})").at("invite");
  const std::string join = Json{{"invite", code}, {"name", "Cy"}}.dump();
  const Json joined = post("/join", join, {{"Idempotency-Key", R"("k")"}});
  EXPECT_EQ(post("/join", join, {{"Idempotency-Key", "k"}}), joined);
}

TEST_F(Spellings, AKeyAsTheFirstReleaseStoredItStillStopsASecondEntry) {
  const std::string body = R"({"do": "turn"})";
  const std::string asked = Json::array({"Ann", "POST", "/api/v1" + main + "/actions"}).dump();
  served.club().apply({game.substr(game.rfind('/') + 1), "main"},
                      {.caller = club::Membership::owner(),
                       .idempotency_key = "\"tap\"\n" + ann.id,
                       .fingerprint = asked + body},
                      replay::command::Retract{"second"});
  const std::string head = tag_of(main);
  HttpHeaders retry = ann.token;
  retry["Idempotency-Key"] = R"("tap")";
  EXPECT_EQ(post(main + "/actions", body, retry).at("id"), "a8");
  EXPECT_EQ(tag_of(main), head);
}

TEST_F(Spellings, AGuestWhoRejoinsCanRetryWhatTheySentBefore) {
  const auto tap = [&](HttpHeaders headers) {
    headers["Idempotency-Key"] = "tap";
    return note(headers).json.at("id");
  };
  EXPECT_EQ(tap(ann.token), "a9");
  EXPECT_EQ(tap(admit_guest(served, game, "Ann", "player", "british").token), "a9");
  EXPECT_EQ(tap(bob.token), "a10");
}

TEST_F(Spellings, ABranchIsFoundUnderTheNameThatItWasMadeWith) {
  struct Name {
    std::string typed;
    std::string in_address;
    std::string stored;
  };
  for (const Name& name :
       {Name{"a—b", "a%E2%80%94b", "a-b"}, Name{"cafe\u0301", "cafe%CC%81", "caf\u00e9"}}) {
    post(game + "/branches", Json{{"name", name.typed}}.dump());
    const std::string branch = game + "/branches/" + name.in_address;
    EXPECT_EQ(get(branch).at("name"), name.stored);
    EXPECT_EQ(post(branch + "/actions", R"({"do": "turn"})").at("branch"), name.stored);
    EXPECT_EQ(served.stream(branch + "/stream").reply.status, 200);
    EXPECT_EQ(get(game + "/compare?a=main&b=" + name.in_address).at("b"), name.stored);
    EXPECT_EQ(get(game + "/compare?b=main&a=" + name.in_address).at("a"), name.stored);
    EXPECT_EQ(post(game + "/branches", Json{{"from", name.typed}}.dump()).at("parent"),
              name.stored);
    const Json claim{{"claim", "Too far"}, {"what_if", name.typed}};
    EXPECT_EQ(post(main + "/actions/first/dispute", claim.dump())
                  .at("action")
                  .at("dispute")
                  .at("what_if"),
              name.stored);
  }
}

TEST_F(Spellings, SoAreAnActionByItsLabelAndAUnitByItsId) {
  post(main + "/actions", R"({"do": "unit", "id": "2—md", "side": "american",
                              "type": "continentals", "figures": 8, "as": "late—comers"})");
  EXPECT_EQ(get(main + "/actions/late%E2%80%94comers").at("id"), "a9");
  EXPECT_EQ(ids(main + "/timeline?unit=2%E2%80%94md"), Strings{"a9"});
}

TEST_F(Spellings, ADownloadKeepsItsBranchsNameInAnyScript) {
  post(game + "/branches", R"({"name": "関ヶ原"})");
  const std::string name = "%E9%96%A2%E3%83%B6%E5%8E%9F";
  const ApiReply reply = served.get(game + "/branches/" + name + "/export?format=battle");
  EXPECT_THAT(reply.header("Content-Disposition"), testing::EndsWith("-" + name + ".battle"));
}

TEST_F(Spellings, ProblemsWithOneStatusAreToldApartByTheirTypes) {
  post(game + "/branches", R"({"name": "other"})", {{"Idempotency-Key", "k"}});
  const ApiReply taken = served.post(game + "/branches", R"({"name": "other"})");
  const ApiReply reused = served.post(game + "/branches", "{}", {{"Idempotency-Key", "k"}});
  EXPECT_EQ(taken.status, reused.status);
  EXPECT_EQ(taken.json.at("type"), "urn:adjutant:problem:name-taken");
  EXPECT_EQ(reused.json.at("type"), "urn:adjutant:problem:idempotency-key-reused");
}

TEST_F(Spellings, APageThatHasNotChangedRepeatsItsCachingHeaders) {
  const HttpClient browser(served.port());
  for (const char* file : {"/", "/app.js"}) {
    const HttpReply first = browser.get(file);
    for (const std::string& held : {R"("old", )" + first.header("ETag"), std::string("*")}) {
      const HttpReply again = browser.get(file, {{"If-None-Match", held}});
      EXPECT_EQ(again.status, 304);
      EXPECT_EQ(again.header("Vary"), "Accept-Encoding");
      for (const char* name : {"Vary", "ETag", "Cache-Control"}) {
        EXPECT_EQ(again.header(name), first.header(name)) << file << ' ' << name;
      }
    }
  }
}

}  // namespace
}  // namespace adjutant::test_support
