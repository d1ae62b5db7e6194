// A served club with two sides on a table, and people to play them.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "api/access/guests.h"

namespace adjutant::test_support {

using Texts = std::vector<std::string>;

inline const std::string kCamden = R"(
  game system=fife-and-drum title=Camden
  side id=british name=British
  side id=american name=Americans
  unit id=33rd side=british type=regulars figures=16
  unit id=1md side=american type=continentals figures=24
  turn
  )";

// One field of each item of a page.
inline Texts each(const ApiReply& page, const std::string& field) {
  Texts values;
  for (const Json& item : page.json.at("items")) values.push_back(item.at(field));
  return values;
}

class ServedPeople : public testing::Test {
 public:
  ServedClub served;
  std::string game = served.open_game(kCamden);
  std::string main = game + "/branches/main";

  // It must succeed.
  Json must(const std::string& method, const std::string& target, const std::string& body = "",
            const Guest& as = {}) const {
    const ApiReply reply = served.request(method, target, body, as.token);
    EXPECT_LT(reply.status, 300) << method << " " << target << ": " << reply.body;
    return reply.json;
  }
  [[nodiscard]] int status(const std::string& method, const std::string& target,
                           const std::string& body = "", const Guest& as = {}) const {
    return served.request(method, target, body, as.token).status;
  }
  [[nodiscard]] Guest member(const std::string& name) const { return admit_member(served, name); }
  [[nodiscard]] Guest deputy(const std::string& name) const {
    Guest one = member(name);
    must("PATCH", "/people/" + one.id, R"({"deputy": true})");
    return one;
  }
  void pick(const std::string& for_game, const Guest& one, const std::string& side) const {
    must("PUT", for_game + "/members/" + one.id, Json{{"side", side}}.dump());
  }
  // Gives the id of the last action.
  std::string play(const std::string& in_game, const std::string& notation) const {
    must("POST", in_game + "/branches/main/batch", Json{{"notation", notation}}.dump());
    return each(served.get(in_game + "/branches/main/timeline"), "id").back();
  }
  [[nodiscard]] std::string code_for(const std::string& of_game, const std::string& terms) const {
    return must("POST", of_game + "/invitations", terms).at("invite");
  }
  static std::string id_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }
};

}  // namespace adjutant::test_support
