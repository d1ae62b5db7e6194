#include "rules/named_units.h"

namespace adjutant::rules {

std::vector<NamedId> unit_ids_in(const Action& action, const ActionType& type) {
  constexpr std::size_t kActorAndTarget = 2;
  std::vector<NamedId> named;
  for (const FieldType& fact : type.facts) {
    const bool list = fact.kind == FieldType::Kind::units;
    if (!list && fact.kind != FieldType::Kind::unit) continue;
    const Value* value = find(action.facts, fact.name);
    if (value == nullptr) continue;
    named.reserve(kActorAndTarget);
    if (list) {
      for (UnitId& id : list_in<UnitId>(*value)) named.push_back({fact, std::move(id)});
    } else {
      named.push_back({fact, {to_string(*value)}});
    }
  }
  return named;
}

std::vector<NamedUnit> named_units(const Action& action, const ActionType& type,
                                   const Battle& battle) {
  std::vector<NamedUnit> named;
  for (const auto& [fact, id] : unit_ids_in(action, type)) {
    if (const Unit* unit = battle.find(id)) named.push_back({fact, *unit});
  }
  return named;
}

const Unit& unit_named(const Battle& battle, const Action& action, const std::string& fact) {
  return battle[UnitId{to_string(action.facts.at(fact))}];
}

}  // namespace adjutant::rules
