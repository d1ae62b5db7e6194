#include "rules/system.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

template <class Type>
const Type& require(const std::vector<Type>& types, std::string_view name, std::string_view what) {
  if (const Type* type = find_named(types, name)) return *type;
  if (const Type* type = find_named(types, lower(plain_dashes(trim(name))))) return *type;
  throw Error("", unknown(what, name, names_of(types)));
}

std::string read_heading(const FieldType& type, std::string_view field, std::string_view text) {
  const std::string heading = spell(read_value(type, field, text));
  return type.kind == FieldType::Kind::word ? lower(heading) : heading;
}

}  // namespace

OptionType reading(RuleId rule, std::string_view name, std::string_view label,
                   const std::vector<std::string>& choices) {
  return {field::choice(name, label, choices).or_else(choices.front()), std::string(rule)};
}

const ActionType& System::action(std::string_view verb) const {
  return require(actions, verb, "verb");
}

const ChartType& System::chart(std::string_view chart_name) const {
  return require(charts, chart_name, "chart");
}

const OptionType& System::option(std::string_view option_name) const {
  for (const OptionType& type : options) {
    if (same_word(type.field.name, option_name)) return type;
  }
  std::vector<std::string> known;
  known.reserve(options.size());
  for (const OptionType& type : options) known.push_back(type.field.name);
  throw Error("", unknown("option", option_name, known));
}

Cell System::cell(std::string_view chart_name, std::string_view row,
                  std::string_view column) const {
  const ChartType& type = chart(chart_name);
  if (!type.column && row.empty()) std::swap(row, column);  // a list may be printed either way
  if (row.empty()) throw Error("row", fmt::format("the {} chart needs a row", type.name));
  if (column.empty() == type.column.has_value()) {
    throw Error("column", fmt::format("the {} chart {}", type.name,
                                      type.column ? "needs a column" : "has no columns"));
  }
  return {type.name, read_heading(type.row, "row", row),
          type.column ? read_heading(*type.column, "column", column) : ""};
}

const Value* System::published(const Cell& cell, const Battle& battle) const {
  for (const ChartType::Published& known : chart(cell.chart).published) {
    if (known.row != cell.row || known.column != cell.column) continue;
    const bool withdrawn = !known.reading.empty() && battle.options->at(known.reading) !=
                                                         option(known.reading).field.fallback;
    return withdrawn ? nullptr : &known.value;
  }
  return nullptr;
}

Battle System::empty_battle() const {
  Battle battle;
  for (const OptionType& type : options) {
    battle.options.edit()[type.field.name] = type.field.fallback.value();
  }
  return battle;
}

ActionType& follow_up(System& system, std::string_view verb, FollowUp more) {
  ActionType& type = system.actions.at(&system.action(verb) - system.actions.data());
  type.rule = [first = std::move(type.rule), then = std::move(more)](
                  const Battle& battle, const Action& action, Table& table) {
    Effects effects = first(battle, action, table);
    effects += then(battle, action, effects, table);
    return effects;
  };
  return type;
}

const System& system_named(std::string_view name) { return require(systems(), name, "system"); }

}  // namespace adjutant::rules
