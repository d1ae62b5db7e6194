#include "rules/secrets.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/named_units.h"

namespace adjutant::rules {
namespace {

// The other units that an effect speaks of.
std::vector<UnitId> mentioned(const Effect& effect) {
  if (const auto* owes = std::get_if<Owes>(&effect)) return {owes->check.target};
  if (const auto* set = std::get_if<LeaderSet>(&effect)) return {set->leader.attached};
  const auto* memo = std::get_if<Remembers>(&effect);
  if (memo == nullptr) return {};
  if (memo->holds == Remembers::Holds::units) return list_in<UnitId>(memo->value);
  if (memo->holds == Remembers::Holds::no_unit) return {};
  // With no declared key, any word may be a unit's id.
  const auto* word = std::get_if<std::string>(&memo->value);
  return {UnitId{word != nullptr ? *word : ""}};
}

void check_audience(const Action& action, const ActionType& type, const Battle& battle) {
  if (!action.audience.secret()) return;
  if (!type.may_be_secret || !action.options.empty()) {
    throw Error("secret", "this changes the game for everyone, so it cannot be secret");
  }
  if (action.audience.kind == Audience::Kind::side) {
    try {
      static_cast<void>(battle[SideId{action.audience.name}]);
    } catch (const Error& error) {
      throw Error("secret", error.what());
    }
  }
}

void mark(Effect& effect, const Audience& audience) {
  if (const auto* set = std::get_if<CellSet>(&effect)) {
    effect =
        Remembers{.name = field_name(set->cell), .value = set->value.value, .lasts = Lasts::game};
  }
  std::visit(Overloaded{[&](Joins& joins) { joins.unit.audience = audience; },
                        [&](Remembers& memo) { memo.audience = memo.unit ? Audience{} : audience; },
                        [&](Forgets& memo) { memo.audience = memo.unit ? Audience{} : audience; },
                        [](auto&) {}},
             effect);
}

}  // namespace

bool has_secrets(const Battle& battle) {
  return !battle.secret_memory.empty() || battle.units.any_hidden();
}

Battle as_known_to(Battle battle, const Action& action, const ActionType& type) {
  check_audience(action, type, battle);
  for (const auto& [audience, memory] : battle.secret_memory) {
    if (!action.audience.sees(audience)) continue;
    for (const auto& [name, memo] : memory.memos) battle.memory.memos[name] = memo;
  }
  battle.secret_memory.clear();
  if (type.sees_hidden_units) return battle;
  battle.units.remove_if([&](const Unit& unit) { return !action.audience.sees(unit.audience); });
  battle.owed.remove_if([&](const Check& check) { return battle.find(check.unit) == nullptr; });
  return battle;
}

void keep_secret(Effects& effects, const Action& action, const ActionType& type,
                 const Battle& battle) {
  Battle so_far = battle;
  for (Effect& effect : effects) {
    const Unit* replaced =
        std::holds_alternative<Joins>(effect) ? so_far.find(subject(effect)) : nullptr;
    if (replaced != nullptr && !type.sees_hidden_units &&
        !action.audience.sees(replaced->audience)) {
      throw Error("id", fmt::format("there is already a unit {}", in_quotes(replaced->id.text)));
    }
    // Such a unit could never act with the rest of its side, since no audience would see both.
    if (std::holds_alternative<Joins>(effect) && replaced == nullptr &&
        action.audience.kind == Audience::Kind::person) {
      throw Error("secret", "a hidden unit is known to a side or to the umpire, not to one person");
    }
    if (replaced == nullptr && action.audience.secret()) mark(effect, action.audience);
    for (const UnitId& id : mentioned(effect)) {
      // A word that merely matches a unit of which the action knows nothing gives nothing away.
      const Unit* other = so_far.find(id);
      const bool known =
          other != nullptr && (type.sees_hidden_units || action.audience.sees(other->audience));
      if (known && !audience_of(effect, so_far).sees(other->audience)) {
        throw Error("", fmt::format("this would give away {}: reveal them first", other->name));
      }
    }
    rules::apply(so_far, effect);
  }
  // The rule itself counted only the units that it could see.
  if (so_far.units.size() > std::max(kMaxUnits, battle.units.size())) {
    throw Error("", fmt::format("over the limit of {} units a game", kMaxUnits));
  }
}

Audience audience_of(const Effect& effect, const Battle& battle) {
  if (const auto* joins = std::get_if<Joins>(&effect)) return joins->unit.audience;
  if (const Unit* unit = battle.find(subject(effect))) return unit->audience;
  if (const auto* remembers = std::get_if<Remembers>(&effect)) return remembers->audience;
  if (const auto* forgets = std::get_if<Forgets>(&effect)) return forgets->audience;
  return {};
}

Audience audience_for(const Action& action, const ActionType& type, const Battle& battle) {
  if (action.audience.secret() || type.sees_hidden_units) return action.audience;
  Audience audience;
  for (const NamedUnit& named : named_units(action, type, battle)) {
    if (audience.sees(named.unit.audience)) continue;
    audience = audience.secret() ? Audience{Audience::Kind::umpire, ""} : named.unit.audience;
  }
  return audience;
}

}  // namespace adjutant::rules
