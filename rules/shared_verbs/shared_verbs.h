// The verbs that are the same in every system, by what they are for.
#pragma once

#include <string>
#include <vector>

#include "rules/describe.h"

namespace adjutant::rules {

using ActionTypes = std::vector<ActionType>;

ActionTypes muster_verbs(const System& system);      // side, unit, leader, brigade, reveal
ActionTypes arming_verbs(const System& system);      // weapon, if it has weapon_fields
ActionTypes sequence_verbs();                        // turn, phase, end, resume, note
ActionTypes house_rule_verbs(const System& system);  // option, chart
ActionTypes adjustment_verbs(const System& system);  // adjust, waive, place
ActionTypes regroup_verbs();                         // split, merge, reinforce, withdraw
ActionTypes scoring_verbs(const System& system);     // score, victory
ActionTypes presentation_verbs();  // photo, backdrop, terrain, introduction, afterword

// The system's own traits, and the points that a unit of any system may be worth.
std::vector<FieldType> trait_fields_of(const System& system);

// Throws Error if the battle is full, or has a unit of that id.
void check_room_for(const Battle& battle, const UnitId& id, std::string_view field);

// Throws Error if the unit cannot take that many more figures.
void check_room_in(const Unit& unit, Figures more, std::string_view field);

// The fields for a unit's status and for a counter's name.
FieldType status_field(const System& system);
FieldType counter_field(const System& system);

// Positions are in inches from one corner of the table.
FieldType x_field();
FieldType y_field();
FieldType facing_field();

}  // namespace adjutant::rules
