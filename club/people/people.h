// The club's members. One joins once, by a link, and keeps one token for every game.
//
// Deputies add, rename, invite and remove ordinary members. Only the owner makes a deputy, or does
// any of that to one. Each change is an event of the club's log. Any thread may call these.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/people/credentials.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxPeople = 1'000;  // counting those who were removed

struct Person {
  std::string id;
  std::string name;
  bool deputy = false;
  bool removed = false;  // their games and results stay
  journal::Time created;
  std::string secret_hash;  // none if they have no phone signed in

  [[nodiscard]] Membership membership() const {
    return {.role = deputy ? Role::deputy : Role::member, .name = name, .person = id};
  }
};

struct PersonUpdate {
  std::optional<std::string> name;
  std::optional<bool> deputy;
};

struct JoinedPerson {
  Person person;
  std::string token;
};

// By name, those who were removed included.
std::vector<Person> people(const Club& club);
// Throws not_found.
Person person_named(const Club& club, const std::string& id);
// Nothing if the token is unknown or no longer good.
std::optional<Person> person_with(const Club& club, std::string_view token);

// They have no token until they join by an invitation of their own.
Person add_person(Club& club, const Membership& caller, const std::string& name, bool deputy);
// Anyone may change their own name. Games that they are already in keep the old one.
Person update_person(Club& club, const Membership& caller, const std::string& id,
                     const PersonUpdate& update);
// Ends their token, and every invitation by which they could come back.
void remove_person(Club& club, const Membership& caller, const std::string& id);
// Ends their token, and they stay a member.
void sign_out_person(Club& club, const Membership& caller, const std::string& id);

// With no person it admits any number of new members. With one it works once: it moves them to a
// new phone, or brings them back if they were removed.
Issued invite_to_club(Club& club, const Membership& caller, const std::string& person);
// The open ones, oldest first.
std::vector<Credential> club_invitations(const Club& club);
void revoke_club_invitation(Club& club, const Membership& caller, const std::string& id);
// Nothing if the code opens no invitation to the club.
std::optional<JoinedPerson> join_club(Club& club, std::string_view code, const std::string& name,
                                      const std::string& retry_key = {});

}  // namespace adjutant::club
