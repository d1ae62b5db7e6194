// Finding the table in a sheet, among its titles and notes, and reading what people put in a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/error.h"
#include "rules/field.h"
#include "rules/sheets/csv.h"

namespace adjutant::rules::sheets {

using Rows = std::vector<SheetRow>;

// The headings stand within this many rows of the top, not counting blank ones.
inline constexpr std::size_t kMostRowsAboveHeadings = 50;

// With every cell trimmed, and without the rows that start with "#". Throws Error if none is left.
Rows rows_of(std::string_view csv);

std::string_view cell_at(const SheetRow& row, std::size_t column);
std::size_t first_filled(const SheetRow& row);
bool has_one_cell(const SheetRow& row);
// Whether the row is a remark such as "Source: the club's sheet", or a line of totals.
bool is_remark(const SheetRow& row);

// Lower-case words with "-" between, so that "Troop Type " and "troop_type" are the same heading.
std::string key_of(std::string_view text);
// Whether the heading is the field's name or its label.
bool is_heading_of(const FieldType& type, std::string_view heading);
// Whether a column with this heading is for people only, such as "Notes".
bool is_left_out(std::string_view heading);

// Whether the cell is blank, or holds a mark for nothing, such as "-" or "n/a".
bool is_gap(const FieldType& type, std::string_view text);
// Throws Error naming `heading`, and says so if a spreadsheet has spoilt the value.
Value read_cell(const FieldType& type, std::string_view heading, std::string_view text);
bool fits(const FieldType& type, std::string_view text);

// Where a cell is in its sheet.
struct Address {
  int row = 0;
  std::size_t column = 0;  // from 0
};
// As read_cell, but an Error also says "cell C3", and what the cell means if that is given.
Value read_cell_at(const Address& address, const FieldType& type, std::string_view heading,
                   std::string_view text, std::string_view meaning = {});

// A column of a list. Its heading is the field's name or label, or one of `also`.
struct Column {
  FieldType field;
  std::vector<std::string> also;
};

// A row of a list: its filled cells, under their fields' names.
struct Record {
  int row = 0;
  Named<std::string> cells;
  Named<std::size_t> columns;
  [[nodiscard]] std::string cell(std::string_view name) const;
  [[nodiscard]] Address address(std::string_view name) const;
};

// The index of the first row that has the most of these headings, if any has two.
std::optional<std::size_t> find_headings(const Rows& rows, const std::vector<Column>& columns);
// The rows under the headings, without remarks and repeats of the headings.
std::vector<Record> records_under(const Rows& rows, std::size_t headings,
                                  const std::vector<Column>& columns);

// Gives an Error from `read` that row as its line.
template <class Read>
void on_row(int row, Read read) {
  try {
    read();
  } catch (const Error& error) {
    throw error.at_line(row);
  }
}

}  // namespace adjutant::rules::sheets
