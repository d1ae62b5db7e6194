// Changes to a club's charts outside any game. Each is stored whole or not at all. Games keep the
// values that they have already used.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

struct CellEdit {
  rules::Cell cell;                  // as typed
  std::optional<std::string> value;  // none erases the cell
  bool made_up = false;
};

// An Error has the place of the edit at fault, from 1, as its line.
void edit_cells(Club& club, const std::string& author, const rules::System& system,
                const std::vector<CellEdit>& edits);
// Cells that the sheet leaves blank stay as they were.
void import_charts(Club& club, const std::string& author, const rules::System& system,
                   std::string_view csv, std::string_view chart);

// For the club's trail: "changed Fife & Drum's melee, militia, C from 3 to 4".
std::string cell_change_in_words(const rules::System& system, const rules::Cell& cell,
                                 const std::optional<rules::CellValue>& was,
                                 const std::optional<rules::CellValue>& now);

}  // namespace adjutant::club
