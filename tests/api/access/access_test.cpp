// Joining a game over HTTP, and how far each token then reaches.
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "api/access/guests.h"
#include "api/access/throttle.h"
#include "api/api.h"
#include "api/http/transport/server.h"
#include "api/route.h"

namespace adjutant::test_support {
namespace {

using api::Throttle;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const char* const kField = R"(
  game system=fife-and-drum title=Camden
  side id=british
  side id=american
  unit id=33rd side=british type=regulars figures=16
  unit id=1md side=american type=continentals figures=24
  turn
  )";

class Access : public testing::Test {
 public:
  ServedClub served;
  std::string game = served.open_game(kField);
  std::string main = game + "/branches/main";
  Guest ann = admit_guest(served, game, "Ann", "player", "british");
  Guest bob = admit_guest(served, game, "Bob", "player", "american");
  Guest uma = admit_guest(served, game, "Uma", "umpire");
  Guest sam = admit_guest(served, game, "Sam", "spectator");

  [[nodiscard]] int post(const Guest& guest, const std::string& target,
                         const std::string& body = "") const {
    return served.post(target, body, guest.token).status;
  }

  // Every "METHOD pattern" that is not forbidden to the guest, with `of_game` as the game.
  [[nodiscard]] std::set<std::string> reach(const HttpHeaders& token,
                                            const std::string& of_game) const {
    std::set<std::string> reached;
    for (const api::http::Route& route : served.router().routes()) {
      if (!route.pattern.starts_with(api::kApiRoot)) continue;
      const std::string pattern = route.pattern.substr(api::kApiRoot.size());
      std::string target = pattern;
      if (target.starts_with(api::kGamePath)) target.replace(0, api::kGamePath.size(), of_game);
      std::erase_if(target, [](char letter) { return letter == '{' || letter == '}'; });
      const int status = served.request(route.method, target, "", token).status;
      if (status != 401 && status != 403) reached.insert(route.method + " " + pattern);
    }
    return reached;
  }
};

TEST_F(Access, APersonJoinsWithALinkAndANameAndIsTheAuthorOfWhatTheyEnter) {
  const Json invitation =
      served.post(game + "/invitations", R"({"role": "player", "side": "british"})", uma.token)
          .json;
  const std::string code = invitation.at("invite");
  EXPECT_EQ(invitation.at("link"), "/join#invite=" + code);
  EXPECT_EQ(served.post("/join/preview", Json{{"invite", code}}.dump()).json.at("title"), "Camden");
  EXPECT_EQ(served.post("/join", Json{{"invite", code}, {"name", "ann"}}.dump()).status, 409);
  EXPECT_EQ(served.post("/join", Json{{"invite", code}}.dump()).json.at("field"), "name");

  const std::string token =
      served.post("/join", Json{{"invite", code}, {"name", "Cat"}}.dump()).json.at("token");
  served.restart();
  const Json me = served.get("/me", bearer(token)).json;
  EXPECT_EQ(me.at("role"), "player");
  EXPECT_EQ(me.at("side"), "british");
  const Json move =
      served.post(main + "/actions", R"({"do":"move","unit":"33rd"})", bearer(token)).json;
  EXPECT_EQ(move.at("action").at("author"), "Cat");
  EXPECT_EQ(served.get("/me").json.at("role"), "owner");

  EXPECT_THAT(served.get(game + "/members").body, Not(HasSubstr(token)));
  EXPECT_THAT(served.get(game + "/invitations").body, Not(HasSubstr(code)));
  const std::string id = invitation.at("id");
  EXPECT_EQ(served.request("DELETE", game + "/invitations/" + id).status, 204);
  EXPECT_EQ(served.post("/join", Json{{"invite", code}, {"name", "Dee"}}.dump()).status, 401);
}

TEST_F(Access, ATokenReachesNoOtherGameAndNothingOfTheClubs) {
  const std::set<std::string> open = reach({{"Authorization", ""}}, game);
  for (const std::string& route : open) {
    EXPECT_THAT(route, testing::AnyOf("GET /health", "GET /openapi.json", "GET /systems",
                                      "GET /systems/{system}", "GET /verifier-key", "POST /join",
                                      "POST /join/preview", "POST /people/join",
                                      "GET /addresses/key", "POST /addresses/proof"));
  }
  for (const std::string& route : reach(uma.token, served.open_game(kField))) {
    if (open.contains(route)) continue;
    EXPECT_THAT(route, testing::AnyOf("GET /me", "GET /addresses", "GET /verifier-key"));
  }
}

TEST_F(Access, EveryWayOfWritingIsJudged) {
  const std::string actions = main + "/actions";
  EXPECT_EQ(post(sam, actions, R"({"do":"note","text":"hello"})"), 403);
  EXPECT_EQ(post(ann, actions, R"({"do":"morale","unit":"1md"})"), 403);
  EXPECT_EQ(post(ann, actions + "?preview", R"({"do":"morale","unit":"1md"})"), 403);
  EXPECT_EQ(post(ann, main + "/batch", R"({"notation":"turn"})"), 403);
  ASSERT_EQ(post(bob, actions, R"({"do":"morale","unit":"1md","as":"test"})"), 201);

  const std::string test = actions + "/test";
  EXPECT_EQ(post(ann, test + "/answers", R"({"test":[10,10]})"), 403);
  EXPECT_EQ(post(bob, test + "/answers", R"({"test":[1,1]})"), 200);
  EXPECT_EQ(post(bob, test + "/amend", R"({"set":{"test":[2,2]}})"), 403);
  EXPECT_EQ(post(uma, test + "/amend", R"({"set":{"test":[2,2]}})"), 200);
  EXPECT_EQ(post(bob, test + "/keep"), 403);
  EXPECT_EQ(post(bob, test + "/accept"), 403);
  EXPECT_EQ(post(ann, test + "/dispute", R"({"claim":"Cocked die"})"), 200);
  EXPECT_EQ(post(ann, test + "/dispute", R"({"decision":"Roll again"})"), 403);

  const std::string fork = R"({"name":"mine","at":"test","set":{"test":[10,10]}})";
  EXPECT_EQ(post(sam, game + "/branches", fork), 403);
  EXPECT_EQ(post(ann, game + "/branches", R"({"at":"a3","set":{"id":"x"}})"), 403);
  EXPECT_EQ(post(ann, game + "/branches", fork), 201);
  const std::string mine = game + "/branches/mine";
  EXPECT_EQ(post(ann, mine + "/actions", R"({"do":"move","unit":"1md"})"), 201);
  EXPECT_EQ(post(ann, mine + "/actions/test/reveal"), 403);
  EXPECT_EQ(served.request("PATCH", mine, R"({"adopt":true})", ann.token).status, 403);
  EXPECT_EQ(served.request("PATCH", mine, R"({"title":"Mine"})", ann.token).status, 200);

  EXPECT_EQ(post(ann, test + "/retract"), 403);
  EXPECT_EQ(post(bob, test + "/retract"), 200);
  EXPECT_EQ(post(ann, game + "/invitations", R"({"role":"umpire"})"), 403);
  EXPECT_EQ(served.get(game + "/invitations", ann.token).status, 403);
}

TEST_F(Access, RevokingAMemberEndsTheirStreamBeforeItsNextEvent) {
  const std::string head = served.get(main + "/state").json.at("head").dump();
  HttpStream stream = served.stream(main + "/stream?after=" + head, ann.token);
  ASSERT_EQ(stream.reply.status, 200);
  EXPECT_EQ(served.request("DELETE", game + "/members/" + ann.id, "", bob.token).status, 403);
  EXPECT_EQ(served.request("DELETE", game + "/members/" + ann.id, "", uma.token).status, 204);
  ASSERT_EQ(post(bob, main + "/actions", R"({"do":"turn"})"), 201);
  EXPECT_EQ(stream.next(), std::nullopt);
  EXPECT_EQ(served.get(main + "/state", ann.token).status, 401);

  EXPECT_EQ(served.request("DELETE", game + "/members/" + bob.id, "", bob.token).status, 204);
  EXPECT_EQ(served.get("/me", bob.token).status, 401);
}

TEST_F(Access, EachMemberHasIdempotencyKeysOfTheirOwn) {
  const auto note = [&](const Guest& guest) {
    HttpHeaders headers = guest.token;
    headers["Idempotency-Key"] = "1";
    return served.post(main + "/actions", R"({"do":"note","text":"hm"})", headers).json.at("id");
  };
  EXPECT_EQ(note(ann), "a6");
  EXPECT_EQ(note(bob), "a7");
  EXPECT_EQ(note(ann), "a6");
}

TEST_F(Access, AGuesserIsToldToWaitWhileGoodTokensAndCodesStillWork) {
  EXPECT_EQ(served.get("/me", bearer("guess")).status, 401);
  ApiReply last;
  for (int i = 0; i < 100 && last.status != 429; ++i) {
    last = served.post("/join", R"({"invite":"guess","name":"Eve"})");
  }
  EXPECT_EQ(last.status, 429);
  EXPECT_THAT(last.header("Retry-After"), Not(IsEmpty()));
  EXPECT_EQ(served.get("/me", ann.token).status, 200);
  EXPECT_EQ(served.get("/me", admit_guest(served, game, "Cat", "spectator").token).status, 200);
}

TEST(Throttling, TenGuessesAreFreeAndThenOneEverySixSecondsForEachAddress) {
  using std::chrono::seconds;
  const auto throttle = std::make_unique<Throttle>();
  const Throttle::Clock::time_point start = Throttle::Clock::now();
  for (int i = 0; i < 10; ++i) EXPECT_EQ(throttle->wrong_guess("192.0.2.1", start), seconds(0));
  EXPECT_EQ(throttle->wrong_guess("192.0.2.1", start), seconds(6));
  EXPECT_EQ(throttle->wrong_guess("192.0.2.2", start), seconds(0));
  EXPECT_EQ(throttle->wrong_guess("192.0.2.1", start + seconds(4)), seconds(2));
  EXPECT_EQ(throttle->wrong_guess("192.0.2.1", start + seconds(6)), seconds(0));
  EXPECT_EQ(throttle->wrong_guess("192.0.2.1", start + seconds(6)), seconds(6));
}

TEST_F(Access, NoTokenOrCodeIsLogged) {
  const std::string code =
      served.post(game + "/invitations", R"({"role":"spectator"})").json.at("invite");
  std::ostringstream log;
  api::http::Server server(served.router(), {.log = api::http::Log(log)});
  const HttpClient client(server.port());
  const std::string body = Json{{"invite", code}, {"name", "Cat"}}.dump();
  const std::string token = Json::parse(client.post("/api/v1/join", body).body).at("token");
  EXPECT_EQ(client.get("/api/v1/me", bearer(token)).status, 200);
  EXPECT_EQ(client.get("/api/v1/me?token=" + token).status, 401);
  server.stop();
  EXPECT_THAT(log.str(), HasSubstr("/api/v1/join"));
  EXPECT_THAT(log.str(), Not(testing::AnyOf(HasSubstr(code), HasSubstr(token))));
}

TEST_F(Access, TheHallsAddressesAreThoseThatTheServerListensOn) {
  EXPECT_THAT(served.get("/addresses").json.at("urls"), IsEmpty());
  EXPECT_EQ(served.get("/addresses", ann.token).status, 403);
  EXPECT_THAT(api::network_urls({"192.0.2.7"}, "localhost:1777"),
              ElementsAre("http://192.0.2.7:1777"));
  EXPECT_THAT(api::network_urls({"2001:db8::7", true}, "[::1]"),
              ElementsAre("https://[2001:db8::7]"));
  EXPECT_THAT(api::network_urls({"0.0.0.0"}, "localhost:1777"),
              testing::Each(Not(testing::AnyOf(HasSubstr("//127."), HasSubstr("//0.0.0.0")))));
}

}  // namespace
}  // namespace adjutant::test_support
