#include "club/members.h"

#include <fmt/core.h>

#include <algorithm>

#include "club/log/club_log.h"
#include "club/people/names.h"
#include "club/people/people.h"
#include "club/people/reserved_names.h"
#include "club/upkeep/upkeep.h"
#include "journal/journal.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

constexpr Credential::Kind kInvitation = Credential::Kind::invitation;
constexpr Credential::Kind kMember = Credential::Kind::member;

[[noreturn]] void refuse_member(const std::string& reason) {
  throw replay::Error(replay::Error::Kind::conflict, reason);
}

std::string checked_side(const Membership& membership, Club& club) {
  if (membership.side.empty()) {
    if (membership.role != Role::player) return {};
    throw rules::Error("side", "say which side the player is on");
  }
  const bool plays_too = membership.role == Role::umpire && !membership.person.empty();
  if (membership.role != Role::player && !plays_too) {
    throw rules::Error("side", "only a player has a side");
  }
  const HistoryPtr history = club.history(
      {membership.game, club.metadata().game(membership.game).line}, replay::Reader::umpire());
  try {
    return history->battle()[rules::SideId{membership.side}].id.text;
  } catch (const rules::Error& error) {
    throw rules::Error("side", error.what());
  }
}

Credential place_for_person(Membership place, const std::string& invited_by) {
  const std::string id = place.person;
  return {id, std::move(place), invited_by, journal::now()};
}

}  // namespace

// "a player for British in \"Camden\""
std::string Members::place_in_words(const Membership& place) const {
  const GameSummary game = club_.summary(place.game);
  std::string text = (place.role == Role::umpire ? "an " : "a ") + to_string(place.role);
  for (std::size_t i = 0; i < game.side_ids.size(); ++i) {
    if (game.side_ids[i] != place.side) continue;
    text += (place.role == Role::umpire ? " who plays for " : " for ") + game.sides[i];
  }
  return fmt::format("{} in {}", text, game_in_words(game));
}

Issued Members::invite(Membership membership, const std::string& invited_by) {
  if (membership.role == Role::owner) {
    throw rules::Error("role", "nobody can be invited as the owner");
  }
  membership.side = checked_side(membership, club_);
  if (!membership.name.empty()) membership.name = checked_name(membership.name);
  if (same_name(membership.name, kOwnerName)) {
    refuse_member(fmt::format(R"(the name "{}" is taken in this game)", membership.name));
  }

  const std::lock_guard lock(club_.changing());
  for (const Credential& member : members(membership.game)) {
    if (!same_name(member.membership.name, membership.name)) continue;
    if (!member.revoked && !member.membership.person.empty()) {
      refuse_member(member.membership.name +
                    " is a member of the club, whose link for a new phone comes from a deputy");
    }
    membership.name = member.membership.name;
  }
  Issued invitation = issue_invitation(club_, membership, invited_by);
  ShelfItems items;
  store(items, kInvitation, invitation.credential);
  record(club_, invited_by,
         {"invitation",
          fmt::format("invited {} as {}", membership.name.empty() ? "anyone" : membership.name,
                      place_in_words(membership)),
          membership.game, items});
  return invitation;
}

std::optional<Credential> Members::invitation_with(std::string_view code) const {
  std::optional<Credential> invitation = credential_with(club_, kInvitation, code);
  return invitation && club_.in_bin(invitation->membership.game) ? std::nullopt : invitation;
}

std::vector<Credential> Members::invitations(const std::string& game) const {
  static_cast<void>(club_.metadata().game(game));
  return credentials(club_, kInvitation, game);
}

void Members::revoke_invitation(const std::string& game, const std::string& id,
                                const std::string& author) {
  static_cast<void>(club_.metadata().game(game));
  const std::lock_guard lock(club_.changing());
  const Credential invitation = credential_named(club_, kInvitation, game, id);
  ShelfItems items;
  discard(items, invitation);
  record(club_, author,
         {"invitation", "revoked an invitation to be " + place_in_words(invitation.membership),
          game, items});
}

std::optional<Credential> Members::present_member(const std::string& game,
                                                  const std::string& name) const {
  for (Credential& member : members(game)) {
    if (!member.revoked && same_name(member.membership.name, name)) return std::move(member);
  }
  return std::nullopt;
}

Membership Members::place_offered(const Credential& invitation, const std::string& name) const {
  Membership place = invitation.membership;
  if (place.name.empty()) {
    place.name = checked_name(name);
    check_name_is_free(club_, place);
  } else if (!name.empty() && !same_name(checked_name(name), place.name)) {
    throw rules::Error("name", "this invitation is for " + rules::in_quotes(place.name));
  }
  return place;
}

