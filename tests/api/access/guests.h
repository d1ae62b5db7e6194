// People who join a served game, for tests of access.
#pragma once

#include <string>

#include "api/support/served_club.h"

namespace adjutant::test_support {

struct Guest {
  std::string id;
  HttpHeaders token;
};

inline HttpHeaders bearer(const std::string& token) {
  return {{"Authorization", "Bearer " + token}};
}

// By an invitation in their own name. `game` is the game's path.
inline Guest admit_guest(const ServedClub& served, const std::string& game, const std::string& name,
                         const std::string& role, const std::string& side = "") {
  const Json seat{{"role", role}, {"side", side}, {"name", name}};
  const Json code{{"invite", served.post(game + "/invitations", seat.dump()).json.at("invite")}};
  const Json member = served.post("/join", code.dump(), {{"Authorization", ""}}).json;
  return {member.at("id"), bearer(member.at("token"))};
}

// By an open link to the club.
inline Guest admit_member(const ServedClub& served, const std::string& name) {
  const Json code = served.post("/people/invitations").json.at("invite");
  const Json person =
      served.post("/people/join", Json{{"invite", code}, {"name", name}}.dump()).json;
  return {person.at("id"), bearer(person.at("token"))};
}

}  // namespace adjutant::test_support
