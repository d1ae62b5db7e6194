#include "api/json/system.h"

#include <array>

namespace adjutant::api {
namespace {

// In the order of their enumerators.
constexpr std::array kKinds{"number", "distance", "flag",  "choice", "choices", "word",
                            "text",   "unit",     "units", "side",   "leader",  "brigade"};
constexpr std::array kRoles{"actor", "enemy", "ally", "any"};

JsonText field_json(const rules::FieldType& field) {
  JsonText object = JsonText::object({{"name", field.name},
                                      {"label", field.label},
                                      {"kind", name_in(kKinds, field.kind)},
                                      {"role", name_in(kRoles, field.role)},
                                      {"required", field.required},
                                      {"family", field.family},
                                      {"choices", field.choices},
                                      {"examples", field.examples}});
  if (field.kind == rules::FieldType::Kind::number) {
    object.add({{"min", field.min}, {"max", field.max}});
  }
  if (field.takes_dice) object.add({{"takes_dice", true}});
  if (!field.many.empty()) object.add({{"one", field.one}, {"many", field.many}});
  if (field.fallback) object.add({{"default", *field.fallback}});
  return object;
}

JsonText option_json(const rules::OptionType& option) {
  JsonText object = field_json(option.field);
  object.add({{"rule", option.rule}});
  return object;
}

JsonText step_json(const rules::StepType& step) {
  JsonText object = JsonText::object({{"name", step.name},
                                      {"label", step.label},
                                      {"die", step.die ? die_json(*step.die) : JsonText()},
                                      {"one", step.one},
                                      {"many", step.many},
                                      {"rolled_for", step.rolled_for},
                                      {"family", step.family}});
  if (step.named) object.add({{"named", true}});
  return object;
}

JsonText action_type_json(const rules::ActionType& type) {
  return JsonText::object({{"name", type.name},
                           {"label", type.label},
                           {"headline", type.headline},
                           {"rules", type.rules},
                           {"phases", type.phases},
                           {"facts", array_of(type.facts, field_json)},
                           {"steps", array_of(type.steps, step_json)},
                           {"decisions", array_of(type.decisions, field_json)},
                           {"calculations", array_of(type.calculations, field_json)},
                           {"outcomes", array_of(type.outcomes, field_json)},
                           {"shared", type.shared},
                           {"umpire_only", type.umpire_only},
                           {"may_be_secret", type.may_be_secret}});
}

JsonText published_json(const rules::ChartType::Published& cell) {
  return JsonText::object({{"row", cell.row},
                           {"column", cell.column},
                           {"value", cell.value},
                           {"reading", text_or_null(cell.reading)}});
}

JsonText chart_json(const rules::ChartType& chart) {
  return JsonText::object({{"name", chart.name},
                           {"label", chart.label},
                           {"rule", chart.rule},
                           {"row", field_json(chart.row)},
                           {"column", chart.column ? field_json(*chart.column) : JsonText()},
                           {"value", field_json(chart.value)},
                           {"published", array_of(chart.published, published_json)}});
}

JsonText rule_json(const rules::RuleText& rule) {
  return JsonText::object({{"id", rule.id}, {"text", rule.text}});
}

JsonText scenario_json(const rules::Scenario& scenario) {
  return JsonText::object({{"name", scenario.name},
                           {"label", scenario.label},
                           {"description", scenario.description},
                           {"notation", scenario.notation}});
}

}  // namespace

JsonText system_summary_json(const rules::System& system) {
  return JsonText::object({{"id", system.name},
                           {"label", system.label},
                           {"credit", system.credit},
                           {"version", system.version}});
}

JsonText system_json(const rules::System& system) {
  JsonText object = system_summary_json(system);
  object.add({{"rules", array_of(system.rules, rule_json)},
              {"unit_type", field_json(system.unit_type)},
              {"traits", array_of(system.traits, field_json)},
              {"counters", array_of(system.counters, field_json)},
              {"statuses", rules::names_of(system.statuses)},
              {"open_names", system.open_names},
              {"phases", system.phases(system.empty_battle())},
              {"sequence_rule", system.sequence_rule},
              {"options", array_of(system.options, option_json)},
              {"charts", array_of(system.charts, chart_json)},
              {"actions", array_of(system.actions, action_type_json)},
              {"scenarios", array_of(system.scenarios, scenario_json)}});
  return object;
}

}  // namespace adjutant::api
