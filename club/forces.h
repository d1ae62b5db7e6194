// Orders of battle that a club keeps between games.
#pragma once

#include <string>

#include "club/club.h"
#include "club/games/action_lists.h"

namespace adjutant::club {

// The forces that a game mustered, at full strength and off the table: one side's, or all.
StatedActions mustered_in(const replay::History& history, const std::string& side);

// Plays the actions first, so that forces that are kept can be mustered.
Forces save_forces(Club& club, const std::string& author, const rules::System& system,
                   const std::string& name, const StatedActions& actions);
void delete_forces(Club& club, const std::string& author, const rules::System& system,
                   const std::string& name);

}  // namespace adjutant::club
