// Fife & Drum: what its rules share. Every die is a d10, and succeeds at or under its number.
#pragma once

#include <string>
#include <vector>

#include "rules/describe.h"
#include "rules/table/table.h"

namespace adjutant::rules::fife_and_drum {

inline constexpr const char* kShaken = "shaken";
inline constexpr const char* kRouted = "routed";

// What a unit remembers for the turn.
inline constexpr const char* kMoved = "moved";
inline constexpr const char* kTested = "tested";

// What the battle remembers for the turn: the sides that move and fire first.
inline constexpr const char* kFirstMove = "first-move";
inline constexpr const char* kFirstFire = "first-fire";

System system();
std::vector<ChartType> charts();

ActionType initiative_action();
std::vector<ActionType> movement_actions();
ActionType fire_action();
ActionType melee_action();
ActionType morale_action();
ActionType rally_action();

// FD-1, FD-2, FD-3
std::vector<std::string> troop_types();
std::vector<std::string> formations();
std::vector<std::string> columns();
bool is_gun(const Unit& unit);
std::string formation(const Unit& unit);

FieldType dice_field(std::string_view name, std::string_view label);
FieldType need_field(std::string_view name, std::string_view label);
FieldType losses_field(std::string_view name, std::string_view label);

// Warns if the side that goes `first` acts after another has begun, and notes when one has.
Effects take_turn(const Battle& battle, const Unit& unit, const char* first, RuleId rule,
                  Table& table);

// FD-12, FD-15
Sum one_die_in_four(const Unit& unit, RuleId rule);
// A unit's number on a chart, less the club's penalty if it is shaken (FD-24).
Sum number_needed(const Unit& unit, const Cell& cell, std::string_view roll, Table& table);
// The losses, and the test that they call for (FD-20).
Effects take_casualties(const Unit& unit, Figures losses);
// The upper end of a `morale-bands` cell.
int band_limit(const Value& band);

// What a morale test decides about the melee that the unit has just fought, if any.
Effects after_melee_test(const Battle& battle, const Unit& unit, bool passed, Table& table);
// FD-7: at the end of a turn.
Effects recover_by_standing(const Battle& battle, Table& table);

}  // namespace adjutant::rules::fife_and_drum
