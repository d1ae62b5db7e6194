// A club's charts and orders of battle, to and from spreadsheets saved as CSV.
//
// A sheet is read whole or not at all. An Error has the row as its line, and the column's heading
// as its field.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

// Reads a list headed chart, row, column, value; or, for the one `chart` named, a grid or a list of
// rows and their values. With no `chart`, the sheet must name its own. A blank cell is a gap.
Charts read_charts(const System& system, std::string_view csv, std::string_view chart = {});
// A whole file, as the list that holds any number of charts.
std::string write_charts(const Charts& charts);

struct SheetAction {
  int row = 0;  // to give as the line of any Error that playing it throws
  Action action;
};

// The `side`, `leader`, `brigade` and `unit` actions that muster a sheet with a row for each unit,
// in the order to play them. Sides, leaders and brigades that `battle` already has are reused. Rows
// that name no side are for `side`, if one is given.
std::vector<SheetAction> read_order_of_battle(const System& system, std::string_view csv,
                                              const Battle& battle = {},
                                              std::string_view side = {});

}  // namespace adjutant::rules
