// The Table's calculated values, chart cells, decisions, outcomes and remarks.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/concat.h"
#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

constexpr std::size_t kUsualCalculations = 2;
constexpr std::size_t kUsualCells = 4;

const FieldType& described(const std::vector<FieldType>& types, const std::string& name) {
  const FieldType* type = find_named(types, name);
  if (type == nullptr) throw std::logic_error(name + " is not in its action's description");
  return *type;
}

Error not_a_number(const Value& value, std::string_view field) {
  return {field, fmt::format("{} is not a number", in_quotes(to_string(value)))};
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
  if (!calculation.terms.empty()) calculation.rule = calculation.terms.front().rule;
}

}  // namespace

Value Table::record(Calculation calculation, const std::function<void(Calculation&)>& calculate) {
  described(type_->calculations, calculation.name);
  const Value* ruling = find(action_->rulings, calculation.name);
  if (ruling == nullptr) {
    calculate(calculation);
  } else {
    try {
      calculate(calculation);
      calculation.calculated = calculation.value;
    } catch (const Suspended&) {
      calculation.calculated = std::nullopt;  // the ruling stands in for whatever is missing
    }
    calculation.overruled = true;
    calculation.value = *ruling;
  }
  working_.calculations.reserve(kUsualCalculations);
  return working_.calculations.emplace_back(std::move(calculation)).value;
}

int Table::record_sum(std::string_view name, const std::function<Sum()>& calculate) {
  const auto work_out = [&](Calculation& calculation) { add_up(calculation, calculate()); };
  return number_in(record({.name = lower(name)}, work_out), name);
}

int Table::rule(std::string_view name, const Sum& sum) {
  if (!records_values()) return sum.total();
  const auto work_out = [&](Calculation& calculation) { add_up(calculation, sum); };
  return number_in(record({.name = lower(name)}, work_out), name);
}

int Table::rule(std::string_view name, const Cell& cell) {
  return rule(name, [&] { return term(cell); });
}

std::string Table::record_word(std::string_view name, RuleId cited,
                               const std::function<std::string()>& calculate) {
  return to_string(record({.name = lower(name), .rule = std::string(cited)},
                          [&](Calculation& calculation) { calculation.value = calculate(); }));
}

Table::CellSources Table::sources_of(const Cell& cell) {
  const auto later = scene_->later_cells.find(cell);
  return {system().listing(cell), later != scene_->later_cells.end() ? &later->second : nullptr};
}

Table::FoundCell Table::look_up(const Cell& cell) {
  if (std::vector<Cell>& read = working_.cells; wants_working_ && !among(cell, read)) {
    read.reserve(kUsualCells);
    read.push_back(cell);
  }
  const Battle& battle = scene_->battle;
  if (const auto entered = battle.charts->find(cell); entered != battle.charts->end()) {
    return {&entered->second.value, entered->second.made_up};
  }
  const CellSources sources = sources_of(cell);
  if (const Value* value = system().published(sources.listed, battle)) return {value};
  if (scene_->later_cells_sought != nullptr && !prompt_) scene_->later_cells_sought->insert(cell);
  if (sources.later != nullptr) return {&sources.later->value, sources.later->made_up};
  // One that was entered in secret: see keep_secret.
  return {action_->audience.secret() ? battle.memory.value(field_name(cell)) : nullptr};
}

Table::FoundCell Table::require(const Cell& cell) {
  if (const FoundCell found = look_up(cell); found.value != nullptr) return found;
  const ChartType& chart = system().chart(cell.chart);
  Prompt prompt{.kind = Prompt::Kind::cell, .choices = chart.value.choices};
  if (prompt_) {
    supplied_cell_ = throw_away_answer(prompt, chart.value);
  } else {
    // A cell that nobody could enter would leave the action waiting for ever.
    static_cast<void>(system().cell(cell.chart, cell.row, cell.column));
    prompt.field = field_name(cell);
    prompt.text = concat({"Enter the ", cell_in_words(cell), ": ", chart.value.label});
    prompt.rule = chart.rule;
    prompt.cell = cell;
    supplied_cell_ = missing_cell(prompt, chart);
  }
  return {&supplied_cell_, true};
}

