// What commands print: lines, tables, JSON and a battle in words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/http/json_text.h"
#include "replay/history/moment.h"

namespace adjutant::cli {

// The text with no control character that a terminal would obey, but for line ends and tabs.
std::string printable(std::string_view text);
// To standard output, with a line end.
void print_line(std::string_view text = "");
// Each column as wide as its widest cell, indented by two.
void print_table(const std::vector<std::vector<std::string>>& rows);
void print_json(const api::http::JsonText& value);

void print_title(const replay::History& history);
// With `sums`, every calculated value and every face too.
void print_timeline(const replay::History& history, replay::ActionId upto, bool sums);
void print_state(const replay::History& history, const replay::Moment& moment);

}  // namespace adjutant::cli
