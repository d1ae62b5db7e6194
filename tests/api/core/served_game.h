// A small served game with two players, for tests of corrections and adoption.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "api/access/guests.h"

namespace adjutant::test_support {

// The 33rd roll one die for every four figures, and each of 5 or less costs 1st Maryland a figure.
inline constexpr const char* kTwoVolleys = R"(
  game system=fife-and-drum title=Camden
  side id=british
  side id=american
  unit id=33rd side=british name="33rd Foot" type=regulars figures=16
  unit id=1md side=american name="1st Maryland" type=continentals figures=48
  turn
  fire unit=33rd target=1md hit=1,9,9,2 as=first
  turn
  fire unit=33rd target=1md hit=9,9,3,4 as=second
  )";

class ServedGame : public testing::Test {
 public:
  using Strings = std::vector<std::string>;

  ServedClub served;
  std::string game = served.open_game(kTwoVolleys);  // its actions are a1 to a8
  std::string main = game + "/branches/main";
  Guest ann = admit_guest(served, game, "Ann", "player", "british");
  Guest bob = admit_guest(served, game, "Bob", "player", "american");

  // These three fail the test unless the request succeeds.
  [[nodiscard]] Json get(const std::string& target, const HttpHeaders& headers = {}) const {
    return send("GET", target, "", headers);
  }
  Json post(const std::string& target, const std::string& body = "",
            const HttpHeaders& headers = {}) const {
    return send("POST", target, body, headers);
  }
  Json send(const std::string& method, const std::string& target, const std::string& body,
            const HttpHeaders& headers = {}) const {
    const ApiReply reply = served.request(method, target, body, headers);
    EXPECT_LT(reply.status, 300) << method << ' ' << target << ": " << reply.body;
    return reply.json;
  }

  [[nodiscard]] int status_of(const std::string& target, const std::string& body = "",
                              const HttpHeaders& headers = {}) const {
    return served.post(target, body, headers).status;
  }

  // One text member of each item.
  static Strings each(const Json& items, const char* member = "id") {
    Strings all;
    for (const Json& item : items) all.push_back(item.at(member));
    return all;
  }

  [[nodiscard]] Strings ids(const std::string& target) const {
    return each(get(target).at("items"));
  }

  [[nodiscard]] int marylanders(const std::string& branch, const std::string& query = "") const {
    return get(branch + "/state" + query).at("units").at(1).at("figures");
  }
};

}  // namespace adjutant::test_support
