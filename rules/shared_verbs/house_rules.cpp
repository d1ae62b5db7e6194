// A club's own way of playing: its options and its chart cells.
#include <fmt/core.h>

#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"

namespace adjutant::rules {
namespace {

struct SetOption {
  std::string name;
  std::string value;
};

Effects set_option(const Battle&, const SetOption& order, Table& table) {
  const FieldType& option = table.system().option(order.name).field;
  return {OptionSet{option.name, read_value(option, "value", order.value)}};
}

struct SetCell {
  std::string name;
  std::optional<std::string> row;
  std::optional<std::string> column;
  std::string value;
  bool made_up = false;
};

Effects set_cell(const Battle& battle, const SetCell& order, Table& table) {
  const ChartType& chart = table.system().chart(order.name);
  const Cell cell =
      table.system().cell(chart.name, order.row.value_or(""), order.column.value_or(""));
  const Value value = read_value(chart.value, "value", order.value);
  if (const Value* published = table.system().published(cell, battle);
      published != nullptr && *published != value) {
    table.note(chart.rule, fmt::format("The published value is {}", to_string(*published)));
  }
  if (const auto doubt = chart.doubt != nullptr ? chart.doubt(cell, value) : std::nullopt) {
    table.warn(chart.rule, *doubt);
  }
  return {CellSet{cell, {value, order.made_up}}};
}

}  // namespace

ActionTypes house_rule_verbs(const System& system) {
  std::vector<std::string> options;
  options.reserve(system.options.size());
  for (const OptionType& option : system.options) options.push_back(option.field.name);
  return {
      Describe<SetOption>("option", "House rule", "House rule: {name} is {value}", set_option)
          .fact(&SetOption::name, field::choice("name", "Option", options))
          .fact(&SetOption::value, field::text("value", "Value"))
          .umpire_only()
          .never_secret()
          .done(),
      Describe<SetCell>("chart", "Chart cell", "Chart {name}[, {row}][, {column}]: {value}",
                        set_cell)
          .fact(&SetCell::name, field::choice("name", "Chart", names_of(system.charts)))
          .fact(&SetCell::row, field::text("row", "Row"))
          .fact(&SetCell::column, field::text("column", "Column"))
          .fact(&SetCell::value, field::text("value", "Value"))
          .fact(&SetCell::made_up, field::flag("made-up", "Made up, not from a printed chart"))
          .never_secret()
          .done(),
  };
}

}  // namespace adjutant::rules
