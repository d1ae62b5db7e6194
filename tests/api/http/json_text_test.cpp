#include "api/http/json_text.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "api/http/json.h"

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

TEST(JsonText, AFractionKeepsItsPointAndWhatIsNotANumberIsNull) {
  const JsonText numbers = std::vector<double>{0.25, 1, std::numeric_limits<double>::quiet_NaN()};
  EXPECT_EQ(numbers.text(), "[0.25,1.0,null]");
}

TEST(JsonText, ItIsIndentedInTheOrderWritten) {
  EXPECT_EQ(JsonText::object({{"z", 1}, {"a", JsonText::array()}}).indented(),
            "{\n  \"z\": 1,\n  \"a\": []\n}");
}

}  // namespace
}  // namespace adjutant::api::http
