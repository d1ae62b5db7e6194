// Fife & Drum: what its rules share. Every die is a d10, and succeeds at or under its number.
#pragma once

#include <string>
#include <vector>

#include "rules/describe.h"
#include "rules/table/table.h"

namespace adjutant::rules::fife_and_drum {

inline constexpr const char* kShaken = "shaken";
inline constexpr const char* kRouted = "routed";

namespace trait {
inline constexpr TraitKey<std::string> kFormation{"formation"};
inline constexpr TraitKey<int> kPounds{"pounds"};
}  // namespace trait

// What a unit remembers for the turn.
inline constexpr MemoKey<Mark> kMoved{"moved"};
inline constexpr MemoKey<Mark> kReserveMoved{"reserve-moved"};
inline constexpr MemoKey<Mark> kFired{"fired"};
inline constexpr MemoKey<Figures> kFought{"fought"};  // the figures that it counted for melee dice
inline constexpr MemoKey<Mark> kTested{"tested"};
// The inches of a rout or retirement that has yet to be logged as a move; 0 if the umpire rules.
inline constexpr MemoKey<int> kDrivenBack{"driven-back"};

// What the battle remembers for the turn: the sides that move and fire first.
inline constexpr MemoKey<SideId> kFirstMove{"first-move"};
inline constexpr MemoKey<SideId> kFirstFire{"first-fire"};

System system();
std::vector<ChartType> charts();

ActionType initiative_action();
std::vector<ActionType> movement_actions();
ActionType fire_action();
ActionType melee_action();
ActionType morale_action();
ActionType rally_action();
void follow_regrouping(System& system);

// FD-1, FD-2, FD-3
std::vector<std::string> troop_types();
std::vector<std::string> formations();
std::vector<std::string> columns();
bool is_gun(const Unit& unit);
std::string_view formation(const Unit& unit);
// False while no target has been chosen.
bool is_friend(const Unit& unit, const Unit* target);

FieldType dice_field(std::string_view name, std::string_view label);
FieldType need_field(std::string_view name, std::string_view label);
FieldType losses_field(std::string_view name, std::string_view label);

// Warns if the side that goes `first` acts after another has begun, and notes when one has.
Effects take_turn(const Battle& battle, const Unit& unit, MemoKey<SideId> first, RuleId rule,
                  Table& table);

// FD-12, FD-15
Sum one_die_in_four(Figures figures, RuleId rule, const Table& table);
// A unit's number on a chart, less the club's penalty if it is shaken (FD-24).
Sum number_needed(const Unit& unit, const Cell& cell, std::string_view roll, Table& table);
// The losses, and the test that they call for (FD-20).
Effects take_casualties(const Unit& unit, Figures losses);
// The upper end of a `morale-bands` cell.
int band_limit(const Value& band);

// FD-19, FD-22: the unit must fall back, and that is its move for the turn.
Effects driven_back(const Unit& unit, int inches);

// What a morale test decides about the melee that the unit has just fought, if any. `so_far` is
// what the test itself has done.
struct MeleeTest {
  Effects effects;
  bool beaten = false;  // the unit has been told how far to go
};
MeleeTest after_melee_test(const Battle& battle, const Unit& unit, bool passed,
                           const Effects& so_far, Table& table);
// FD-7: at the end of a turn.
Effects recover_by_standing(const Battle& battle, Table& table);

}  // namespace adjutant::rules::fife_and_drum
