// The Table's calculated values, chart cells, decisions, outcomes and remarks.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/among.h"
#include "rules/concat.h"
#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

constexpr std::size_t kUsualCalculations = 2;

const FieldType& described(const std::vector<FieldType>& types, const std::string& name) {
  const FieldType* type = find_named(types, name);
  if (type == nullptr) throw std::logic_error(name + " is not in its action's description");
  return *type;
}

Error not_a_number(const Value& value, std::string_view field) {
  return {field, fmt::format("{} is not a number", in_quotes(spell(value)))};
}

int number_in(const Value& value, std::string_view field) {
  if (const int* number = std::get_if<int>(&value)) return *number;
  throw not_a_number(value, field);
}

Remark about(Remark::Kind kind, RuleId cited, const Unit& unit, std::string_view text) {
  return {kind, std::string(cited), concat({unit.name, " ", text}), unit.id};
}

void add_up(Calculation& calculation, const Sum& sum) {
  calculation.value = sum.total();
  calculation.terms = sum.terms();
  if (!sum.terms().empty()) calculation.rule = sum.terms().front().rule;
}

}  // namespace

Sum& Sum::add(int value, std::string_view reason, RuleId rule) {
  terms_.push_back({value, std::string(reason), std::string(rule)});
  return *this;
}

Sum& Sum::add_if(bool applies, int value, std::string_view reason, RuleId rule) {
  return applies ? add(value, reason, rule) : *this;
}

Sum& Sum::add(const Sum& more) {
  terms_.insert(terms_.end(), more.terms_.begin(), more.terms_.end());
  return *this;
}

int Sum::total() const {
  std::int64_t total = 0;
  for (const Term& term : terms_) total += term.value;
  return static_cast<int>(std::clamp<std::int64_t>(total, -kMaxNumber, kMaxNumber));
}

Value Table::record(Calculation calculation, const std::function<void(Calculation&)>& calculate) {
  described(type_->calculations, calculation.name);
  const Value* ruling = find(action_->rulings, calculation.name);
  if (ruling == nullptr) {
    calculate(calculation);
  } else {
    try {
      calculate(calculation);
      calculation.calculated = calculation.value;
    } catch (const Waiting&) {
      calculation.calculated = std::nullopt;  // the ruling stands in for whatever is missing
    }
    calculation.overruled = true;
    calculation.value = *ruling;
  }
  working_.calculations.reserve(kUsualCalculations);
  return working_.calculations.emplace_back(std::move(calculation)).value;
}

int Table::rule(std::string_view name, const std::function<Sum()>& calculate) {
  const auto work_out = [&](Calculation& calculation) { add_up(calculation, calculate()); };
  return number_in(record({.name = lower(name)}, work_out), name);
}

int Table::rule(std::string_view name, const Sum& sum) {
  const auto work_out = [&](Calculation& calculation) { add_up(calculation, sum); };
  return number_in(record({.name = lower(name)}, work_out), name);
}

int Table::rule(std::string_view name, const Cell& cell) {
  return rule(name, [&] { return term(cell); });
}

std::string Table::rule_word(std::string_view name, RuleId cited,
                             const std::function<std::string()>& calculate) {
  return spell(record({.name = lower(name), .rule = std::string(cited)},
                      [&](Calculation& calculation) { calculation.value = calculate(); }));
}

std::optional<CellValue> Table::look_up(const Cell& cell) {
  std::vector<Cell>& read = working_.cells;
  if (!among(cell, read)) read.push_back(cell);

  const Charts& entered = *scene_->battle.charts;
  if (const auto found = entered.find(cell); found != entered.end()) return found->second;
  if (const Value* value = system().published(cell, scene_->battle)) return CellValue{*value};
  const Charts& later = scene_->later_cells;
  if (const auto found = later.find(cell); found != later.end()) return found->second;
  return std::nullopt;
}

