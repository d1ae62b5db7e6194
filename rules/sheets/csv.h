// CSV, read as spreadsheets really save it, and written so that they open it safely.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::rules {

inline constexpr std::size_t kMaxSheetColumns = 256;
inline constexpr std::size_t kMaxSheetRows = 100'000;  // not counting blank ones
inline constexpr std::size_t kMaxSheetCells = 2'000'000;
inline constexpr std::size_t kMaxSheetRowBytes = std::size_t{256} << 10;

struct SheetRow {
  int number = 0;                   // as a spreadsheet shows it, counting from 1
  std::vector<std::string> cells;   // without the blank ones at its end
  std::vector<std::size_t> marked;  // the indexes of those that were marked as text
};

// The rows that are not blank. The separator is worked out from the text. A cell loses the spaces
// around it, unless it is quoted, and the apostrophe that marks it as text. Throws Error with the
// row as its line.
std::vector<SheetRow> read_csv(std::string_view csv);

// Start a file with this, or Excel will not take it for UTF-8.
inline constexpr std::string_view kCsvStart = "\xEF\xBB\xBF";

// One row, with its line end. A cell that a spreadsheet would run as a formula or turn into a date
// is marked as text with an apostrophe. `read_csv` gives back the same cells.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace adjutant::rules
