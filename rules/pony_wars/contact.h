// Who is in contact with whom, the blows that they owe, and who is getting the worse of it (PW-3).
#pragma once

#include <functional>
#include <vector>

#include "rules/pony_wars/pony_wars.h"

namespace adjutant::rules::pony_wars {

// Why a unit owes its blows: a stand has just closed, or the melee is left from last turn.
inline constexpr const char* kContact = "contact";
inline constexpr const char* kContinuing = "continuing";

// The figures that a unit has killed and lost in this turn's melees.
inline constexpr MemoKey<int> kMeleeKills{"melee-kills"};
inline constexpr MemoKey<int> kMeleeLosses{"melee-losses"};
// It lost more than it killed in last turn's melee, and that melee goes on.
inline constexpr MemoKey<Mark> kLosing{"losing-melee"};
// The enemies with which it began the turn in contact.
inline constexpr MemoKey<std::vector<UnitId>> kOldFoes{"melee-continues-with"};

// The enemies with which the unit is now in contact.
Party foes_of(const Battle& battle, const Unit& unit);
// Puts each of one party in contact with each of the other.
Effects make_contact(const Battle& battle, const Party& one, const Party& other);
// Takes the unit out of its melee, and ends the blows owed by it and to it.
Effects leave_melee(const Battle& battle, const Unit& unit);
// The same for a unit that had no right to: the continuing melee is owed until the turn ends.
Effects walk_away(const Battle& battle, const Unit& unit, Table& table);
// Nobody fights on with a unit that has left the table.
Effects release_opponents(const Battle& battle, Table& table);
// For a split or a merge: `heir` is in every melee that `unit` was in.
Effects pass_on_contact(const Battle& battle, const Unit& unit, const Unit& heir);

bool owes_blows(const Battle& battle, const Unit& unit, const Unit& foe, std::string_view cause);
Effects settle_blows(const Battle& battle, const std::function<bool(const Check&)>& settled);
// At the start of a turn.
Effects continue_melees(const Battle& battle);

}  // namespace adjutant::rules::pony_wars
