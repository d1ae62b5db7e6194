// Charts, as a long list of cells, a grid, or a list of rows and their values.
#include <fmt/core.h>

#include <algorithm>

#include "rules/sheets/layout.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using namespace sheets;

constexpr std::string_view kMadeUp = "made-up";

class Cells {
 public:
  Cells(const System& system, bool made_up) : system_(system), made_up_(made_up) {}

  // A gap adds nothing. `heading` is that of the value's column.
  void add(const ChartType& chart, std::string_view row, std::string_view column,
           std::string_view heading, std::string_view text, const Address& address,
           bool made_up = false) {
    if (is_gap(chart.value, text)) return;
    on_row(address.row, [&] {
      const Cell cell = cell_named(chart, row, column);
      const CellValue value{read_cell_at(address, chart.value, heading, text, to_string(cell)),
                            made_up || made_up_};
      const auto [known, is_new] = charts_.emplace(cell, value);
      if (!is_new && known->second != value) {
        throw Error(heading, fmt::format("row {} already gives {} for the {}", lines_.at(cell),
                                         to_string(known->second.value), to_string(cell)));
      }
      lines_.emplace(cell, address.row);
    });
  }

  Charts take() {
    if (charts_.empty()) throw Error("", "the sheet gives no chart values");
    return std::move(charts_);
  }

 private:
  [[nodiscard]] Cell cell_named(const ChartType& chart, std::string_view row,
                                std::string_view column) const {
    const auto tidied = [](const FieldType& type, const char* field, std::string_view text) {
      return text.empty() ? "" : to_string(read_cell(type, field, text));
    };
    const std::string row_name = tidied(chart.row, "row", row);
    return system_.cell(chart.name, row_name,
                        tidied(chart.column.value_or(chart.row), "column", column));
  }

  const System& system_;
  bool made_up_;
  Charts charts_;
  std::map<Cell, int> lines_;
};

// "Fire", "fire chart" and "Made-up fire chart" all name it.
const ChartType* chart_titled(const System& system, std::string_view title) {
  std::string key = key_of(title);
  if (key.starts_with(kMadeUp)) key.erase(0, kMadeUp.size() + 1);
  for (const ChartType& chart : system.charts) {
    for (const std::string& name : {chart.name, key_of(chart.label)}) {
      if (key == name || key == name + "-chart" || key == name + "-table") return &chart;
    }
  }
  return nullptr;
}

const ChartType& chart_named(const System& system, std::string_view name) {
  if (const ChartType* chart = chart_titled(system, name)) return *chart;
  throw Error("chart", unknown("chart", name, names_of(system.charts)));
}

[[noreturn]] void refuse_other_chart(const ChartType& found, const ChartType& wanted, int row) {
  throw Error("chart",
              fmt::format("this is for the {} chart, but the {} chart is being read", found.name,
                          wanted.name),
              row);
}

bool titled_made_up(const Rows& rows) {
  for (std::size_t i = 0; i < rows.size() && has_one_cell(rows[i]); ++i) {
    if (key_of(rows[i].cells.back()).starts_with(kMadeUp)) return true;
  }
  return false;
}

// The long list

std::vector<Column> list_columns() {
  return {{field::text("chart", "Chart"), {"table", "name"}},
          {field::text("row", "Row")},
          {field::text("column", "Column"), {"col"}},
          {field::text("value", "Value")},
          {field::flag(kMadeUp, "Made up")}};
}

// A one-value chart may be headed "Column, Value", and is not a long list for that.
bool heads_a_long_list(const SheetRow& headings) {
  return std::any_of(headings.cells.begin(), headings.cells.end(), [](const std::string& cell) {
    return key_of(cell) == "row" || key_of(cell) == "chart";
  });
}

void read_list_row(const System& system, const Record& record, const ChartType* wanted,
                   Cells& cells) {
  const std::string name = record.cell("chart");
  if (name.empty() && wanted == nullptr) throw Error("chart", "say which chart this row is for");
  const ChartType& chart = name.empty() ? *wanted : chart_named(system, name);
  if (wanted != nullptr && &chart != wanted) refuse_other_chart(chart, *wanted, record.row);
  const FieldType flag = field::flag(kMadeUp, "");
  const std::string mark = record.cell(kMadeUp);
  const bool made_up = !is_gap(flag, mark) && to_string(read_cell(flag, kMadeUp, mark)) == "yes";
  std::string row = record.cell("row");
  std::string column = record.cell("column");
  // A dash or "n/a" stands for the heading that a one-value chart lacks. Elsewhere it is a name.
  if (!chart.column && !row.empty() && is_gap(chart.row, column)) column.clear();
  if (!chart.column && !column.empty() && is_gap(chart.row, row)) row.clear();
  cells.add(chart, row, column, "value", record.cell("value"), record.address("value"), made_up);
}

// One chart to a sheet

