#include "api/http/transport/proxy.h"

#include <gmock/gmock.h>

#include "api/http/transport/server.h"
#include "support/http_client.h"

namespace adjutant::api::http {
namespace {

class BehindAProxy : public testing::Test {
 protected:
  BehindAProxy() {
    routes_.get("/", [](const Request& request) { return Response::text(request.client_address); });
    routes_.post("/games", [](const Request&) {
      return Response::empty(kCreated).with_header("Location", "/games/7");
    });
  }

  [[nodiscard]] Server serve(const char* url = "https://club.test/adjutant") const {
    return Server(routes_, {.public_url = read_public_url(url)});
  }

  Router routes_;
};

TEST(PublicUrl, IsReadAsABrowserWouldWriteIt) {
  EXPECT_EQ(read_public_url("HTTPS://Club.Test:443/Wargames/adjutant/").text(),
            "https://club.test/Wargames/adjutant");
  EXPECT_EQ(read_public_url("http://[2001:db8::7]:443/").origin, "http://[2001:db8::7]:443");
  for (const char* bad :
       {"club.test", "ftp://club.test", "http://", "http://ann@club.test",
        "http://club.test:", "http://club.test:65536", "http://club.test?a", "http://club.test/a#b",
        "http://club.test/a/../b", "http://club.test//a"}) {
    EXPECT_THROW(static_cast<void>(read_public_url(bad)), std::invalid_argument) << bad;
  }
}

TEST_F(BehindAProxy, ItsPathMayBePassedOnOrNotAndIsInEveryLocation) {
  const Server server = serve();
  const test_support::HttpClient proxy(server.port());
  EXPECT_EQ(proxy.post("/games", "").header("Location"), "/adjutant/games/7");
  EXPECT_EQ(proxy.post("/adjutant/games", "").header("Location"), "/adjutant/games/7");
  EXPECT_EQ(proxy.post("/adjutantgames", "").status, 404);
  EXPECT_EQ(proxy.get("/adjutant").header("Location"), "/adjutant/");
}

TEST_F(BehindAProxy, APathThatIsTheServersOwnIsRefused) {
  EXPECT_THROW(static_cast<void>(serve("https://club.test/games")), StartError);
}

TEST_F(BehindAProxy, ItsOwnPagesMayWriteWhateverHostIsPassedOnAndNoOthersMay) {
  const Server server = serve("http://club.test:8080");
  const auto write = [&](const char* origin, const char* host) {
    return test_support::HttpClient(server.port())
        .post("/games", "", {{"Origin", origin}, {"Host", host}})
        .status;
  };
  for (const char* host : {"127.0.0.1:1777", "club.test", "club.test:8080"}) {
    EXPECT_EQ(write("http://club.test:8080", host), 201) << host;
    for (const char* other : {"http://other.test:8080", "http://club.test", "null"}) {
      EXPECT_EQ(write(other, host), 403) << other << ' ' << host;
    }
  }
  EXPECT_EQ(write("http://rebound.test:8080", "rebound.test:8080"), 403);
  EXPECT_EQ(write("http://127.0.0.1:1777", "127.0.0.1:1777"), 201);
  EXPECT_EQ(write("http://localhost:1777", "localhost:1777"), 201);
}

TEST_F(BehindAProxy, OnlyAProxyOnThisMachineIsBelievedAboutItsClient) {
  const auto client = [](const Server& server, const char* forwarded) {
    return test_support::HttpClient(server.port()).get("/", {{"X-Forwarded-For", forwarded}}).body;
  };
  EXPECT_EQ(client(serve(), "127.0.0.1, 192.0.2.9"), "192.0.2.9");
  EXPECT_EQ(client(serve(), "the owner"), "127.0.0.1");
  EXPECT_EQ(client(Server(routes_), "192.0.2.9"), "127.0.0.1");

  Request direct{.headers = {{"X-Forwarded-For", "127.0.0.1"}}, .client_address = "192.0.2.9"};
  see_through_proxy(read_public_url("https://club.test"), direct);
  EXPECT_EQ(direct.client_address, "192.0.2.9");
}

}  // namespace
}  // namespace adjutant::api::http