CellValue Table::require(const Cell& cell) {
  if (auto value = look_up(cell)) return *std::move(value);
  const ChartType& chart = system().chart(cell.chart);
  // A cell that nobody could enter would leave the action waiting for ever.
  static_cast<void>(system().cell(cell.chart, cell.row, cell.column));
  const Prompt prompt{.kind = Prompt::Kind::cell,
                      .field = field_name(cell),
                      .text = fmt::format("Enter the {}: {}", spell(cell), chart.value.label),
                      .rule = chart.rule,
                      .choices = chart.value.choices,
                      .cell = cell};
  return {missing_cell(prompt, chart), true};
}

Value Table::cell(const Cell& cell) {
  const CellValue found = require(cell);
  if (found.made_up) note(system().chart(cell.chart).rule, "Made-up value: " + spell(cell));
  return found.value;
}

Sum Table::term(const Cell& cell) {
  const CellValue found = require(cell);
  const int* number = std::get_if<int>(&found.value);
  if (number == nullptr) throw not_a_number(found.value, field_name(cell));
  std::string reason = spell(cell);
  if (found.made_up) reason += " (made up)";
  return {*number, reason, system().chart(cell.chart).rule};
}

std::optional<Value> Table::known(const Cell& cell) {
  const auto found = look_up(cell);
  return found ? std::optional(found->value) : std::nullopt;
}

Value Table::decide(std::string_view step, RuleId cited, std::vector<std::string> choices) {
  const std::string name = lower(step);
  const FieldType& type = described(type_->decisions, name);
  if (const Value* decision = find(action_->decisions, name)) return *decision;
  if (type.fallback) return *type.fallback;
  if (choices.empty()) choices = type.choices;
  if (choices.empty() && type.kind == FieldType::Kind::flag) choices = {"yes", "no"};
  return missing_decision({.kind = Prompt::Kind::decision,
                           .field = name,
                           .text = type.label,
                           .rule = std::string(cited),
                           .choices = std::move(choices)},
                          type);
}

std::string Table::choose(std::string_view step, RuleId cited, std::vector<std::string> choices) {
  return spell(decide(step, cited, std::move(choices)));
}

int Table::ask(std::string_view step, RuleId cited) {
  return number_in(decide(step, cited, {}), step);
}

bool Table::stated(std::string_view step) const {
  const std::string name = lower(step);
  return action_->decisions.contains(name) || action_->rolls.contains(name);
}

const Value* Table::stated_outcome(std::string_view name) {
  const std::string key = lower(name);
  described(type_->outcomes, key);
  const Value* value = find(action_->outcomes, key);
  std::vector<std::string>& taken = working_.outcomes;
  if (value != nullptr && !among(key, taken)) {
    taken.push_back(key);
  }
  return value;
}

std::optional<int> Table::outcome(std::string_view name) {
  const Value* value = stated_outcome(name);
  return value != nullptr ? std::optional(number_in(*value, name)) : std::nullopt;
}

std::optional<std::string> Table::outcome_word(std::string_view name) {
  const Value* value = stated_outcome(name);
  return value != nullptr ? std::optional(spell(*value)) : std::nullopt;
}

void Table::note(RuleId cited, const Unit& unit, std::string_view text) {
  working_.remarks.push_back(about(Remark::Kind::note, cited, unit, text));
}

void Table::warn(RuleId cited, const Unit& unit, std::string_view text) {
  working_.remarks.push_back(about(Remark::Kind::warning, cited, unit, text));
}

void Table::bar(RuleId cited, const Unit& unit, std::string_view text) {
  working_.remarks.push_back(about(Remark::Kind::bar, cited, unit, text));
}

void Table::note(RuleId cited, std::string_view text) {
  working_.remarks.push_back({Remark::Kind::note, std::string(cited), std::string(text)});
}

void Table::warn(RuleId cited, std::string_view text) {
  working_.remarks.push_back({Remark::Kind::warning, std::string(cited), std::string(text)});
}

void Table::wait_for(const Prompt& prompt) { throw Waiting{prompt}; }

Value Table::missing_decision(const Prompt& prompt, const FieldType&) { wait_for(prompt); }
Value Table::missing_cell(const Prompt& prompt, const ChartType&) { wait_for(prompt); }

}  // namespace adjutant::rules