// The chart that the sheet's title names, or else its grid's corner.
const ChartType& chart_of(const System& system, const Rows& rows, const ChartType* wanted) {
  for (const SheetRow& row : rows) {
    const ChartType* titled = chart_titled(system, row.cells[first_filled(row)]);
    if (titled != nullptr && wanted == nullptr) return *titled;
    // Grids can look alike, but a list's own rows may share a chart's name.
    if (titled != nullptr && titled != wanted && wanted->column &&
        !fits(wanted->row, titled->name)) {
      refuse_other_chart(*titled, *wanted, row.number);
    }
    if (!has_one_cell(row)) break;
  }
  if (wanted != nullptr) return *wanted;
  throw Error("chart", fmt::format("say which chart this is (one of: {}), or give the sheet the "
                                   "headings chart, row, column and value",
                                   join(names_of(system.charts), ", ")));
}

// The first row, near the top, of which most cells past the first are headings of this type.
std::optional<std::size_t> find_heading_row(const Rows& rows, const FieldType& across) {
  for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsAboveHeadings); ++i) {
    if (is_remark(rows[i])) continue;
    int balance = 0;
    int fitting = 0;
    // A lone heading has a blank corner to its left, which a title has not.
    const std::size_t first = first_filled(rows[i]);
    const bool lone_heading = first > 0 && has_one_cell(rows[i]) && !across.choices.empty();
    for (std::size_t at = lone_heading ? first : first + 1; at < rows[i].cells.size(); ++at) {
      const std::string& cell = rows[i].cells[at];
      if (cell.empty() || is_left_out(cell)) continue;
      const bool fit = fits(across, cell);
      fitting += fit ? 1 : 0;
      balance += fit ? 1 : -1;
    }
    if (fitting > 0 && balance >= 0) return i;
  }
  return std::nullopt;
}

// The column that names the rows: the one with the most cells that could, the leftmost on a tie.
std::size_t find_label_column(const Rows& rows, std::size_t headings, const FieldType& down) {
  std::vector<int> fitting(kMaxSheetColumns);
  std::size_t leftmost = kMaxSheetColumns - 1;
  for (std::size_t i = headings + 1; i < std::min(rows.size(), headings + kMostRowsAboveHeadings);
       ++i) {
    if (has_one_cell(rows[i]) || is_remark(rows[i])) continue;
    leftmost = std::min(leftmost, first_filled(rows[i]));
    for (std::size_t at = 0; at < rows[i].cells.size() && !down.choices.empty(); ++at) {
      fitting[at] += fits(down, rows[i].cells[at]) && !whole_number(rows[i].cells[at]) ? 1 : 0;
    }
  }
  for (std::size_t at = 0; at < rows[headings].cells.size(); ++at) {
    if (is_heading_of(down, rows[headings].cells[at]) && fitting[at] >= fitting[leftmost]) {
      return at;
    }
  }
  const auto most = std::max_element(fitting.begin(), fitting.end());
  return *most > 0 ? most - fitting.begin() : leftmost;
}

class GridReader {
 public:
  // In a `turned` grid the chart's rows run across the top.
  GridReader(const System& system, const ChartType& chart, const Rows& rows, bool turned)
      : system_(system),
        chart_(chart),
        rows_(rows),
        turned_(turned),
        across_(turned ? chart.row : chart.column.value()),
        down_(turned ? chart.column.value() : chart.row),
        headings_(find_heading_row(rows, across_)) {}

  [[nodiscard]] bool has_headings() const { return headings_.has_value(); }

  void read(Cells& cells) const {
    const SheetRow& headings = rows_[headings_.value()];
    const std::size_t labels = find_label_column(rows_, *headings_, down_);
    for (std::size_t i = *headings_ + 1; i < rows_.size(); ++i) {
      const SheetRow& row = rows_[i];
      const std::string& first = row.cells[first_filled(row)];
      const ChartType* titled = fits(down_, first) ? nullptr : chart_titled(system_, first);
      if (titled != nullptr && titled != &chart_) refuse_other_chart(*titled, chart_, row.number);
      const bool note = has_one_cell(row) && !fits(chart_.value, first);
      if (!note && !is_remark(row) && row.cells != headings.cells) {
        read_row(row, headings, labels, cells);
      }
    }
  }

 private:
  void read_row(const SheetRow& row, const SheetRow& headings, std::size_t labels,
                Cells& cells) const {
    const std::string_view label = cell_at(row, labels);
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      const std::string_view heading = cell_at(headings, at);
      const std::string& text = row.cells[at];
      if (at == labels || text.empty() || (at < labels && heading.empty())) continue;
      if (is_left_out(heading) && !(!across_.choices.empty() && fits(across_, heading))) continue;
      if (heading.empty()) {
        throw Error(
            "", fmt::format("{} is in column {}, which has no heading", in_quotes(text), at + 1),
            row.number);
      }
      on_row(headings.number, [&] { read_cell(across_, heading, heading); });
      cells.add(chart_, turned_ ? heading : label, turned_ ? label : heading, heading, text,
                {row.number, at});
    }
  }

  const System& system_;
  const ChartType& chart_;
  const Rows& rows_;
  bool turned_;
  const FieldType& across_;
  const FieldType& down_;
  std::optional<std::size_t> headings_;
};