Value Table::cell(const Cell& cell) {
  const FoundCell found = require(cell);
  if (found.made_up && wants_working_) {
    note(system().chart(cell.chart).rule, concat({"Made-up value: ", cell_in_words(cell)}));
  }
  return *found.value;
}

Sum Table::term(const Cell& cell) {
  const FoundCell found = require(cell);
  const int* number = std::get_if<int>(found.value);
  if (number == nullptr) throw not_a_number(*found.value, field_name(cell));
  if (!wants_working_) return {*number, {}, {}};
  std::string reason = cell_in_words(cell);
  if (found.made_up) reason += " (made up)";
  return {*number, reason, system().chart(cell.chart).rule};
}

std::optional<Value> Table::known(const Cell& cell) {
  const Value* value = look_up(cell).value;
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

Value Table::decide(std::string_view step, RuleId cited, std::vector<std::string> choices,
                    std::string_view question) {
  const std::string name = lower(step);
  const FieldType& type = described(type_->decisions, name);
  if (const Value* decision = find(action_->decisions, name)) return *decision;
  if (type.fallback) return *type.fallback;
  if (choices.empty()) choices = type.choices;
  if (choices.empty() && type.kind == FieldType::Kind::flag) choices = {"yes", "no"};
  const Prompt prompt{
      .kind = Prompt::Kind::decision,
      .field = name,
      .text = question.empty() ? label_for(scene_->battle, type, name) : std::string(question),
      .rule = std::string(cited),
      .choices = std::move(choices)};
  return prompt_ ? throw_away_answer(prompt, type) : missing_decision(prompt, type);
}

std::string Table::choose(std::string_view step, RuleId cited, std::vector<std::string> choices,
                          std::string_view question) {
  return to_string(decide(step, cited, std::move(choices), question));
}

int Table::ask(std::string_view step, RuleId cited, std::string_view question) {
  return number_in(decide(step, cited, {}, question), step);
}

bool Table::stated(std::string_view step) const {
  if (action_->decisions.empty() && action_->rolls.empty()) return false;
  const std::string name = lower(step);
  return action_->decisions.contains(name) || action_->rolls.contains(name);
}

const Roll* Table::stated_roll(std::string_view step) const {
  return action_->rolls.empty() ? nullptr : find(action_->rolls, lower(step));
}

const Value* Table::stated_outcome(std::string_view name) {
  if (!wants_working_ && action_->outcomes.empty()) return nullptr;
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
  return value != nullptr ? std::optional(to_string(*value)) : std::nullopt;
}

void Table::note(RuleId cited, const Unit& unit, std::string_view text) {
  if (!wants_working_) return;
  working_.remarks.push_back(about(Remark::Kind::note, cited, unit, text));
}

void Table::warn(RuleId cited, const Unit& unit, std::string_view text) {
  if (!wants_working_) return;
  working_.remarks.push_back(about(Remark::Kind::warning, cited, unit, text));
}

void Table::bar(RuleId cited, const Unit& unit, std::string_view text) {
  if (detail_ == Detail::first_bar) abandoned_ = true;
  working_.remarks.push_back(wants_working_
                                 ? about(Remark::Kind::bar, cited, unit, text)
                                 : Remark{Remark::Kind::bar, std::string(cited), {}, unit.id});
}

void Table::note(RuleId cited, std::string_view text) {
  if (!wants_working_) return;
  working_.remarks.push_back({Remark::Kind::note, std::string(cited), std::string(text)});
}

void Table::warn(RuleId cited, std::string_view text) {
  if (!wants_working_) return;
  working_.remarks.push_back({Remark::Kind::warning, std::string(cited), std::string(text)});
}

void Table::wait_for(const Prompt& prompt) { throw Suspended{prompt}; }

Value Table::missing_decision(const Prompt& prompt, const FieldType& type) {
  return throw_away_answer(prompt, type);
}

Value Table::missing_cell(const Prompt& prompt, const ChartType& type) {
  return throw_away_answer(prompt, type.value);
}

}  // namespace adjutant::rules
