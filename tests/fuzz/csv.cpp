// Fuzzes the spreadsheet readers. The first byte picks the system, the second picks what the sheet
// is read as, and the rest is the file.
#include "rules/sheets/csv.h"

#include <algorithm>

#include "api/encoding/encoding.h"
#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "replay/history/battle_file.h"
#include "rules/sheets/sheets.h"

namespace adjutant::fuzz {
namespace {

// After these come the system's charts, each asked for by name.
enum ReadAs : std::uint8_t { cells, order_of_battle, any_charts, first_chart };

constexpr std::size_t kOneInSoManyIsStored = 4;

std::string sample(const rules::FieldType& field, std::size_t number) {
  if (!field.choices.empty()) return field.choices[number % field.choices.size()];
  if (!field.examples.empty())
    return rules::to_string(field.examples[number % field.examples.size()]);
  return std::to_string(number + 1);
}

std::string grid_of(const rules::ChartType& chart) {
  std::string text = rules::csv_row({chart.label});
  if (chart.column)
    text += rules::csv_row({"", sample(*chart.column, 0), sample(*chart.column, 1)});
  for (std::size_t row = 0; row < 2; ++row) {
    std::vector<std::string> cells{sample(chart.row, row), sample(chart.value, row)};
    if (chart.column) cells.push_back(sample(chart.value, row + 1));
    text += rules::csv_row(cells);
  }
  return text;
}

std::string roster_of(const rules::System& system) {
  std::vector<std::string> headings{"side", "name", "type", "figures", "brigade", "leader"};
  std::vector<std::string> unit{"Red", "1st Foot", sample(system.unit_type, 0), "12", "Van", "Ann"};
  for (const rules::FieldType& trait : system.traits) {
    headings.push_back(trait.name);
    unit.push_back(sample(trait, 0));
  }
  return rules::csv_row(headings) + rules::csv_row(unit);
}

void try_cells(std::string_view bytes) {
  std::vector<rules::SheetRow> rows;
  if (!accepted([&] { rows = rules::read_csv(bytes); })) return;
  std::string written(rules::kCsvStart);
  for (const rules::SheetRow& row : rows) written += rules::csv_row(row.cells);
  const std::vector<rules::SheetRow> again = rules::read_csv(written);
  const auto alike = [](const auto& a, const auto& b) { return a.cells == b.cells; };
  require(std::equal(rows.begin(), rows.end(), again.begin(), again.end(), alike),
          "cells are read back as written", written);
}

void try_order_of_battle(const rules::System& system, std::string_view bytes) {
  replay::Draft draft(replay::Opened{{system.name}});
  const bool mustered = accepted([&] {
    for (const rules::SheetAction& row : rules::read_order_of_battle(system, bytes)) {
      draft.declare(row.action);
    }
  });
  if (!mustered) return;
  if (!sampled(bytes, kOneInSoManyIsStored)) return;
  check_storage({}, draft.events(), draft.history());
  check_export(draft.history());
}

void try_charts(const rules::System& system, std::string_view bytes, std::string_view chart) {
  rules::Charts charts;
  if (!accepted([&] { charts = rules::read_charts(system, bytes, chart); })) return;
  const std::string written = rules::write_charts(charts);
  require(rules::read_charts(system, written) == charts, "charts are read back as written",
          written);
}

}  // namespace

Seeds seeds() {
  Seeds all;
  const auto add = [&](std::size_t system, std::size_t read_as, const std::string& sheet) {
    all.push_back(std::string{static_cast<char>(system), static_cast<char>(read_as)} + sheet);
  };
  for (const std::string& sheet : examples(".csv")) {
    for (const ReadAs read_as : {cells, order_of_battle, any_charts}) add(0, read_as, sheet);
  }
  for (std::size_t number = 0; number < rules::systems().size(); ++number) {
    const rules::System& system = rules::systems()[number];
    add(number, order_of_battle, roster_of(system));
    std::size_t read_as = first_chart;
    for (const rules::ChartType& chart : system.charts) add(number, read_as++, grid_of(chart));
  }
  return all;
}

void read(std::string_view bytes) {
  if (bytes.size() < 2) return;
  const auto pick = [&](std::size_t place, std::size_t count) {
    return static_cast<std::uint8_t>(bytes[place]) % count;
  };
  const rules::System& system = rules::systems()[pick(0, rules::systems().size())];
  const std::size_t read_as = pick(1, first_chart + system.charts.size());
  const std::string sheet = api::decode_file(bytes.substr(2));
  switch (read_as) {
    case cells: try_cells(sheet); break;
    case order_of_battle: try_order_of_battle(system, sheet); break;
    case any_charts: try_charts(system, sheet, ""); break;
    default: try_charts(system, sheet, system.charts[read_as - first_chart].name);
  }
}

// Random bytes reach all of a sheet's readers.
std::optional<std::string> improvise(std::string_view, unsigned) { return std::nullopt; }

}  // namespace adjutant::fuzz
