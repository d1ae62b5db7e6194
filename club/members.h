// The people at a game, and the invitations by which they came. A guest has a token for that game
// alone. A member of the club is picked, or comes by an invitation, and uses their own token.
//
// A name is an event's author and a secret's audience, so only one person in a game holds it at a
// time, and only an umpire moves it to another. Each change is an event of the club's log.
// Every function may be called from any thread.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/people/credentials.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxMembers = 1'000;  // a game, counting the revoked

// The kinds of the club's events that a game's own trail shows too.
inline constexpr const char* kJoined = "joined";
inline constexpr const char* kRemoved = "removed";

class Members {
 public:
  explicit Members(Club& club) : club_(club) {}

  // It admits any number of people until it is revoked, or one if it has a name. If that is a
  // present member's, joining gives them a new token and revokes their old one.
  Issued invite(Membership membership, const std::string& invited_by);
  // To a game that is not in the bin, or to the club.
  [[nodiscard]] std::optional<Credential> invitation_with(std::string_view code) const;
  // The open ones, oldest first.
  [[nodiscard]] std::vector<Credential> invitations(const std::string& game) const;
  // Those who have joined by it stay.
  void revoke_invitation(const std::string& game, const std::string& id,
                         const std::string& author = kOwnerName);

  // Nothing if the code opens no invitation to a game. With a key, a retry gets the first token.
  std::optional<Issued> join(std::string_view code, const std::string& name,
                             const std::string& retry_key = {});
  // The same for a member of the club, who needs no new token.
  std::optional<Credential> join_as(const Membership& member, std::string_view code);
  // Gives the member of the club that `place` names that role, in place of any that they had.
  Credential pick(Membership place, const std::string& picked_by);

  // Nothing if the token is unknown or revoked.
  [[nodiscard]] std::optional<Credential> member_with(std::string_view token) const;
  // Oldest first, the revoked included.
  [[nodiscard]] std::vector<Credential> members(const std::string& game) const;
  // Every invitation by which they could come back goes too: those that they made, those in their
  // name and, unless the author is that very member, the open ones for their role and side.
  Credential revoke_member(const std::string& game, const std::string& id,
                           const std::string& author = kOwnerName);

 private:
  [[nodiscard]] std::optional<Credential> present_member(const std::string& game,
                                                         const std::string& name) const;
  [[nodiscard]] Membership place_offered(const Credential& invitation,
                                         const std::string& name) const;
  void admit(const Credential& member, const std::string& author, const std::string& did);
  [[nodiscard]] std::string place_in_words(const Membership& place) const;

  Club& club_;
};

}  // namespace adjutant::club
