#include "rules/named_units.h"

#include "rules/text.h"

namespace adjutant::rules {

std::vector<NamedUnit> named_units(const Action& action, const ActionType& type,
                                   const Battle& battle) {
  constexpr std::size_t kActorAndTarget = 2;
  std::vector<NamedUnit> named;
  named.reserve(kActorAndTarget);
  for (const FieldType& fact : type.facts) {
    const bool list = fact.kind == FieldType::Kind::units;
    if (!list && fact.kind != FieldType::Kind::unit) continue;
    const Value* value = find(action.facts, fact.name);
    if (value == nullptr) continue;
    const auto add = [&](std::string id) {
      if (const Unit* unit = battle.find(UnitId{std::move(id)})) named.push_back({fact, *unit});
    };
    if (list) {
      for (std::string& id : split(spell(*value), ",")) add(std::move(id));
    } else {
      add(spell(*value));
    }
  }
  return named;
}

const Unit& unit_named(const Battle& battle, const Action& action, const std::string& fact) {
  return battle[UnitId{spell(action.facts.at(fact))}];
}

}  // namespace adjutant::rules
