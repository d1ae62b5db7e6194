// Lists of actions to be entered together: notation, sheets and a club's saved forces.
#pragma once

#include <string>
#include <string_view>

#include "club/games/command.h"
#include "club/games/metadata.h"

namespace adjutant::club {

// Lines of notation. A `game` line for the same system is passed over. The system and the text must
// outlive the stream.
replay::ActionStream stream_actions(const rules::System& system, std::string_view notation);
// The same as a list, for one that is short, such as a force. Throws over_limit if it is not.
StatedActions read_actions(const rules::System& system, std::string_view notation);
StatedActions as_list(const replay::ActionStream& stream);
// A sheet with a row for each unit. `side` is for rows that name none.
StatedActions read_sheet(const rules::System& system, std::string_view csv,
                         const rules::Battle& battle, std::string_view side);

// The batch's forces and sheet as one list. The sheet is read against the battle with the forces in
// it.
replay::command::EnterAll expand(const EnterBatch& batch, const replay::History& history,
                                 const Metadata& metadata);

// Throws not_found, with the nearest name.
Forces find_forces(const Metadata& metadata, const rules::System& system, const std::string& name);
// Adds the saved forces to `actions`, but for any side that they or the battle have already.
void add_forces(StatedActions& actions, const Metadata& metadata, const rules::System& system,
                const std::string& name, const rules::Battle& battle);
// The name under which forces are saved. Throws if it is empty or too long.
std::string checked_force_name(const std::string& typed);

}  // namespace adjutant::club
