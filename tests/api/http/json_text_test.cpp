#include "api/http/json_text.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

namespace adjutant::api::http {
namespace {

TEST(JsonText, EveryByteIsWrittenAsTheLibraryWritesIt) {
  for (int byte = 0; byte <= std::numeric_limits<unsigned char>::max(); ++byte) {
    const std::string text = std::string("a") + static_cast<char>(byte) + "z";
    const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    EXPECT_EQ(JsonText(text).text(), quoted);
    EXPECT_EQ(JsonText::object({{text, 1}}).text(), "{" + quoted + ":1}");
  }
}

TEST(JsonText, MembersAndItemsKeepTheirOrder) {
  JsonText list = JsonText::array();
  list.push_back(JsonText::object());
  list.push_back(std::vector<std::string>{"é", ""});
  JsonText object = JsonText::object();
  object.merge(JsonText::object());
  object.merge(JsonText::object({{"z", true}, {"none", std::optional<int>()}}));
  object.add({});
  object.add({{"seed", std::numeric_limits<std::uint64_t>::max()},
              {"value", std::variant<int, std::string>(-3)}});
  object.merge(JsonText::object({{"list", list}}));
  EXPECT_EQ(
      object.text(),
      R"({"z":true,"none":null,"seed":18446744073709551615,"value":-3,"list":[{},["é",""]]})");
}

TEST(JsonText, ItNestsInATreeAndATreeInIt) {
  const std::string tree = R"({"p":0.25,"a\"b":[],"c":{},"d":[null,false,"\n"]})";
  const Json outer = {{"inner", JsonText::object({{"tree", Json::parse(tree)}})}};
  EXPECT_EQ(dump_json(outer), R"({"inner":{"tree":)" + tree + "}}");
}

}  // namespace
}  // namespace adjutant::api::http
