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
  const std::string heading = to_string(read_value(type, field, text));
  return type.kind == FieldType::Kind::word ? lower(heading) : heading;
}

}  // namespace

StepType rerolls_of(StepType step) {
  step.name = again_step(step.name);
  step.label += " (re-rolls)";
  return step;
}

FieldType kept_of(const StepType& step) {
  return field::text(kept_decision(step.name), step.label + ": the die that is kept");
}

OptionType reading(RuleId rule, std::string_view name, std::string_view label,
                   const std::vector<std::string>& choices) {
  return {field::choice(name, label, choices).or_else(choices.front()), std::string(rule)};
}

OptionType OptionType::until_version(int version, Value value) const {
  OptionType option = *this;
  option.earlier[version] = std::move(value);
  return option;
}

const Value& OptionType::default_in(int version) const {
  const auto then = earlier.lower_bound(version);
  return then != earlier.end() ? then->second : field.fallback.value();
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

Condition System::condition(std::string_view status) const {
  const StatusType* own = find_named(statuses, status);
  return own != nullptr ? own->condition : usual_condition(status);
}

const ChartType::Published* System::listing(const Cell& cell) const {
  for (const ChartType::Published& known : chart(cell.chart).published) {
    if (known.row == cell.row && known.column == cell.column) return &known;
  }
  return nullptr;
}

const Value* System::published(const ChartType::Published* listed, const Battle& battle) const {
  if (listed == nullptr) return nullptr;
  const bool withdrawn = !listed->reading.empty() && battle.options->at(listed->reading) !=
                                                         option(listed->reading).field.fallback;
  return withdrawn ? nullptr : &listed->value;
}

const Value* System::published(const Cell& cell, const Battle& battle) const {
  return published(listing(cell), battle);
}

Battle System::empty_battle(int begun_under) const {
  Battle battle{.terms = terms};
  for (const OptionType& type : options) {
    battle.options.edit()[type.field.name] = type.default_in(begun_under);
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

}  // namespace adjutant::rules
