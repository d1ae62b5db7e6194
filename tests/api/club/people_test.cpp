// The club's members and deputies, their places in games, and their pages.
#include "api/club/served_people.h"

namespace adjutant::test_support {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using People = ServedPeople;

std::string joining(const std::string& code, const std::string& name) {
  return Json{{"invite", code}, {"name", name}}.dump();
}

TEST_F(People, AMemberJoinsOnceAndIsThenPickedForEachGame) {
  const Guest ann = member("Ann");
  const Guest cat = member("Cat");
  const std::string next = served.open_game(kCamden);
  const std::string move = R"({"do": "move", "unit": "33rd"})";
  EXPECT_EQ(status("GET", main + "/state", "", ann), 200);
  EXPECT_EQ(status("POST", main + "/actions", move, ann), 403);

  pick(game, ann, "british");
  pick(game, cat, "british");
  pick(next, ann, "american");
  served.restart();
  EXPECT_EQ(must("POST", main + "/actions", move, ann).at("action").at("author"), "Ann");
  EXPECT_EQ(must("POST", main + "/actions", move, cat).at("action").at("author"), "Cat");
  EXPECT_EQ(status("POST", next + "/branches/main/actions", move, ann), 403);
  EXPECT_EQ(must("GET", next + "/me", "", ann).at("side"), "american");
  EXPECT_EQ(must("GET", "/me", "", ann).at("role"), "member");
  EXPECT_EQ(must("GET", game).at("players"),
            Json::array({{{"name", "Ann"}, {"side", "british"}, {"person", ann.id}},
                         {{"name", "Cat"}, {"side", "british"}, {"person", cat.id}}}));
}

TEST_F(People, ADeputyStartsGamesAndKeepsChartsAndAMemberDoesNeither) {
  const Guest dee = deputy("Dee");
  const Guest ann = member("Ann");
  const std::string cells =
      R"({"cells": [{"chart": "melee", "row": "militia", "column": "C", "value": 3}]})";
  for (const auto& [guest, started, charted] : {std::tuple{ann, 403, 403}, {dee, 201, 200}}) {
    EXPECT_EQ(status("POST", "/games", R"({"system": "fife-and-drum"})", guest), started);
    EXPECT_EQ(status("POST", "/systems/fife-and-drum/charts", cells, guest), charted);
  }
  must("PUT", game + "/members/" + ann.id, R"({"side": "british"})", dee);
  EXPECT_EQ(status("PUT", game + "/members/" + ann.id, R"({"role": "umpire"})", ann), 403);
  EXPECT_EQ(status("GET", "/metrics", "", dee), 403);
}

TEST_F(People, OnlyTheOwnerMakesADeputyOrTakesOnesPlace) {
  const Guest dee = deputy("Dee");
  const Guest dan = deputy("Dan");
  const Guest ann = member("Ann");
  const auto link_for = [](const Guest& one) { return Json{{"person", one.id}}.dump(); };
  EXPECT_EQ(status("PATCH", "/people/" + ann.id, R"({"deputy": true})", ann), 403);
  EXPECT_EQ(status("PATCH", "/people/" + ann.id, R"({"deputy": true})", dee), 403);
  EXPECT_EQ(status("POST", "/people", R"({"name": "Eve", "deputy": true})", dee), 403);
  EXPECT_EQ(status("POST", "/people/invitations", link_for(dan), dee), 403);
  EXPECT_EQ(status("DELETE", "/people/" + dan.id, "", dee), 403);
  EXPECT_EQ(status("POST", "/people/invitations", "", ann), 403);

  // A link that was made for an ordinary member does not sign in the deputy that they become.
  const std::string early = must("POST", "/people/invitations", link_for(ann), dee).at("invite");
  must("PATCH", "/people/" + ann.id, R"({"deputy": true})");
  EXPECT_EQ(status("POST", "/people/join", joining(early, "")), 401);
}

TEST_F(People, ADeputyWhoPlaysDoesNotBecomeTheUmpireByLeaving) {
  const Guest dee = deputy("Dee");
  EXPECT_EQ(must("GET", game + "/me", "", dee).at("role"), "umpire");
  pick(game, dee, "british");
  EXPECT_EQ(status("PUT", game + "/members/" + dee.id, R"({"role": "umpire"})", dee), 403);
  must("DELETE", game + "/members/" + dee.id, "", dee);
  EXPECT_EQ(must("GET", game + "/me", "", dee).at("role"), "spectator");
}

TEST_F(People, AMemberDoesNotGetTheSecretsOfAGuestWithTheSameName) {
  const Guest guest = admit_guest(served, game, "Ann", "player", "british");
  play(game, "note text=psst secret=person:Ann");
  const Guest ann = member("Ann");
  EXPECT_THAT(served.get(main + "/events", guest.token).body, HasSubstr("psst"));
  EXPECT_THAT(served.get(main + "/events", ann.token).body, Not(HasSubstr("psst")));
  EXPECT_EQ(status("PUT", game + "/members/" + ann.id, R"({"side": "british"})"), 409);
  const std::string code = code_for(game, R"({"role": "spectator"})");
  EXPECT_EQ(status("POST", "/join/member", Json{{"invite", code}}.dump(), ann), 409);
}

TEST_F(People, AMemberComesByAGamesCodeAndCannotChangeSidesByAnother) {
  const Guest ann = member("Ann");
  for (const char* side : {"british", "american"}) {
    const std::string code = code_for(game, Json{{"role", "player"}, {"side", side}}.dump());
    EXPECT_EQ(must("POST", "/join/member", Json{{"invite", code}}.dump(), ann).at("side"),
              "british");
  }
}

TEST_F(People, APersonalLinkMovesAMemberToANewPhoneOnce) {
  const Guest ann = member("Ann");
  pick(game, ann, "british");
  const std::string code =
      must("POST", "/people/invitations", Json{{"person", ann.id}}.dump(), ann).at("invite");
  EXPECT_EQ(status("POST", "/join", joining(code, "Ann")), 401);
  const Guest phone{ann.id, bearer(must("POST", "/people/join", joining(code, "")).at("token"))};
  EXPECT_EQ(status("GET", "/me", "", ann), 401);
  EXPECT_EQ(must("GET", game + "/me", "", phone).at("side"), "british");
  EXPECT_EQ(status("POST", "/people/join", joining(code, "")), 401);

  must("POST", "/people/" + ann.id + "/sign-out", "", phone);
  EXPECT_EQ(status("GET", "/me", "", phone), 401);
}

TEST_F(People, ARemovedMemberHasNoWayBackButANewLinkAndKeepsTheirGames) {
  const std::string open = must("POST", "/people/invitations").at("invite");
  const Guest dee = deputy("Dee");
  pick(game, dee, "british");
  const std::string side = code_for(game, R"({"role": "player", "side": "british"})");
  const std::string other = served.open_game(kCamden);
  const std::string own =
      must("POST", other + "/invitations", R"({"role": "umpire"})", dee).at("invite");
  EXPECT_EQ(status("POST", "/people/join", joining(open, "dee")), 409);

  must("DELETE", "/people/" + dee.id);
  EXPECT_EQ(status("GET", main + "/state", "", dee), 401);
  EXPECT_EQ(status("POST", "/people/join", joining(open, "Not Dee")), 401);
  for (const std::string& code : {side, own}) {
    EXPECT_EQ(status("POST", "/join", joining(code, "Not Dee")), 401);
  }
  const std::string back =
      must("POST", "/people/invitations", Json{{"person", dee.id}}.dump()).at("invite");
  EXPECT_EQ(must("POST", "/people/join", joining(back, "")).at("deputy"), false);
  EXPECT_EQ(must("GET", "/people/" + dee.id).at("games").size(), 1);
}

TEST_F(People, AJoinWhoseReplyIsLostCanBeRetriedByItsOwnKeyAlone) {
  const std::pair<std::string, std::string> ways[] = {
      {"/join", code_for(game, R"({"role": "player", "side": "british"})")},
      {"/join", code_for(game, R"({"role": "umpire", "name": "Uma"})")},
      {"/people/join", must("POST", "/people/invitations").at("invite")}};
  for (const auto& [route, code] : ways) {
    const std::string body = joining(code, code == ways[1].second ? "Uma" : "Ann");
    const ApiReply first = served.post(route, body, {{"Idempotency-Key", "mine"}});
    ASSERT_EQ(first.status, 201) << first.body;
    EXPECT_EQ(served.post(route, body, {{"Idempotency-Key", "mine"}}).body, first.body);
    EXPECT_GE(served.post(route, body, {{"Idempotency-Key", "another's"}}).status, 400);
  }
  EXPECT_THAT(each(served.get(game + "/members"), "name"), ElementsAre("Ann", "Uma"));
}

TEST_F(People, PlayersRejoinAnImportedGameUnderTheirOwnNames) {
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  const Guest bob = admit_guest(served, game, "Bob", "player", "american");
  must("POST", main + "/actions", R"({"do": "move", "unit": "33rd"})", ann);
  must("POST", main + "/actions", R"({"do": "note", "text": "Mine", "secret": "person:Bob"})", bob);
  const ServedClub away;
  ASSERT_EQ(away.post("/games", served.get(main + "/export?format=archive").body).status, 201);
  const auto join = [&](const char* side, const char* name) {
    const Json terms{{"role", "player"}, {"side", side}};
    return away
        .post("/join",
              joining(away.post(game + "/invitations", terms.dump()).json.at("invite"), name))
        .status;
  };
  EXPECT_EQ(join("american", "Ann"), 409);
  EXPECT_EQ(join("british", "Ann"), 201);
  EXPECT_EQ(join("american", "Bob"), 409);
  const Guest again = admit_guest(away, game, "Bob", "player", "american");
  EXPECT_THAT(away.get(main + "/events", again.token).body, HasSubstr("Mine"));
}

// 16 figures fire 4 dice. Needing 4 or less on a d10, they can expect 1.6 hits.
const std::string kVolley =
    "fire unit=33rd target=1md class=C rule.dice=4 rule.need=4 hit=1,1,2,3\n";

TEST_F(People, AMembersPageHasTheirGamesResultsLuckAndDice) {
  const Guest ann = member("Ann");
  const Guest bob = member("Bob");
  const auto played = [&](const std::string& ending) {
    std::string path = served.open_game(kCamden);
    pick(path, ann, "british");
    pick(path, bob, "american");
    play(path, ending);
    return path;
  };
  played(kVolley + "end winner=british");
  played("end");
  must("PATCH", played(kVolley + "end winner=american"), R"({"test": true})");
  must("DELETE", played(kVolley + "end winner=american"));
  played("turn");

  const Json page = must("GET", "/people/" + ann.id, "", bob);
  Json results = Json::array();
  for (const Json& one : page.at("games")) results.push_back(one.at("result"));
  EXPECT_EQ(results, Json::array({nullptr, "lost", "drawn", "won"}));
  EXPECT_EQ(Json::array({page.at("won"), page.at("drawn"), page.at("lost")}),
            Json::array({1, 1, 0}));
  const double luck = page.at("luck").at("luck");
  EXPECT_GT(luck, 0);
  const Json other = must("GET", "/people/" + bob.id);
  EXPECT_EQ(other.at("luck").at("luck"), -luck);
  EXPECT_EQ(other.at("lost"), 1);
  ASSERT_EQ(page.at("dice").at("tests").size(), 1);
  EXPECT_EQ(page.at("dice").at("tests").at(0).at("faces"),
            Json::array({2, 1, 1, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_THAT(other.at("dice").at("tests"), IsEmpty());
}

TEST_F(People, DiceAreThoseOfTheTeamMateWhoEnteredThemOrElseTheTeams) {
  admit_guest(served, game, "Cat", "player", "british");
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  play(game, kVolley + "chart name=morale row=regulars column=A value=8");
  must("POST", main + "/actions", R"({"do": "morale", "unit": "33rd", "test": [1, 2]})", ann);
  Texts names;
  const Json report = must("GET", "/fairness");
  for (const Json& test : report.at("tests")) names.push_back(test.at("name"));
  EXPECT_THAT(names, ElementsAre("Ann", "Ann and Cat"));
}

TEST_F(People, AGamesTrailHasItsJoinsAndRemovalsInOrderOnPagesOfAnySize) {
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  pick(game, member("Bob"), "american");
  play(game, "turn");
  must("DELETE", game + "/members/" + ann.id);
  const Texts whole = each(served.get(main + "/audit"), "text");
  ASSERT_EQ(whole.size(), 10);
  EXPECT_THAT(
      Texts(whole.begin() + 6, whole.end()),
      ElementsAre(R"(Ann joined as a player for British in "Camden")",
                  R"(owner picked Bob as a player for Americans in "Camden")", HasSubstr("Turn 2"),
                  R"(owner removed Ann, who was a player for British in "Camden")"));
  for (const int size : {1, 2, 3, 7}) {
    Texts paged;
    for (Json next = ""; !next.is_null();) {
      const ApiReply page = served.get(main + "/audit?limit=" + std::to_string(size) +
                                       "&after=" + next.get<std::string>());
      for (const std::string& text : each(page, "text")) paged.push_back(text);
      EXPECT_LE(page.json.at("items").size(), size);
      next = page.json.at("next");
    }
    EXPECT_EQ(paged, whole) << size;
  }
  EXPECT_THAT(each(served.get(main + "/audit?kind=removed"), "text"), ElementsAre(whole.back()));
}

TEST_F(People, AnOverruleMadeAfterwardsShowsAsOneWithTheValueThatItReplaced) {
  const std::string volley =
      play(game, "fire unit=33rd target=1md class=C rule.need=4 hit=9,9,9,9");
  must("POST", main + "/actions/" + volley + "/amend",
       R"({"set": {"rule.dice": 3}, "why": "Wood"})");
  const Json entry = must("GET", main + "/audit").at("items").back();
  EXPECT_EQ(entry.at("kind"), "overruled");
  EXPECT_EQ(entry.at("changes"),
            Json::array({{{"field", "rule.dice"}, {"was", "4"}, {"now", "3"}}}));
  EXPECT_THAT(each(served.get(main + "/audit?kind=corrected"), "why"), Contains("Wood"));
}

}  // namespace
}  // namespace adjutant::test_support
