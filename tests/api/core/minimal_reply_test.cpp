// Writes with Prefer: return=minimal.
#include "api/core/served_game.h"

namespace adjutant::test_support {
namespace {

class MinimalReply : public ServedGame {
 public:
  // Four dice, of which three hit.
  static constexpr const char* kVolley =
      R"({"do": "fire", "unit": "33rd", "target": "1md", "hit": [1, 2, 3, 9]})";
  static constexpr const char* kNote = R"({"do": "note", "text": "Smoke"})";

  [[nodiscard]] ApiReply briefly(const std::string& target, const std::string& body = "",
                                 HttpHeaders headers = {}) const {
    headers.emplace("Prefer", "return=minimal");
    return served.post(target, body, headers);
  }
  [[nodiscard]] Json located_by(const ApiReply& reply) const {
    return get(reply.header("Location").substr(std::string("/api/v1").size()));
  }
  [[nodiscard]] int head() const { return get(main + "/state").at("head"); }
};

TEST_F(MinimalReply, SaysWhereTheActionIsAndTheActionOutlastsARestart) {
  const int before = head();
  const ApiReply reply = briefly(main + "/actions", kVolley, ann.token);
  EXPECT_EQ(reply.status, 201);
  // Declared, rolled and resolved.
  EXPECT_EQ(reply.json, (Json{{"id", "a9"}, {"branch", "main"}, {"head", before + 3}}));
  EXPECT_EQ(reply.header("Preference-Applied"), "return=minimal");
  EXPECT_EQ(reply.header("ETag"), '"' + std::to_string(before + 3) + '"');
  EXPECT_EQ(reply.header("Location"), "/api/v1" + main + "/actions/a9");
  served.restart();
  EXPECT_EQ(located_by(reply).at("author"), "Ann");
  EXPECT_EQ(marylanders(main), 48 - 2 - 2 - 3);
}

TEST_F(MinimalReply, SaysThatAnActionWaitsUntilItIsAnswered) {
  const ApiReply asked =
      briefly(main + "/actions", R"({"do":"fire","unit":"33rd","target":"1md"})");
  EXPECT_EQ(asked.json.at("waiting"), true);
  EXPECT_EQ(located_by(asked).at("prompt").at("field"), "hit");
  const ApiReply answered = briefly(main + "/actions/a9/answers", R"({"hit": [1, 9, 9, 9]})");
  EXPECT_EQ(answered.status, 200);
  EXPECT_FALSE(answered.json.contains("waiting"));
}

TEST_F(MinimalReply, SaysThatALateEntryWasMerged) {
  const ApiReply reply = briefly(main + "/actions?played_turn=1", R"({"do": "turn"})");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.json.at("merged"), true);
  EXPECT_EQ(reply.json.at("id"), "a7");
}

TEST_F(MinimalReply, IsGivenForCorrectionsAndBatches) {
  for (const auto& [route, body] : std::vector<std::pair<std::string, std::string>>{
           {"/actions/first/amend", R"({"set": {"hit": [1, 1, 1, 9]}})"},
           {"/actions/first/retract", ""},
           {"/actions/first/restore", ""},
           {"/actions/first/dispute", R"({"claim": "Out of range"})"}}) {
    const ApiReply reply = briefly(main + route, body);
    EXPECT_EQ(reply.json, (Json{{"id", "a6"}, {"branch", "main"}, {"head", head()}})) << route;
  }
  const ApiReply batch = briefly(main + "/batch", R"({"notation": "turn\nturn"})");
  EXPECT_EQ(batch.status, 201);
  EXPECT_EQ(batch.json, (Json{{"id", "a10"}, {"branch", "main"}, {"head", head()}}));
}

TEST_F(MinimalReply, LocatesANewGameAndABranchInAnyScript) {
  const ApiReply opened = briefly("/games", R"({"system": "fife-and-drum", "title": "Cowpens"})");
  EXPECT_EQ(opened.status, 201);
  EXPECT_EQ(opened.json.size(), 2);
  EXPECT_EQ(located_by(opened).at("title"), "Cowpens");

  const ApiReply forked = briefly(game + "/branches", R"({"name": "été"})");
  EXPECT_EQ(forked.status, 201);
  EXPECT_EQ(forked.json, (Json{{"name", "été"}, {"head", head() + 1}}));
  EXPECT_EQ(forked.header("Location"), "/api/v1" + game + "/branches/%C3%A9t%C3%A9");
  EXPECT_EQ(located_by(forked).at("parent"), "main");
}

TEST_F(MinimalReply, ARetryMayAskForTheFullReplyWhoseReceiptIsTheCheckpoint) {
  const HttpHeaders key{{"Idempotency-Key", "k"}};
  const ApiReply first = briefly(main + "/actions", kVolley, key);
  post(main + "/actions", kNote);
  EXPECT_EQ(briefly(main + "/actions", kVolley, key).body, first.body);
  EXPECT_EQ(post(main + "/actions", kVolley, key).at("receipt"),
            get(main + "/checkpoint?size=" + first.json.at("head").dump()).at("note"));
  EXPECT_EQ(marylanders(main), 48 - 2 - 2 - 3);
}

TEST_F(MinimalReply, IsNotGivenForAPreviewAStateOrARefusal) {
  for (const char* query : {"?preview=true", "?state=true"}) {
    const ApiReply reply = briefly(main + "/actions" + query, kNote);
    EXPECT_TRUE(reply.json.contains("state")) << query;
    EXPECT_EQ(reply.header("Preference-Applied"), "") << query;
  }
  const ApiReply refused = briefly(main + "/actions", R"({"do": "morale", "unit": "1dm"})");
  EXPECT_EQ(refused.json.at("field"), "unit");
  EXPECT_EQ(refused.header("Preference-Applied"), "");
}

TEST_F(MinimalReply, TheHeaderIsReadAsAListOfPreferences) {
  const auto applied = [&](const char* prefer) {
    const ApiReply reply = served.post(main + "/actions", kNote, {{"Prefer", prefer}});
    EXPECT_EQ(reply.status, 201) << prefer;
    EXPECT_EQ(reply.json.contains("action"), reply.header("Preference-Applied").empty()) << prefer;
    return !reply.json.contains("action");
  };
  for (const char* prefer :
       {"RETURN=Minimal", R"(return="minimal")", "return = minimal; x=1", "wait=5, return=minimal",
        ",respond-async,,return=minimal,return=representation", R"(x="\",", return=minimal)"}) {
    EXPECT_TRUE(applied(prefer)) << prefer;
  }
  for (const char* prefer : {"return=representation, return=minimal", "return", "return=minimally",
                             "x; return=minimal", R"(x="a, return=minimal, b")", R"(x="\)"}) {
    EXPECT_FALSE(applied(prefer)) << prefer;
  }
}

}  // namespace
}  // namespace adjutant::test_support
