#include "replay/club/chart_edits.h"

#include "rules/error.h"
#include "rules/sheets/sheets.h"

namespace adjutant::replay {
namespace {

journal::ShelfItem item_for(const rules::System& system, const CellEdit& edit) {
  const rules::Cell cell = system.cell(edit.cell.chart, edit.cell.row, edit.cell.column);
  if (!edit.value) return Shelves::cell_item(system, cell, std::nullopt);
  const rules::Value value =
      rules::read_value(system.chart(cell.chart).value, "value", *edit.value);
  return Shelves::cell_item(system, cell, rules::CellValue{value, edit.made_up});
}

}  // namespace

void edit_cells(Club& club, const rules::System& system, const std::vector<CellEdit>& edits) {
  std::vector<journal::ShelfItem> items;
  for (const CellEdit& edit : edits) {
    try {
      items.push_back(item_for(system, edit));
    } catch (const rules::Error& error) {
      throw error.at_line(static_cast<int>(items.size()) + 1);
    }
  }
  club.journal().shelve(items);
}

void import_charts(Club& club, const rules::System& system, std::string_view csv,
                   std::string_view chart) {
  std::vector<journal::ShelfItem> items;
  for (const auto& [cell, value] : rules::read_charts(system, csv, chart)) {
    items.push_back(Shelves::cell_item(system, cell, value));
  }
  club.journal().shelve(items);
}

}  // namespace adjutant::replay
