#include "api/http/json.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "api/http/problem.h"

namespace adjutant::api::http {
namespace {

using namespace std::string_literals;

std::string refusal(std::string_view text) {
  try {
    return "accepted " + parse_json(text).dump();
  } catch (const Problem& problem) {
    EXPECT_EQ(problem.status(), 400);
    return problem.detail();
  }
}

std::string nested(std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); }

TEST(Json, EveryKindOfValueSurvivesInTheOrderWritten) {
  const std::string text = R"({"z":[1,-2,0.5,true,null,{}],"a":{"é":"x","b":[]}})";
  EXPECT_EQ(parse_json(text).dump(), text);
}

TEST(Json, TextSavedOnWindowsReadsLikeCleanText) {
  EXPECT_EQ(parse_json("\xEF\xBB\xBF{\r\n\"a\": 1}\r\n").dump(), R"({"a":1})");
  EXPECT_EQ(parse_json("\xFF\xFE\"\0\xE9\0\x3C\xD8\xB2\xDF\"\0"s), "é🎲");
  EXPECT_EQ(parse_json("\xFE\xFF\0\"\0\xE9\xD8\x3C\xDF\xB2\0\""s), "é🎲");
}

TEST(Json, BrokenUtf16IsRefused) {
  EXPECT_EQ(refusal("\xFF\xFE\"\0\""s), "The UTF-16 text ends inside a character.");
  EXPECT_TRUE(refusal("\xFF\xFE\"\0\x3C\xD8\"\0"s).ends_with("ill-formed UTF-8 byte."));
}

TEST(Json, NestingStopsAtThirtyTwo) {
  EXPECT_EQ(parse_json(nested(32)).dump(), nested(32));
  EXPECT_TRUE(refusal(nested(33)).ends_with("/0/0 is nested more than 32 deep."));
  EXPECT_EQ(refusal(nested(1'000'000)), refusal(nested(33)));
}

TEST(Json, ARepeatedKeyIsRefusedByItsPlace) {
  EXPECT_EQ(refusal(R"({"units":[{"id":1},{"id":2,"id":3}]})"),
            "The value at /units/1/id is given twice.");
}

TEST(Json, BadSyntaxIsRefusedByLineAndColumn) {
  EXPECT_EQ(refusal("{\n \"é\": ]}"),
            "Line 2, column 7: unexpected ']'; expected '[', '{', or a literal.");
  EXPECT_EQ(refusal("[\"a\xFF\"]"), "Line 1, column 4: invalid string: ill-formed UTF-8 byte.");
  EXPECT_EQ(refusal("[1e999]"), "Line 1, column 6: number overflow.");
  EXPECT_EQ(refusal(""), "The body is empty, and JSON was expected.");
}

TEST(Json, NothingMayFollowTheValue) {
  EXPECT_TRUE(refusal("{} {}").starts_with("Line 1, column 4: "));
  EXPECT_TRUE(refusal("{}\0{}"s).starts_with("Line 1, column 3: "));
}

TEST(Json, ARefusalDoesNotRepeatALongInput) {
  const std::string key = '"' + std::string(50'000, 'k') + '"';
  EXPECT_LT(refusal(key.substr(0, 40'000)).size(), 200U);
  EXPECT_LT(refusal('{' + key + ":1," + key + ":2}").size(), 200U);
}

TEST(Json, InvalidUtf8IsWrittenAsTheReplacementCharacter) {
  EXPECT_EQ(JsonText::object({{"name", "caf\xE9"}}).text(), "{\"name\":\"caf\uFFFD\"}");
}

TEST(Problem, IsAnRfc9457DocumentWithItsOwnMembers) {
  const Response response = Problem(422, "Unknown unit", "No unit is \"33d\".")
                                .with("field", "unit")
                                .with("line", 7)
                                .with("nearest", std::vector<std::string>{"33rd"})
                                .response();
  EXPECT_EQ(response.status, 422);
  EXPECT_EQ(response.content_type, "application/problem+json");
  EXPECT_EQ(response.body,
            R"({"type":"urn:adjutant:problem:unknown-unit","title":"Unknown unit","status":422,)"
            R"("detail":"No unit is \"33d\".","field":"unit","line":7,"nearest":["33rd"]})"
            "\n");
}

}  // namespace
}  // namespace adjutant::api::http
