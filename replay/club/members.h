// The people at a game, and the invitations by which they came. Nobody has an account.
//
// An invitation's code and a member's token are random, shown once, and stored only as hashes. A
// name is an event's author and a secret's audience, so only one token in a game ever holds it
// at a time, and only an umpire's invitation in that name moves it to another.
// Every function may be called from any thread.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/club/club.h"

namespace adjutant::replay {

inline constexpr const char* kOwnerName = "owner";
inline constexpr std::size_t kMaxOpenInvitations = 100;  // a game
inline constexpr std::size_t kMaxMembers = 1'000;        // a game, counting the revoked
inline constexpr std::size_t kMaxMemberNameBytes = 64;

enum class Role { spectator, player, umpire, owner };
std::string spell(Role role);

// Someone's place at one game. The owner's is at every game, and names none.
struct Seat {
  std::string game;
  Role role = Role::spectator;
  std::string side;  // a player's
  std::string name;  // on an invitation: the only name that it admits, or none

  static Seat owner() { return {.role = Role::owner, .name = kOwnerName}; }
  [[nodiscard]] bool umpires() const { return role == Role::umpire || role == Role::owner; }
  bool operator==(const Seat&) const = default;
};

// The eyes with which someone in that seat reads the game.
Reader reader_in(const Seat& seat);

// An invitation or a member.
struct Pass {
  std::string id;
  Seat seat;
  std::string invited_by;
  journal::Time created;
  bool revoked = false;
  std::string secret_hash;
};

// A new pass, with the code or token that is shown this once.
struct Issued {
  Pass pass;
  std::string secret;
};

class Members {
 public:
  explicit Members(Club& club) : club_(club) {}

  // It admits any number of people until it is revoked, or one if the seat has a name. If that is a
  // present member's, joining gives them a new token and revokes their old one.
  Issued invite(Seat seat, const std::string& invited_by);
  [[nodiscard]] std::optional<Pass> invitation_with(std::string_view code) const;
  // The open ones, oldest first.
  [[nodiscard]] std::vector<Pass> invitations(const std::string& game) const;
  // Those who have joined by it stay.
  void revoke_invitation(const std::string& game, const std::string& id);

  // Nothing if the code opens no invitation.
  std::optional<Issued> join(std::string_view code, const std::string& name);
  // Nothing if the token is unknown or revoked.
  [[nodiscard]] std::optional<Pass> member_with(std::string_view token) const;
  // Oldest first, the revoked included.
  [[nodiscard]] std::vector<Pass> members(const std::string& game) const;
  // The invitations that they made go too, or they could come back by one.
  Pass revoke_member(const std::string& game, const std::string& id);

 private:
  [[nodiscard]] std::optional<Pass> present_member(const std::string& game,
                                                   const std::string& name) const;
  void check_unclaimed(const std::string& game, const std::string& name) const;
  void check_unspoken_for(const std::string& game, const std::string& name) const;

  Club& club_;
  std::mutex changing_;
};

}  // namespace adjutant::replay
