// The addresses that the server offers, and its proof that one is its own.
#include "api/access/addresses.h"

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <thread>

#include "api/http/transport/socket.h"
#include "api/support/served_club.h"

namespace adjutant::test_support {
namespace {

using testing::ElementsAre;

// Listens as Avahi does, for a server that is said to be at 192.0.2.7.
class MockAvahi : public testing::Test {
 protected:
  void SetUp() override {
    sockaddr_un address{.sun_family = AF_UNIX};
    listening_.avahi_socket.copy(address.sun_path, sizeof address.sun_path - 1);
    ASSERT_EQ(bind(daemon_.descriptor(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    ASSERT_EQ(listen(daemon_.descriptor(), 1), 0);
  }

  std::vector<std::string> urls_when_it_says(const std::string& answer) {
    const std::jthread once([&] {
      const api::http::Socket client(accept(daemon_.descriptor(), nullptr, nullptr));
      std::array<char, 100> question{};
      recv(client.descriptor(), question.data(), question.size() - 1, 0);
      EXPECT_STREQ(question.data(), "RESOLVE-ADDRESS 192.0.2.7\n");
      send(client.descriptor(), answer.data(), answer.size(), MSG_NOSIGNAL);
    });
    return urls();
  }

  [[nodiscard]] std::vector<std::string> urls() const {
    return api::network_urls(listening_, "localhost:1777");
  }

  Scratch scratch_;
  api::Listening listening_{.host = "192.0.2.7", .avahi_socket = scratch_ / "avahi"};
  api::http::Socket daemon_{socket(AF_UNIX, SOCK_STREAM, 0)};
};

TEST_F(MockAvahi, TheNameThatItAnnouncesIsOfferedLast) {
  EXPECT_THAT(urls_when_it_says("+ 2 0 Laptop-2.local\n"),
              ElementsAre("http://192.0.2.7:1777", "http://laptop-2.local:1777"));
}

TEST_F(MockAvahi, NoNameIsOfferedIfItFailsIsSilentOrIsNotRunning) {
  const auto address_alone = ElementsAre("http://192.0.2.7:1777");
  EXPECT_THAT(urls_when_it_says("-15 Timeout was reached\n"), address_alone);
  EXPECT_THAT(urls_when_it_says("+ 2 0 a/b.local\n"), address_alone);
  EXPECT_THAT(urls(), address_alone);
  listening_.avahi_socket = scratch_ / "absent";
  EXPECT_THAT(urls(), address_alone);
}

TEST(Addresses, APublicUrlIsTheOneOfferedAndIsInTheOpenApiDocument) {
  const ServedClub served("https://club.test/adjutant/");
  EXPECT_EQ(served.get("/addresses").json.at("urls"), Json::array({"https://club.test/adjutant"}));
  EXPECT_EQ(served.get("/openapi.json").json.at("servers").at(0).at("url"), "/adjutant/api/v1");
}

TEST(Addresses, OnlyTheServersOwnIsProvedAndEachPhoneHasItsOwnProof) {
  ServedClub served("http://club.test");
  const auto prove = [&](const Json& key, const char* url) {
    return served.post("/addresses/proof", Json{{"id", key.at("id")}, {"url", url}}.dump());
  };
  const Json anns = served.get("/addresses/key").json;
  const Json bobs = served.get("/addresses/key").json;
  EXPECT_NE(anns.at("key"), bobs.at("key"));
  EXPECT_EQ(prove(anns, "http://other.test").status, 422);

  const Json proof = prove(anns, "http://club.test").json.at("proof");
  EXPECT_NE(prove(bobs, "http://club.test").json.at("proof"), proof);
  served.restart();
  EXPECT_EQ(prove(anns, "http://club.test").json.at("proof"), proof);
}

TEST(Addresses, BehindAProxyOneGuesserDoesNotUseUpAnothersGuesses) {
  const ServedClub served("http://club.test");
  const auto guess = [&](const char* client) {
    return served.get("/me", {{"Authorization", "Bearer x"}, {"X-Forwarded-For", client}}).status;
  };
  while (guess("192.0.2.8") == 401) {
  }
  EXPECT_EQ(guess("192.0.2.9"), 401);
  EXPECT_EQ(served.get("/me", {{"Authorization", "Bearer x"}}).status, 401);
}

}  // namespace
}  // namespace adjutant::test_support
