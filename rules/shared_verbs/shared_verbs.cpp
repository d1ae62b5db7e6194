#include "rules/shared_verbs/shared_verbs.h"

#include <fmt/core.h>

#include "rules/error.h"
#include "rules/victory.h"

namespace adjutant::rules {

void add_shared_verbs(System& system) {
  for (const ActionTypes& group :
       {sequence_verbs(), muster_verbs(system), arming_verbs(system), house_rule_verbs(system),
        adjustment_verbs(system), regroup_verbs(), scoring_verbs(system), presentation_verbs()}) {
    for (const ActionType& type : group) {
      // A system keeps a verb of its own that a later release has made a shared one.
      if (find_named(system.actions, type.name) != nullptr) continue;
      system.actions.emplace_back(type).shared = true;
    }
  }
}

std::vector<FieldType> trait_fields_of(const System& system) {
  std::vector<FieldType> traits = system.traits;
  if (find_named(traits, kPointsTrait) == nullptr) {
    traits.push_back(field::number(kPointsTrait, "Points that the unit is worth", 0, kMaxNumber));
  }
  return traits;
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
  std::vector<std::string> statuses = names_of(system.statuses);
  statuses.insert(statuses.begin(), kGood);
  statuses.insert(statuses.end(), {kDestroyed, kWithdrawn});
  if (!system.open_names) return field::choice("status", "Status", statuses);
  return field::words("status", "Status").such_as({statuses.begin(), statuses.end()});
}

FieldType counter_field(const System& system) {
  const std::vector<std::string> counters = names_of(system.counters);
  if (!system.open_names) return field::choice("counter", "Counter", counters);
  return field::words("counter", "Counter").such_as({counters.begin(), counters.end()});
}

FieldType x_field() { return field::number("x", "Inches from the left edge", 0, 1'000); }
FieldType y_field() { return field::number("y", "Inches from the far edge", 0, 1'000); }
FieldType facing_field() {
  return field::number("facing", "Degrees clockwise from the far edge", 0, 359);
}

}  // namespace adjutant::rules
