#include "rules/shared_verbs/shared_verbs.h"

#include <fmt/core.h>

#include "rules/error.h"

namespace adjutant::rules {

void add_shared_verbs(System& system) {
  for (const ActionTypes& group : {sequence_verbs(), muster_verbs(system), house_rule_verbs(system),
                                   adjustment_verbs(system), regroup_verbs()}) {
    for (const ActionType& type : group) system.actions.emplace_back(type).shared = true;
  }
}

void check_room_for(const Battle& battle, const UnitId& id, std::string_view field) {
  if (battle.find(id) != nullptr) {
    throw Error(field, fmt::format("there is already a unit {}", in_quotes(id.text)));
  }
  if (battle.units.size() >= kMaxUnits) {
    throw Error("", fmt::format("over the limit of {} units a game", kMaxUnits));
  }
}

void check_room_in(const Unit& unit, Figures more, std::string_view field) {
  if (unit.figures + more <= kMaxFigures) return;
  throw Error(field, fmt::format("over the limit of {} figures a unit", kMaxFigures));
}

FieldType status_field(const System& system) {
  std::vector<std::string> statuses{kGood};
  statuses.insert(statuses.end(), system.statuses.begin(), system.statuses.end());
  statuses.insert(statuses.end(), {kDestroyed, kWithdrawn});
  if (!system.open_names) return field::choice("status", "Status", statuses);
  return field::word("status", "Status").such_as({statuses.begin(), statuses.end()});
}

FieldType counter_field(const System& system) {
  const std::vector<std::string> counters = names_of(system.counters);
  if (!system.open_names) return field::choice("counter", "Counter", counters);
  return field::word("counter", "Counter").such_as({counters.begin(), counters.end()});
}

FieldType x_field() { return field::number("x", "Inches from the left edge", 0, 1'000); }
FieldType y_field() { return field::number("y", "Inches from the far edge", 0, 1'000); }
FieldType facing_field() {
  return field::number("facing", "Degrees clockwise from the far edge", 0, 359);
}

}  // namespace adjutant::rules
