#include "club/chart_edits.h"

#include <fmt/core.h>

#include <map>

#include "club/log/club_log.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using CellValues = std::map<rules::Cell, std::optional<rules::CellValue>>;

// A sheet may have hundreds. The event holds them all, but its text does not.
constexpr std::size_t kMaxCellsInWords = 12;

// Even a value that stays the same is now the club's own, which no game's undo can take away.
void set_cells(Club& club, const std::string& author, const rules::System& system,
               const CellValues& values) {
  if (values.empty()) return;
  const std::lock_guard lock(club.changing());
  ClubChange change{.kind = "chart"};
  std::vector<std::string> parts;
  for (const auto& [cell, value] : values) {
    change.items.push_back(MetadataStore::cell_item(system, cell, value));
    change.items.push_back(MetadataStore::cell_sources_item(system, cell, {}));
    if (parts.size() == kMaxCellsInWords) continue;
    parts.push_back(cell_change_in_words(system, cell, club.metadata().cell(system, cell), value));
  }
  if (parts.size() < values.size()) {
    parts.push_back(fmt::format("and {} more", values.size() - parts.size()));
  }
  change.text = rules::join(parts, "; ");
  record(club, author, change);
}

}  // namespace

std::string cell_change_in_words(const rules::System& system, const rules::Cell& cell,
                                 const std::optional<rules::CellValue>& was,
                                 const std::optional<rules::CellValue>& now) {
  std::string place = fmt::format("the {} chart {}", system.label, cell.chart);
  for (const std::string& key : {cell.row, cell.column}) {
    if (!key.empty()) place += ", " + key;
  }
  const auto text = [](const std::optional<rules::CellValue>& value) {
    return value ? rules::to_string(value->value) : "blank";
  };
  if (was == now) return fmt::format("left {} at {}", place, text(now));
  return fmt::format("changed {} from {} to {}", place, text(was), text(now));
}

void edit_cells(Club& club, const std::string& author, const rules::System& system,
                const std::vector<CellEdit>& edits) {
  CellValues values;
  int line = 0;
  for (const CellEdit& edit : edits) {
    ++line;
    try {
      const rules::Cell cell = system.cell(edit.cell.chart, edit.cell.row, edit.cell.column);
      values[cell].reset();
      if (!edit.value) continue;
      values[cell] = rules::CellValue{
          rules::read_value(system.chart(cell.chart).value, "value", *edit.value), edit.made_up};
    } catch (const rules::Error& error) {
      throw error.at_line(line);
    }
  }
  set_cells(club, author, system, values);
}

void import_charts(Club& club, const std::string& author, const rules::System& system,
                   std::string_view csv, std::string_view chart) {
  const rules::Charts read = rules::read_charts(system, csv, chart);
  set_cells(club, author, system, {read.begin(), read.end()});
}

}  // namespace adjutant::club
