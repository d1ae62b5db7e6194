// Giving a club commands from tests, and printing its values when an expectation fails.
#pragma once

#include <ostream>
#include <string>
#include <utility>

#include "club/audit/trail.h"
#include "club/audit/verify.h"
#include "club/forces.h"
#include "club/games/permissions.h"
#include "club/members.h"
#include "journal/journal.h"

namespace adjutant::journal {

inline void PrintTo(const BranchKey& key, std::ostream* out) {
  *out << key.game << '/' << key.branch;
}

}  // namespace adjutant::journal

namespace adjutant::club {

inline const Membership kOwner = Membership::owner();

// Enters one line of notation as an action, or several as a batch.
inline Receipt enter(Club& club, const BranchKey& key, const std::string& notation,
                     const Request& request = {kOwner}, const replay::Where& where = {}) {
  StatedActions actions = read_actions(*club.system(key), notation);
  if (actions.size() != 1) {
    return club.apply(key, request, replay::command::EnterAll{std::move(actions), where});
  }
  return club.apply(key, request, replay::command::Enter{actions.front().action, where});
}

inline void PrintTo(Role role, std::ostream* out) { *out << to_string(role); }
inline void PrintTo(Operation operation, std::ostream* out) { *out << to_string(operation); }
inline void PrintTo(TrailEntry::Kind kind, std::ostream* out) { *out << to_string(kind); }
inline void PrintTo(const Fault& fault, std::ostream* out) { *out << to_string(fault); }

inline void PrintTo(const Membership& member, std::ostream* out) {
  *out << member.name << ", " << to_string(member.role) << ' ' << member.side << " in "
       << member.game;
}

inline void PrintTo(const Credential& credential, std::ostream* out) {
  *out << credential.id << (credential.revoked ? " (revoked): " : ": ");
  PrintTo(credential.membership, out);
}

inline void PrintTo(const GameSummary& game, std::ostream* out) {
  *out << game.id << " \"" << game.opening.title << "\" on " << game.line << ", turn " << game.turn
       << (game.ended ? ", ended" : "");
}

inline void PrintTo(const FieldChange& change, std::ostream* out) {
  *out << change.field << ": \"" << change.was << "\" to \"" << change.now << '"';
}

inline void PrintTo(const TrailEntry& entry, std::ostream* out) {
  *out << entry.position << ": " << entry.text;
}

}  // namespace adjutant::club
