#include "rules/describe.h"

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

// Gives the id as the battle spells it.
template <class T>
void bind_id(const Battle& battle, const Value& value, Id<T>& member) {
  member = battle[Id<T>{spell(value)}].id;
}

}  // namespace

void bind_fact(const Battle&, const Value& value, int& member) {
  if (!std::holds_alternative<int>(value)) throw Error("", "a number is needed");
  member = std::get<int>(value);
}

void bind_fact(const Battle&, const Value& value, bool& member) { member = spell(value) == "yes"; }
void bind_fact(const Battle&, const Value& value, Distance& member) { member = distance_of(value); }
void bind_fact(const Battle&, const Value& value, std::string& member) { member = spell(value); }

void bind_fact(const Battle&, const Value& value, std::vector<std::string>& member) {
  member = split(spell(value), ",");
}

void bind_fact(const Battle& battle, const Value& value, std::vector<UnitId>& member) {
  for (const std::string& id : split(spell(value), ",")) bind_id(battle, id, member.emplace_back());
}

void bind_fact(const Battle& battle, const Value& value, UnitId& member) {
  bind_id(battle, value, member);
}

void bind_fact(const Battle& battle, const Value& value, SideId& member) {
  bind_id(battle, value, member);
}

void bind_fact(const Battle& battle, const Value& value, LeaderId& member) {
  bind_id(battle, value, member);
}

void bind_fact(const Battle& battle, const Value& value, BrigadeId& member) {
  bind_id(battle, value, member);
}

Description::Description(std::string_view verb, std::string_view label, std::string_view headline,
                         Run run)
    : type_{.name = std::string(verb),
            .label = std::string(label),
            .headline = std::string(headline)},
      run_(std::move(run)) {}

void Description::add_fact(FieldType fact, bool may_be_left_out, Binder binder) {
  fact.required = fact.required || !(may_be_left_out || fact.fallback);
  type_.facts.push_back(std::move(fact));
  binders_.push_back(std::move(binder));
}

ActionType Description::done() {
  type_.rule = [facts = type_.facts, binders = std::move(binders_), run = std::move(run_)](
                   const Battle& battle, const Action& action, Table& table) {
    const auto bind = [&](const FieldType& fact, const Binder& binder, void* order) {
      const Value* value = find(action.facts, fact.name);
      if (value == nullptr && fact.fallback) value = &*fact.fallback;
      if (value == nullptr && fact.required) throw Error(fact.name, "this field is needed");
      try {
        if (value != nullptr) binder(battle, *value, order);
      } catch (const Error& error) {
        throw Error(fact.name, error.what());
      }
    };
    const auto fill = [&](void* order) {
      for (std::size_t i = 0; i < facts.size(); ++i) bind(facts[i], binders[i], order);
    };
    return run(battle, fill, table);
  };
  return std::move(type_);
}

}  // namespace adjutant::rules
