// The small words that the rest of the rules are written in.
#pragma once

#include <compare>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "rules/same_name.h"

namespace adjutant::rules {

using Figures = int;
using Turn = int;
// A rule's id on its system's sheet, such as "FD-12".
using RuleId = std::string_view;

// A name chosen by the scribe. An empty one names nothing.
template <class Of>
struct Id {
  std::string text;
  explicit operator bool() const { return !text.empty(); }
  [[gnu::always_inline]] bool operator==(const Id& other) const { return text == other.text; }
  auto operator<=>(const Id&) const = default;
};
using UnitId = Id<struct Unit>;
using SideId = Id<struct Side>;
using LeaderId = Id<struct Leader>;
using BrigadeId = Id<struct Brigade>;

// A stated fact, a chart cell or a ruling. A flag is "yes" or "no".
using Value = std::variant<int, std::string>;
std::string to_string(const Value& value);

template <class T>
using Named = std::map<std::string, T, NameOrder>;

template <class T>
const T* find(const Named<T>& named, std::string_view name) {
  if (named.empty()) return nullptr;
  const auto found = named.find(name);
  return found == named.end() ? nullptr : &found->second;
}

// A distance on the table, which the scribe may give in fractions of an inch.
struct Distance {
  int hundredths = 0;
  [[nodiscard]] bool within(int inches) const { return hundredths <= inches * 100; }
  [[nodiscard]] bool under(int inches) const { return hundredths < inches * 100; }
};
std::string to_string(Distance distance);

// A place in a chart. A chart with one value to a row has no column.
struct Cell {
  std::string chart;
  std::string row;
  std::string column;
  bool operator==(const Cell&) const = default;
  // By chart, row and column. Equal names are told far more quickly than they are put in order.
  bool operator<(const Cell& other) const {
    if (chart != other.chart) return NameOrder{}(chart, other.chart);
    return row != other.row ? NameOrder{}(row, other.row) : NameOrder{}(column, other.column);
  }
  auto operator<=>(const Cell&) const = default;
};
// "fire chart, militia, A"
std::string to_string(const Cell& cell);
// The field that states the cell's value: "chart.fire.militia.A".
std::string field_name(const Cell& cell);

struct CellValue {
  Value value;
  bool made_up = false;
  bool operator==(const CellValue&) const = default;
};
using Charts = std::map<Cell, CellValue>;

// Who may know of something. The umpire may know everything.
struct Audience {
  enum class Kind { everyone, side, person, umpire };
  Kind kind = Kind::everyone;
  std::string name;  // of the side or person, in lower case

  [[nodiscard]] bool secret() const { return kind != Kind::everyone; }
  // Whether this audience may know of what is meant for `other`.
  [[nodiscard]] bool sees(const Audience& other) const {
    return !other.secret() || kind == Kind::umpire || other == *this;
  }
  auto operator<=>(const Audience&) const = default;
};
// "everyone", "umpire", "side:british" or "person:ann". A bare name is read as a side's.
std::string to_string(const Audience& audience);
Audience read_audience(std::string_view text);

// Lets std::visit take one lambda for each alternative.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace adjutant::rules
