#include "api/http/header_values.h"

#include <gmock/gmock.h>

namespace adjutant::api::http {
namespace {

TEST(HeaderValues, AListSplitsAtCommasOutsideQuotes) {
  EXPECT_THAT(list_items(R"( "1" ,, W/"a,b",	2,)"),
              testing::ElementsAre(R"("1")", R"(W/"a,b")", "2"));
  EXPECT_THAT(list_items(""), testing::IsEmpty());
}

TEST(HeaderValues, GzipIsAcceptedAtAnyWeightButZero) {
  for (const char* yes :
       {"gzip", "gzip;q=1.0", "br;q=1, GZIP ; Q=0.001", "x-gzip", "*", "*;q=0,gzip"}) {
    EXPECT_TRUE(accepts_gzip(yes)) << yes;
  }
  for (const char* no : {"", "br", "gzip;q=0", "gzip; q=0.000, *", "*;q=0", "notgzip, br"}) {
    EXPECT_FALSE(accepts_gzip(no)) << no;
  }
}

TEST(HeaderValues, OnlyAWholeQuotedStringLosesItsQuotes) {
  EXPECT_EQ(unquoted(R"("a\"b\\c")"), R"(a"b\c)");
  for (const char* kept : {"", "abc", R"(")", R"("")", R"("abc)", R"("abc\")", R"("a"b")"}) {
    EXPECT_EQ(unquoted(kept), kept);
  }
}

TEST(HeaderValues, AFilesNameIsGivenInFullAndInAscii) {
  EXPECT_EQ(attachment("g-main.csv"), R"(attachment; filename="g-main.csv")");
  EXPECT_EQ(
      attachment("€ \"a\"\r\n.csv"),
      R"(attachment; filename="___a___.csv"; filename*=UTF-8''%E2%82%AC%20%22a%22%0D%0A.csv)");
}

}  // namespace
}  // namespace adjutant::api::http
