// Who is asking: their role in a game, and which of its secrets they may read.
#pragma once

#include <string>
#include <utility>

#include "replay/history/event.h"

namespace adjutant::club {

inline constexpr const char* kOwnerName = "owner";

// The first three are roles in a game, and the rest are roles in the club.
enum class Role { spectator, player, umpire, owner, member, deputy };
std::string to_string(Role role);

// Someone's role in one game, or in the club. The default is a spectator of no game, who may change
// nothing.
struct Membership {
  std::string game;  // empty for a role in the club
  Role role = Role::spectator;
  std::string side;  // a player's, or that of an umpire who plays too
  // The author of what they write. On an invitation: the only name that it admits, or none.
  std::string name;
  std::string person;  // their id, if they are a member of the club

  static Membership owner(std::string name = kOwnerName) {
    return {.role = Role::owner, .name = std::move(name)};
  }
  [[nodiscard]] bool umpires() const { return role == Role::umpire || role == Role::owner; }
  [[nodiscard]] bool runs_club() const { return role == Role::deputy || role == Role::owner; }
  bool operator==(const Membership&) const = default;
};

// The secrets that the member may read while the game lasts.
replay::Reader reader_for(const Membership& member);

}  // namespace adjutant::club