// Whoever had the name gives way, and so do the invitations that were for it.
void Members::admit(const Credential& member, const std::string& author, const std::string& did) {
  const Membership& place = member.membership;
  const std::vector<Credential> all = members(place.game);
  if (all.size() >= kMaxMembers) {
    throw replay::Error(replay::Error::Kind::over_limit,
                        fmt::format("over the limit of {} members a game", kMaxMembers));
  }
  ShelfItems items;
  for (Credential other : all) {
    if (other.id == member.id || !same_name(other.membership.name, place.name)) continue;
    other.revoked = true;
    other.departed = false;
    store(items, kMember, other);
  }
  for (const Credential& invitation : invitations(place.game)) {
    if (same_name(invitation.membership.name, place.name)) discard(items, invitation);
  }
  store(items, kMember, member);
  record(club_, author,
         {kJoined, fmt::format("{} as {}", did, place_in_words(place)), place.game, items});
}

std::optional<Issued> Members::join(std::string_view code, const std::string& name,
                                    const std::string& retry_key) {
  const std::lock_guard lock(club_.changing());
  const std::string token = token_for_joining(code, name, retry_key);
  if (auto first = member_with(token)) return Issued{*std::move(first), token};
  const std::optional<Credential> invitation = invitation_with(code);
  if (!invitation || invitation->membership.game.empty()) return std::nullopt;

  Issued member = issue(place_offered(*invitation, name), invitation->invited_by, token);
  const Membership& place = member.credential.membership;
  const bool moved = present_member(place.game, place.name).has_value();
  admit(member.credential, place.name, moved ? "joined on a new phone" : "joined");
  return member;
}

std::optional<Credential> Members::join_as(const Membership& member, std::string_view code) {
  const std::lock_guard lock(club_.changing());
  const std::optional<Credential> invitation = invitation_with(code);
  if (!invitation || invitation->membership.game.empty()) return std::nullopt;
  // Scanning another code does not change sides.
  auto present = find_credential(club_, kMember, invitation->membership.game, member.person);
  if (present && !present->revoked) return present;

  Membership place = place_offered(*invitation, member.name);
  place.person = member.person;
  Credential joined = place_for_person(place, invitation->invited_by);
  admit(joined, place.name, "joined");
  return joined;
}

Credential Members::pick(Membership place, const std::string& picked_by) {
  place.side = checked_side(place, club_);
  const std::lock_guard lock(club_.changing());
  const Person person = person_named(club_, place.person);
  if (person.removed) refuse_member(person.name + " has been removed from the club");
  // Their entries and secrets here are under the name that they had when they first came.
  const auto earlier = find_credential(club_, kMember, place.game, person.id);
  place.name = earlier ? earlier->membership.name : person.name;
  if (earlier && !earlier->revoked && earlier->membership == place) return *earlier;
  if (const auto other = present_member(place.game, place.name); other && other->id != person.id) {
    refuse_member(
        fmt::format("someone else is in this game as {}; if that is the same person, "
                    "remove them first",
                    rules::in_quotes(place.name)));
  }
  Credential picked = place_for_person(place, picked_by);
  admit(picked, picked_by, "picked " + place.name);
  return picked;
}

std::optional<Credential> Members::member_with(std::string_view token) const {
  return credential_with(club_, kMember, token);
}

std::vector<Credential> Members::members(const std::string& game) const {
  static_cast<void>(club_.metadata().game(game));
  return credentials(club_, kMember, game);
}

Credential Members::revoke_member(const std::string& game, const std::string& id,
                                  const std::string& author) {
  const std::lock_guard lock(club_.changing());
  const std::vector<Credential> open = invitations(game);
  Credential member = credential_named(club_, kMember, game, id);
  const Membership& place = member.membership;
  const bool leaves = author == place.name;
  if (member.revoked && (leaves || !member.departed)) return member;
  member.revoked = true;
  member.departed = leaves;
  ShelfItems items;
  store(items, kMember, member);
  for (const Credential& invitation : open) {
    const Membership& offered = invitation.membership;
    const bool same_place =
        offered.role == place.role && (place.role != Role::player || offered.side == place.side);
    if (invitation.invited_by == place.name || same_name(offered.name, place.name) ||
        (!leaves && offered.name.empty() && same_place)) {
      discard(items, invitation);
    }
  }
  const std::string did = leaves ? "stopped being" : fmt::format("removed {}, who was", place.name);
  record(club_, author, {kRemoved, fmt::format("{} {}", did, place_in_words(place)), game, items});
  return member;
}

}  // namespace adjutant::club
