#include "club/games/caller.h"

namespace adjutant::club {

std::string to_string(Role role) {
  switch (role) {
    case Role::spectator: return "spectator";
    case Role::player: return "player";
    case Role::umpire: return "umpire";
    case Role::owner: return "owner";
    case Role::member: return "member";
    case Role::deputy: return "deputy";
  }
  return {};
}

replay::Reader reader_for(const Membership& member) {
  if (member.umpires()) return replay::Reader::umpire();
  replay::Reader reader;
  // In some game, a club member's name may be a guest's.
  if (member.role == Role::member || member.role == Role::deputy) return reader;
  if (member.role == Role::player) {
    reader.audiences.push_back(rules::read_audience("side:" + member.side));
  }
  if (!member.name.empty()) {
    reader.audiences.push_back(rules::read_audience("person:" + member.name));
  }
  return reader;
}

}  // namespace adjutant::club
