#include "api/encoding/encoding.h"

#include <gtest/gtest.h>

#include <string>

namespace adjutant::api {
namespace {

using namespace std::string_literals;

TEST(Encoding, AFileReadsAlikeHoweverItWasSaved) {
  for (const std::string& bytes :
       {"J\xC3\xA4"s, "\xEF\xBB\xBFJ\xC3\xA4"s, "J\xE4"s, "\xFF\xFEJ\0\xE4\0"s,
        "\xFE\xFF\0J\0\xE4"s, "J\0\xE4\0"s, "\0J\0\xE4"s}) {
    EXPECT_EQ(decode_file(bytes), "Jä");
  }
  EXPECT_EQ(decode_file(""), "");
}

TEST(Encoding, WhereUtf8AndWindowsTextAreMixedTheMajorityDecides) {
  EXPECT_EQ(decode_file("\x84Gru\xDF\x93"), "„Gruß“");
  EXPECT_EQ(decode_file("ää\xE4"), "äää");
  EXPECT_EQ(decode_file("\xEF\xBB\xBFä\xE4\xE4"), "äää");
}

TEST(Encoding, WhatIsNoCharacterIsReplacedAndTheRestIsKept) {
  EXPECT_EQ(decode_file("x\x81y"), "x\uFFFDy");
  EXPECT_EQ(decode_file("\xFF\xFEx\0\x3C\xD8y\0z"s), "x\uFFFDy");
}

TEST(Encoding, ALongFileIsDecodedWhole) {
  std::string expected;
  for (int i = 0; i < 5000; ++i) expected += "€";
  EXPECT_EQ(decode_file(std::string(5000, '\x80')), expected);
  EXPECT_EQ(decode_file(expected), expected);
}

}  // namespace
}  // namespace adjutant::api
