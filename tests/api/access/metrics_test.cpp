// The metrics, which are the owner's alone and say nothing of any game.
#include "api/http/transport/metrics.h"

#include <gmock/gmock.h>

#include <ctime>
#include <thread>

#include "api/access/guests.h"
#include "api/support/served_club.h"

namespace adjutant::test_support {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kBattle = "game system=free-play title=Cowpens";

// -1 if there is no such series.
double value_of(const std::string& text, const std::string& series) {
  const std::size_t line = text.find('\n' + series + ' ');
  return line == std::string::npos ? -1 : std::stod(text.substr(line + series.size() + 1));
}

std::string requests(const std::string& labels) {
  return "adjutant_http_requests_total{" + labels + "}";
}

TEST(Metrics, AreForTheOwnerOnlyAtBothAddresses) {
  const ServedClub served;
  const Guest umpire = admit_guest(served, served.open_game(kBattle), "Uma", "umpire");
  const HttpClient client(served.port());
  for (const char* path : {"/metrics", "/api/v1/metrics"}) {
    EXPECT_EQ(client.get(path).status, 401);
    EXPECT_EQ(client.get(path, umpire.token).status, 403);
    const HttpReply reply = client.get(path, bearer(served.owner_token()));
    EXPECT_THAT(reply.header("Content-Type"), HasSubstr("text/plain; version=0.0.4"));
    EXPECT_THAT(reply.body, HasSubstr("\nadjutant_build_info{version=\""));
  }
}

TEST(Metrics, CountByPatternAndStatusAndHoldNothingThatAClientSent) {
  const ServedClub served;
  const std::string game = served.open_game(kBattle);
  for (const std::string& target : {game, game, std::string("/games/marker")}) served.get(target);
  served.get("/marker");
  served.request("DELETE", "/health");

  const std::string text = served.get("/metrics").body;
  const std::string route = R"(method="GET",route="/api/v1/games/{game}")";
  EXPECT_EQ(value_of(text, requests(route + R"(,code="200")")), 2);
  EXPECT_EQ(value_of(text, requests(route + R"(,code="404")")), 1);
  EXPECT_EQ(value_of(text, requests(R"(method="any",route="unmatched",code="404")")), 1);
  EXPECT_EQ(value_of(text, requests(R"(method="any",route="unmatched",code="405")")), 1);
  EXPECT_EQ(value_of(text, "adjutant_http_request_duration_seconds_count{" + route + "}"), 3);
  EXPECT_THAT(text, AllOf(Not(HasSubstr("marker")), Not(HasSubstr(game)), Not(HasSubstr("Cowpens")),
                          Not(HasSubstr(served.owner_token()))));
}

TEST(Metrics, FollowOpenStreamsAndTheProcess) {
  const ServedClub served;
  const auto now = [&](const char* series) {
    return value_of(served.get("/metrics").body, series);
  };
  {
    const HttpStream viewer = served.stream(served.open_game(kBattle) + "/branches/main/stream");
    EXPECT_EQ(now("adjutant_http_streams"), 1);
    EXPECT_GE(now("adjutant_http_connections"), 2);
  }
  const auto give_up = std::chrono::steady_clock::now() + 2min;
  while (now("adjutant_http_streams") != 0 || now("adjutant_http_connections") != 1) {
    ASSERT_LT(std::chrono::steady_clock::now(), give_up);
    std::this_thread::sleep_for(20ms);
  }
  EXPECT_GT(now("process_resident_memory_bytes"), 1 << 20);
  EXPECT_GT(now("process_cpu_seconds_total"), 0);
  EXPECT_NEAR(now("process_start_time_seconds"), static_cast<double>(std::time(nullptr)), 3600);
}

TEST(Metrics, EachBucketHoldsEveryRequestUpToItsBound) {
  api::http::Metrics metrics;
  for (const auto taken : {1000us, 1001us, 60'000'000us})
    metrics.count_request(nullptr, 404, taken);

  const auto duration = [text = metrics.text("1")](const std::string& part, const char* label) {
    return value_of(text, "adjutant_http_request_duration_seconds_" + part +
                              R"({method="any",route="unmatched")" + label + "}");
  };
  EXPECT_EQ(duration("bucket", R"(,le="0.00025")"), 0);
  EXPECT_EQ(duration("bucket", R"(,le="0.001")"), 1);
  EXPECT_EQ(duration("bucket", R"(,le="0.0025")"), 2);
  EXPECT_EQ(duration("bucket", R"(,le="10")"), 2);
  EXPECT_EQ(duration("bucket", R"(,le="+Inf")"), 3);
  EXPECT_DOUBLE_EQ(duration("sum", ""), 60.002001);
}

}  // namespace
}  // namespace adjutant::test_support
