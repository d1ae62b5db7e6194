#include "rules/describe.h"

#include "rules/error.h"
#include "rules/table/table.h"

namespace adjutant::rules {
namespace {

// Gives the id as the battle spells it.
template <class T>
void bind_id(const Battle& battle, const Value& value, Id<T>& member) {
  member = battle[Id<T>{to_string(value)}].id;
}

}  // namespace

void bind_fact(const Battle&, const Value& value, int& member) {
  if (!std::holds_alternative<int>(value)) throw Error("", "a number is needed");
  member = std::get<int>(value);
}

void bind_fact(const Battle&, const Value& value, bool& member) {
  member = to_string(value) == "yes";
}
void bind_fact(const Battle&, const Value& value, Distance& member) { member = distance_of(value); }
void bind_fact(const Battle&, const Value& value, std::string& member) {
  member = to_string(value);
}

void bind_fact(const Battle&, const Value& value, std::vector<std::string>& member) {
  member = list_in<std::string>(value);
}

void bind_fact(const Battle& battle, const Value& value, std::vector<UnitId>& member) {
  member.clear();
  for (const UnitId& id : list_in<UnitId>(value)) member.push_back(battle[id].id);
}

void bind_fact(const Battle& battle, const Value& value, UnitId& member) {
  const auto* text = std::get_if<std::string>(&value);
  const Unit* unit = text != nullptr ? battle.units.find(*text) : nullptr;
  if (unit == nullptr) return bind_id(battle, value, member);
  if (member != unit->id) member = unit->id;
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
                         MakeOrder make_order, Run run)
    : type_{.name = std::string(verb),
            .label = std::string(label),
            .headline = std::string(headline)},
      make_order_(make_order),
      run_(std::move(run)) {}

void Description::add_fact(FieldType fact, bool may_be_left_out, Binder binder) {
  fact.required = fact.required || !(may_be_left_out || fact.fallback);
  type_.facts.push_back(std::move(fact));
  binders_.push_back(std::move(binder));
}

// Fills the struct from an action's facts, and runs the rule on it.
class Description::Rule {
 public:
  explicit Rule(Description& described)
      : facts_(described.type_.facts),
        binders_(std::move(described.binders_)),
        make_order_(described.make_order_),
        run_(std::move(described.run_)) {}

  Effects operator()(const Battle& battle, const Action& action, Table& table) const {
    BoundFacts* kept = table.bound_facts(action);
    if (kept != nullptr && kept->description == this) {
      for (const auto& [place, value] : kept->ids) bind(place, battle, *value, kept->order.get());
      return run_(battle, kept->order.get(), table);
    }
    BoundFacts bound = bind_all(battle, action);
    const void* order = bound.order.get();
    if (kept != nullptr && kept->description == nullptr) *kept = std::move(bound);
    return run_(battle, order, table);
  }

 private:
  void bind(std::size_t place, const Battle& battle, const Value& value, void* order) const {
    try {
      binders_[place].bind(battle, value, order);
    } catch (const Error& error) {
      throw Error(facts_[place].name, error.what());
    }
  }

  [[nodiscard]] BoundFacts bind_all(const Battle& battle, const Action& action) const {
    BoundFacts bound{this, make_order_()};
    for (std::size_t place = 0; place < facts_.size(); ++place) {
      const FieldType& fact = facts_[place];
      const Value* value = find(action.facts, fact.name);
      if (value == nullptr && fact.fallback) value = &*fact.fallback;
      if (value == nullptr && fact.required) throw Error(fact.name, "this field is needed");
      if (value == nullptr) continue;
      bind(place, battle, *value, bound.order.get());
      if (binders_[place].reads_battle) bound.ids.emplace_back(place, value);
    }
    return bound;
  }

  std::vector<FieldType> facts_;
  std::vector<Binder> binders_;
  MakeOrder make_order_;
  Run run_;
};

ActionType Description::done() {
  type_.rule = Rule(*this);
  return std::move(type_);
}

}  // namespace adjutant::rules
