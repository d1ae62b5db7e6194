// Orders of battle that a club keeps between games, and lists of actions to be entered together.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/club/club.h"

namespace adjutant::replay {

using StatedActions = std::vector<BattleFile::Stated>;

// Lines of notation. A `game` line for the same system is passed over.
StatedActions read_actions(const rules::System& system, std::string_view notation);
// A sheet with a row for each unit. `side` is for rows that name none.
StatedActions read_sheet(const rules::System& system, std::string_view csv,
                         const rules::Battle& battle, std::string_view side);
// The forces that a game mustered, at full strength and off the table: one side's, or all.
StatedActions mustered_in(const Line& line, const std::string& side);

// Returns the last of them. An Error has the line of the action at fault.
ActionId declare_all(Draft& draft, const StatedActions& actions);

// Throws not_found, with the nearest name.
Forces find_forces(const Shelves& shelves, const rules::System& system, const std::string& name);
// Adds the saved forces to `actions`, but for any side that they or the battle have already.
void add_forces(StatedActions& actions, const Shelves& shelves, const rules::System& system,
                const std::string& name, const rules::Battle& battle);
// Plays the actions first, so that forces that are kept can be mustered.
Forces save_forces(Club& club, const rules::System& system, const std::string& name,
                   const StatedActions& actions);
void delete_forces(Club& club, const rules::System& system, const std::string& name);

}  // namespace adjutant::replay