void read_grid(const System& system, const ChartType& chart, const Rows& rows, Cells& cells) {
  const GridReader upright(system, chart, rows, false);
  const GridReader turned(system, chart, rows, true);
  if (upright.has_headings()) return upright.read(cells);
  // Any word could head a row that has no fixed names, so the other side must bear it out.
  const auto names_a_column = [&](const SheetRow& row) {
    return fits(*chart.column, row.cells[first_filled(row)]);
  };
  if (turned.has_headings() && std::any_of(rows.begin(), rows.end(), names_a_column)) {
    return turned.read(cells);
  }
  const std::vector<std::string>& choices = chart.column->choices;
  throw Error("", fmt::format("no row has the {} chart's column headings: {}", chart.name,
                              choices.empty() ? chart.column->label : join(choices, ", ")));
}

// The rows' names in one row of the sheet, and their values in the next.
bool read_pairs_across(const ChartType& chart, const Rows& rows, Cells& cells) {
  const auto is_name = [&](const std::string& cell) {
    return fits(chart.row, cell) && !fits(chart.value, cell);
  };
  for (std::size_t i = 0; i + 1 < std::min(rows.size(), kMostRowsAboveHeadings); ++i) {
    const SheetRow& names = rows[i];
    if (chart.row.choices.empty() ||
        std::count_if(names.cells.begin(), names.cells.end(), is_name) < 2) {
      continue;
    }
    for (std::size_t next = i + 1; next < rows.size(); ++next) {
      const SheetRow& values = rows[next];
      for (std::size_t at = 0; at < values.cells.size() && !is_remark(values); ++at) {
        const std::string_view name = cell_at(names, at);
        const bool caption = at == first_filled(values) && !fits(chart.row, name) &&
                             !fits(chart.value, values.cells[at]);
        if (!caption) cells.add(chart, name, "", name, values.cells[at], {values.number, at});
      }
    }
    return true;
  }
  return false;
}

void read_pairs(const ChartType& chart, const Rows& rows, Cells& cells) {
  const std::vector<Column> columns{{chart.row, {"row"}},
                                    {chart.value, {"value", chart.name, key_of(chart.label)}}};
  if (const auto headings = find_headings(rows, columns)) {
    for (const Record& record : records_under(rows, *headings, columns)) {
      cells.add(chart, record.cell(chart.row.name), "", chart.value.name,
                record.cell(chart.value.name), record.address(chart.value.name));
    }
    return;
  }
  if (read_pairs_across(chart, rows, cells)) return;
  // With headings of the club's own or none, the list starts at the first row that could be in it.
  bool started = false;
  for (const SheetRow& row : rows) {
    if (has_one_cell(row) || is_remark(row)) continue;
    const std::size_t first = first_filled(row);
    const std::string& name = row.cells[first];
    const std::size_t at = row.cells[first + 1].empty() ? row.cells.size() - 1 : first + 1;
    const std::string& value = row.cells[at];
    started = started || fits(chart.value, value) ||
              (!chart.row.choices.empty() && fits(chart.row, name));
    if (!started) continue;
    if (&value != &row.cells.back() && fits(chart.value, row.cells.back())) {
      throw Error("", fmt::format("the {} chart has one value to a row", chart.name), row.number);
    }
    cells.add(chart, name, "", chart.value.name, value, {row.number, at});
  }
}

}  // namespace

Charts read_charts(const System& system, std::string_view csv, std::string_view chart) {
  const ChartType* wanted = chart.empty() ? nullptr : &chart_named(system, chart);
  const Rows rows = rows_of(csv);
  Cells cells(system, titled_made_up(rows));
  const std::vector<Column> columns = list_columns();
  const auto headings = find_headings(rows, columns);
  if (headings && heads_a_long_list(rows[*headings])) {
    const std::vector<Record> records = records_under(rows, *headings, columns);
    if (records.empty()) return {};  // as written for a club that has no charts yet
    for (const Record& record : records) {
      on_row(record.row, [&] { read_list_row(system, record, wanted, cells); });
    }
  } else if (const ChartType& type = chart_of(system, rows, wanted); type.column) {
    read_grid(system, type, rows, cells);
  } else {
    read_pairs(type, rows, cells);
  }
  return cells.take();
}

std::string write_charts(const Charts& charts) {
  std::string text(kCsvStart);
  text += csv_row({"chart", "row", "column", "value", std::string(kMadeUp)});
  for (const auto& [cell, value] : charts) {
    text += csv_row(
        {cell.chart, cell.row, cell.column, to_string(value.value), value.made_up ? "yes" : ""});
  }
  return text;
}

}  // namespace adjutant::rules
