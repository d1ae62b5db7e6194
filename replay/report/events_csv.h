// A game's events as a spreadsheet, one to a row, in log order.
#pragma once

#include <string>

#include "replay/history/event.h"
#include "rules/system.h"

namespace adjutant::replay {

// The byte-order mark and the row of titles.
std::string events_csv_start();
// An event with no time, as from a battle file, leaves that cell empty.
std::string events_csv_row(const rules::System& system, const Logged& logged);

}  // namespace adjutant::replay
