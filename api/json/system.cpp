#include "api/json/system.h"

#include <array>
#include <nlohmann/json.hpp>

namespace adjutant::api {
namespace {

// In the order of their enumerators.
constexpr std::array kKinds{"number", "distance", "flag",  "choice", "choices", "word",
                            "text",   "unit",     "units", "side",   "leader",  "brigade"};
constexpr std::array kRoles{"actor", "enemy", "ally", "any"};

Json field_json(const rules::FieldType& field) {
  Json object = {{"name", field.name},
                 {"label", field.label},
                 {"kind", name_in(kKinds, field.kind)},
                 {"role", name_in(kRoles, field.role)},
                 {"required", field.required},
                 {"family", field.family},
                 {"choices", field.choices},
                 {"examples", list_json(field.examples, value_json)}};
  if (field.kind == rules::FieldType::Kind::number) {
    object["min"] = field.min;
    object["max"] = field.max;
  }
  if (field.fallback) object["default"] = value_json(*field.fallback);
  return object;
}

Json option_json(const rules::OptionType& option) {
  Json object = field_json(option.field);
  object["rule"] = option.rule;
  return object;
}

Json step_json(const rules::StepType& step) {
  return {{"name", step.name},
          {"label", step.label},
          {"die", step.die ? die_json(*step.die) : JsonText()},
          {"one", step.one},
          {"many", step.many},
          {"rolled_for", step.rolled_for},
          {"family", step.family}};
}

Json action_type_json(const rules::ActionType& type) {
  return {{"name", type.name},
          {"label", type.label},
          {"headline", type.headline},
          {"rules", type.rules},
          {"phases", type.phases},
          {"facts", list_json(type.facts, field_json)},
          {"steps", list_json(type.steps, step_json)},
          {"decisions", list_json(type.decisions, field_json)},
          {"calculations", list_json(type.calculations, field_json)},
          {"outcomes", list_json(type.outcomes, field_json)},
          {"shared", type.shared},
          {"umpire_only", type.umpire_only},
          {"may_be_secret", type.may_be_secret}};
}

Json published_json(const rules::ChartType::Published& cell) {
  return {{"row", cell.row},
          {"column", cell.column},
          {"value", value_json(cell.value)},
          {"reading", text_or_null(cell.reading)}};
}

Json chart_json(const rules::ChartType& chart) {
  return {{"name", chart.name},
          {"label", chart.label},
          {"rule", chart.rule},
          {"row", field_json(chart.row)},
          {"column", chart.column ? field_json(*chart.column) : Json()},
          {"value", field_json(chart.value)},
          {"published", list_json(chart.published, published_json)}};
}

Json rule_json(const rules::RuleText& rule) { return {{"id", rule.id}, {"text", rule.text}}; }

Json scenario_json(const rules::Scenario& scenario) {
  return {{"name", scenario.name},
          {"label", scenario.label},
          {"description", scenario.description},
          {"notation", scenario.notation}};
}

}  // namespace

Json system_summary_json(const rules::System& system) {
  return {{"id", system.name},
          {"label", system.label},
          {"credit", system.credit},
          {"version", system.version}};
}

Json system_json(const rules::System& system) {
  Json object = system_summary_json(system);
  object.update(Json{{"rules", list_json(system.rules, rule_json)},
                     {"unit_type", field_json(system.unit_type)},
                     {"traits", list_json(system.traits, field_json)},
                     {"counters", list_json(system.counters, field_json)},
                     {"statuses", system.statuses},
                     {"open_names", system.open_names},
                     {"phases", system.phases(system.empty_battle())},
                     {"sequence_rule", system.sequence_rule},
                     {"options", list_json(system.options, option_json)},
                     {"charts", list_json(system.charts, chart_json)},
                     {"actions", list_json(system.actions, action_type_json)},
                     {"scenarios", list_json(system.scenarios, scenario_json)}});
  return object;
}

}  // namespace adjutant::api
