#include "club/people/people.h"

#include <fmt/core.h>

#include <algorithm>

#include "club/codec/packed.h"
#include "club/games/permissions.h"
#include "club/log/club_log.h"
#include "club/people/names.h"
#include "journal/crypto.h"
#include "journal/journal.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/members.capnp.h"

namespace adjutant::club {
namespace {

std::string person_key(const std::string& id) { return "person/" + id; }
std::string token_key(std::string_view hash) { return "person-secret/" + journal::to_hex(hash); }

journal::ShelfItem person_item(const Person& person) {
  return {person_key(person.id), pack<schemas::Person>([&](schemas::Person::Builder out) {
            out.setId(person.id);
            out.setName(person.name);
            out.setDeputy(person.deputy);
            out.setRemoved(person.removed);
            out.setCreated(person.created.time_since_epoch().count());
            out.setSecretHash(data_of(person.secret_hash));
          })};
}

Person read_person(std::string_view bytes) {
  return unpack<schemas::Person>(bytes, "a member of the club", [](schemas::Person::Reader in) {
    return Person{text_of(in.getId()),
                  text_of(in.getName()),
                  in.getDeputy(),
                  in.getRemoved(),
                  journal::Time(std::chrono::milliseconds(in.getCreated())),
                  bytes_of(in.getSecretHash())};
  });
}

// An empty hash leaves them with no token.
void replace_token(ShelfItems& items, Person& person, const std::string& hash) {
  if (!person.secret_hash.empty()) items.push_back({token_key(person.secret_hash), std::nullopt});
  person.secret_hash = hash;
  if (!hash.empty()) items.push_back({token_key(hash), person.id});
  items.push_back(person_item(person));
}

template <class Wanted>
void discard_invitations(const Club& club, ShelfItems& items, Wanted wanted) {
  for (const Credential& invitation : all_invitations(club)) {
    if (wanted(invitation)) discard(items, invitation);
  }
}

void require_say_over(const Membership& caller, const Person& person) {
  if (caller.person == person.id) return;
  require_deputy(caller);
  if (person.deputy) require_owner(caller);
}

std::string free_name(const std::vector<Person>& all, const std::string& typed,
                      const std::string& own_id = {}) {
  std::string name = checked_name(typed);
  const auto has_it = [&](const Person& other) {
    return other.id != own_id && same_name(other.name, name);
  };
  if (!same_name(name, kOwnerName) && std::none_of(all.begin(), all.end(), has_it)) {
    return name;
  }
  throw replay::Error(replay::Error::Kind::conflict,
                      fmt::format("the name {} is taken in this club; if it is yours, ask a deputy "
                                  "for a link of your own",
                                  rules::in_quotes(name)));
}

Person new_person(const Club& club, const std::string& name) {
  const std::vector<Person> all = people(club);
  if (all.size() >= kMaxPeople) {
    throw replay::Error(replay::Error::Kind::over_limit,
                        fmt::format("over the limit of {} members a club", kMaxPeople));
  }
  return {.id = new_id(), .name = free_name(all, name), .created = journal::now()};
}

std::string invitation_in_words(const Credential& invitation) {
  const std::string& name = invitation.membership.name;
  return name.empty() ? "a link to join the club" : "a link to sign in as " + name;
}

}  // namespace

std::vector<Person> people(const Club& club) {
  std::vector<Person> all;
  for (const Kept& item : kept_under(club, person_key(""))) all.push_back(read_person(item.value));
  std::sort(all.begin(), all.end(), [](const Person& a, const Person& b) {
    return rules::caseless(a.name) < rules::caseless(b.name);
  });
  return all;
}

Person person_named(const Club& club, const std::string& id) {
  if (const auto bytes = kept(club, person_key(id))) return read_person(*bytes);
  throw replay::Error(replay::Error::Kind::not_found,
                      fmt::format("the club has no member {}", rules::in_quotes(id)));
}

std::optional<Person> person_with(const Club& club, std::string_view token) {
  const std::string hash = hash_of_secret(token);
  const auto id = kept(club, token_key(hash));
  const auto bytes = id ? kept(club, person_key(*id)) : std::nullopt;
  if (!bytes) return std::nullopt;
  Person person = read_person(*bytes);
  return person.secret_hash == hash ? std::optional(std::move(person)) : std::nullopt;
}

Person add_person(Club& club, const Membership& caller, const std::string& name, bool deputy) {
  require_deputy(caller);
  if (deputy) require_owner(caller);
  const std::lock_guard lock(club.changing());
  Person person = new_person(club, name);
  person.deputy = deputy;
  record(club, caller.name,
         {.kind = "people",
          .text = fmt::format("added {} to the club{}", person.name, deputy ? ", as a deputy" : ""),
          .items = {person_item(person)}});
  return person;
}

Person update_person(Club& club, const Membership& caller, const std::string& id,
                     const PersonUpdate& update) {
  const std::lock_guard lock(club.changing());
  Person was = person_named(club, id);
  require_say_over(caller, was);
  Person now = was;
  std::vector<std::string> parts;
  if (update.name) now.name = free_name(people(club), *update.name, id);
  if (now.name != was.name) parts.push_back(fmt::format("renamed {} to {}", was.name, now.name));
  now.deputy = update.deputy.value_or(was.deputy);
  if (now.deputy != was.deputy) {
    require_owner(caller);
    if (was.removed) throw rules::Error("deputy", was.name + " has been removed from the club");
    parts.push_back(
        fmt::format("made {} {}", now.name, now.deputy ? "a deputy" : "an ordinary member"));
  }
  if (parts.empty()) return was;

  ShelfItems items{person_item(now)};
  // An invitation knows its maker by name, and may carry powers that they, or it, did not have.
  discard_invitations(club, items, [&](const Credential& invitation) {
    return invitation.membership.person == id ||
           (invitation.invited_by == was.name && (now.name != was.name || !now.deputy));
  });
  record(club, caller.name, {.kind = "people", .text = rules::join(parts, "; "), .items = items});
  return now;
}

void remove_person(Club& club, const Membership& caller, const std::string& id) {
  const std::lock_guard lock(club.changing());
  Person person = person_named(club, id);
  require_say_over(caller, person);
  if (person.removed) return;
  const bool leaves = caller.person == id;
  person.removed = true;
  person.deputy = false;
  ShelfItems items;
  replace_token(items, person, "");
  discard_invitations(club, items, [&](const Credential& invitation) {
    const Membership& offered = invitation.membership;
    if (offered.person == id || invitation.invited_by == person.name) return true;
    if (leaves || !offered.name.empty()) return false;
    return offered.game.empty() ||
           find_credential(club, Credential::Kind::member, offered.game, id).has_value();
  });
  record(club, caller.name,
         {.kind = "people",
          .text = leaves ? "left the club" : fmt::format("removed {} from the club", person.name),
          .items = items});
}

void sign_out_person(Club& club, const Membership& caller, const std::string& id) {
  const std::lock_guard lock(club.changing());
  Person person = person_named(club, id);
  require_say_over(caller, person);
  if (person.secret_hash.empty()) return;
  ShelfItems items;
  replace_token(items, person, "");
  // Whoever has a lost phone may have made a link with it.
  discard_invitations(club, items, [&](const Credential& invitation) {
    return invitation.membership.person == id && invitation.invited_by == person.name;
  });
  record(club, caller.name,
         {.kind = "people",
          .text = caller.person == id ? "signed out" : fmt::format("signed {} out", person.name),
          .items = items});
}

Issued invite_to_club(Club& club, const Membership& caller, const std::string& person) {
  const std::lock_guard lock(club.changing());
  Membership offered{.role = Role::member};
  ShelfItems items;
  if (person.empty()) {
    require_deputy(caller);
  } else {
    const Person invited = person_named(club, person);
    require_say_over(caller, invited);
    offered.name = invited.name;
    offered.person = invited.id;
    discard_invitations(club, items, [&](const Credential& earlier) {
      return earlier.membership.person == person;
    });
  }
  Issued invitation = issue_invitation(club, offered, caller.name);
  store(items, Credential::Kind::invitation, invitation.credential);
  record(club, caller.name,
         {.kind = "invitation",
          .text = "made " + invitation_in_words(invitation.credential),
          .items = items});
  return invitation;
}

std::vector<Credential> club_invitations(const Club& club) {
  return credentials(club, Credential::Kind::invitation, "");
}

void revoke_club_invitation(Club& club, const Membership& caller, const std::string& id) {
  require_deputy(caller);
  const std::lock_guard lock(club.changing());
  const Credential invitation = credential_named(club, Credential::Kind::invitation, "", id);
  ShelfItems items;
  discard(items, invitation);
  record(
      club, caller.name,
      {.kind = "invitation", .text = "revoked " + invitation_in_words(invitation), .items = items});
}

std::optional<JoinedPerson> join_club(Club& club, std::string_view code, const std::string& name,
                                      const std::string& retry_key) {
  const std::lock_guard lock(club.changing());
  const std::string token = token_for_joining(code, name, retry_key);
  if (auto first = person_with(club, token)) return JoinedPerson{*std::move(first), token};
  const auto invitation = credential_with(club, Credential::Kind::invitation, code);
  if (!invitation || !invitation->membership.game.empty()) return std::nullopt;

  const std::string& id = invitation->membership.person;
  Person person = id.empty() ? new_person(club, name) : person_named(club, id);
  if (!name.empty() && !same_name(checked_name(name), person.name)) {
    throw rules::Error("name", "this invitation is for " + rules::in_quotes(person.name));
  }
  const char* did = id.empty()       ? "joined the club"
                    : person.removed ? "came back to the club"
                                     : "signed in on a new phone";
  person.removed = false;
  ShelfItems items;
  replace_token(items, person, hash_of_secret(token));
  if (!id.empty()) discard(items, *invitation);
  record(club, person.name,
         {.kind = "people",
          .text = fmt::format("{}, by a link from {}", did, invitation->invited_by),
          .items = items});
  return JoinedPerson{person, token};
}

}  // namespace adjutant::club
