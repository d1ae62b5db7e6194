// Pony Wars colonial: what its rules share. Players command regulars, and a table runs the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/describe.h"
#include "rules/table/table.h"

namespace adjutant::rules::pony_wars {

using Party = std::vector<const Unit*>;

// The steps of a turn (PW-1, PW-2).
inline constexpr const char* kCardPhase = "card";
inline constexpr const char* kReactionPhase = "reaction";
inline constexpr const char* kHostileFirePhase = "hostile-fire";
inline constexpr const char* kContinuingMeleePhase = "continuing-melee";
inline constexpr const char* kFirstActionPhase = "first-action";
inline constexpr const char* kSecondActionPhase = "second-action";
inline constexpr const char* kClosingPhase = "closing";
inline constexpr const char* kMeleePhase = "melee";
inline constexpr const char* kRecoveryPhase = "recovery";

// What a group's last reaction has left it doing.
inline constexpr const char* kCharging = "charging";
inline constexpr const char* kHalted = "halted";
inline constexpr const char* kWithdrawing = "withdrawing";
inline constexpr const char* kRunning = "running";
inline constexpr const char* kSurrendered = "surrendered";
inline constexpr const char* kLaagered = "laagered";
inline constexpr const char* kFortified = "fortified";
inline constexpr const char* kScouting = "scouting";

// Counters. A hit figure stays among its unit's figures until its whole base goes.
inline constexpr CounterKey kHits{"hits"};
inline constexpr CounterKey kJammed{"jammed"};

// What a unit remembers for the turn.
inline constexpr MemoKey<Mark> kFired{"fired"};
inline constexpr MemoKey<Mark> kReacted{"reacted"};
// How many of its stands closed, if it tried, and how many have tried.
inline constexpr MemoKey<int> kClosed{"closed"};
inline constexpr MemoKey<int> kStandsTried{"stands-tried"};
// It is in contact, whatever came of its own closing roll.
inline constexpr MemoKey<Mark> kEngaged{"engaged"};

// What a unit remembers until it moves.
inline constexpr MemoKey<Mark> kInCover{"in-cover", Lasts::game};

System system();
// Keeps hits, jams, melees and what is spent right through the shared verbs.
void follow_shared_verbs(System& system);

ActionType card_action();
std::vector<ChartType> deck_charts();
ActionType react_action();
ActionType move_action();
ActionType fire_action();
ActionType close_action();
ActionType melee_action();
ActionType recover_action();

// PW-2: counts a move or a volley, and warns of one too many or one in another camp's step.
enum class Activity { move, fire };
Effects take_action(const Battle& battle, const Unit& unit, Activity activity, Table& table);
// Whether that would draw no warning.
bool may_act(const Battle& battle, const Unit& unit, Activity activity);
// Bars a unit that has run or surrendered from fighting.
void check_will_to_fight(const Unit& unit, Table& table);
bool has_will_to_fight(const Unit& unit);
// Whether a reaction has the unit standing where it is.
bool stands_fast(const Battle& battle, const Unit& unit);
Effects set_in_cover(const Unit& unit, bool in_cover);

// PW-4: every group that the table runs owes a roll.
Effects owe_reactions(const Battle& battle);
// PW-6: how far off the unit sees troops.
Sum sight(const Unit& unit, bool into_cover);
// PW-13: at the start of a turn.
Effects clear_jams(const Battle& battle, Table& table);
// PW-18
Effects recover_all(const Battle& battle, Table& table);

}  // namespace adjutant::rules::pony_wars
