// Making the record match the table.
#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

using Role = FieldType::Role;

// `losses` and `by` are changes. `figures`, `casualties` and `value` are observations.
struct Adjust {
  UnitId unit;
  std::optional<Figures> losses;
  std::optional<Figures> figures;
  std::optional<Figures> casualties;
  std::optional<std::string> status;
  std::optional<std::string> counter;
  std::optional<int> by;
  std::optional<int> value;
  Named<Value> traits;
};

Effects adjust_figures(const Unit& unit, const Adjust& order, Table& table) {
  if (order.losses && order.figures) throw Error("figures", "give losses or figures, not both");
  if (!order.losses && !order.figures) return {};
  const Figures change = order.figures ? unit.figures - *order.figures : order.losses.value_or(0);
  const Figures losses = table.rule("losses", Sum{change, "to match the table", ""});
  check_room_in(unit, -losses, "losses");
  if (losses > unit.figures) {
    table.warn("", unit, "have only {} to lose", counted(unit.figures, "figure", "figures"));
  }
  return {Losses{unit.id, losses}};
}

Effects adjust_counter(const Unit& unit, const Adjust& order, Table& table) {
  if (!order.counter) {
    if (order.by || order.value) throw Error("counter", "say which counter changes");
    return {};
  }
  if (order.by.has_value() == order.value.has_value()) {
    throw Error("counter", "give either the change in it (by) or its count on the table (value)");
  }
  const std::string name = lower(*order.counter);
  const int change = order.value ? *order.value - unit.counter(name) : order.by.value_or(0);
  const int by = table.rule("by", Sum{change, "to match the table", ""});
  return {CounterSet{unit.id, name, unit.counter(name) + by}};
}

Effect adjust_status(const Unit& unit, const std::string& status, const Effects& so_far,
                     Table& table) {
  const bool wiped_out =
      table.wants_working() && after({.units = {unit}}, so_far).units.front().figures == 0;
  if (wiped_out && status != kDestroyed && status != kWithdrawn) {
    table.warn("", unit, "have no figures, so cannot be {}: give their figures too",
               in_words(status));
  }
  return Becomes{unit.id, status};
}

Effects adjust(const Battle& battle, const Adjust& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects = adjust_figures(unit, order, table);
  if (order.casualties) {
    const Figures so_far = after({.units = {unit}}, effects).units.front().casualties;
    effects += Transfers{unit.id, 0, *order.casualties - so_far};
  }
  effects += adjust_counter(unit, order, table);
  if (order.status) effects += adjust_status(unit, lower(*order.status), effects, table);
  for (const auto& [name, value] : order.traits) effects += TraitSet{unit.id, name, value};
  if (effects.empty()) throw Error("", "say what to adjust, such as its losses, figures or status");
  return effects;
}

struct Waive {
  UnitId unit;
  std::optional<std::string> check;
};

Effects waive(const Battle& battle, const Waive& order, Table& table) {
  Effects effects;
  for (const Check& check : battle.owed) {
    if (check.unit != order.unit || (order.check && *order.check != check.verb)) continue;
    table.note(check.rule, battle[check.unit], "are let off {} ({})",
               owed_in_words(table.system(), check), cause_in_words(battle, check));
    effects += Settles{check.unit, check.verb, check.cause};
  }
  if (effects.empty()) table.bar("", battle[order.unit], "owe no such check");
  return effects;
}

struct Owe {
  UnitId unit;
  std::string check;
  std::optional<std::string> cause;
  std::optional<UnitId> target;
  std::optional<std::string> rule;
};

Effects owe(const Battle&, const Owe& order, Table&) {
  return {Owes{{order.unit, order.check, order.cause.value_or("the umpire's ruling"),
                order.rule.value_or(""), order.target.value_or(UnitId{})}}};
}

struct Place {
  UnitId unit;
  int x = 0;
  int y = 0;
  std::optional<int> facing;
};

Effects place(const Battle& battle, const Place& order, Table&) {
  const int facing = order.facing.value_or(battle[order.unit].position.value_or(Position{}).facing);
  return {Placed{order.unit, {order.x, order.y, facing}}};
}

}  // namespace

ActionTypes adjustment_verbs(const System& system) {
  const FieldType unit = field::unit("unit", "Unit", Role::any);
  const FieldType losses = field::number("losses", "Figures lost", -kMaxFigures, kMaxFigures);
  const FieldType by = field::number("by", "Change in the counter", -kMaxNumber, kMaxNumber);

  // An adjustment states only the traits that change.
  std::vector<FieldType> traits = trait_fields_of(system);
  for (FieldType& trait : traits) {
    trait.fallback.reset();
    trait.required = false;
  }

  return {
      Describe<Adjust>("adjust", "Match the table", "{unit} are adjusted", adjust)
          .fact(&Adjust::unit, unit)
          .fact(&Adjust::losses, losses)
          .fact(&Adjust::figures, field::number("figures", "Figures on the table", 0, kMaxFigures))
          .fact(&Adjust::casualties,
                field::number("casualties", "Figures lost since the start", 0, kMaxNumber))
          .fact(&Adjust::status, status_field(system))
          .fact(&Adjust::counter, counter_field(system))
          .fact(&Adjust::by, by)
          .fact(&Adjust::value,
                field::number("value", "Count on the table", -kMaxNumber, kMaxNumber))
          .facts(&Adjust::traits, traits)
          .calculates(losses)
          .calculates(by)
          .done(),
      Describe<Waive>("waive", "Waive a check", "A check by {unit} is waived", waive)
          .fact(&Waive::unit, unit)
          .fact(&Waive::check,
                field::choice("check", "Check, if not all", names_of(system.actions)))
          .umpire_only()
          .done(),
      Describe<Owe>("owe", "Call for a check", "A check by {unit} is called for", owe)
          .fact(&Owe::unit, unit)
          .fact(&Owe::check, field::choice("check", "Check", names_of(system.actions)))
          .fact(&Owe::cause, field::text("cause", "What for"))
          .fact(&Owe::target, field::unit("against", "Against", Role::any))
          .fact(&Owe::rule, field::text("under", "Under which rule"))
          .umpire_only()
          .done(),
      Describe<Place>("place", "Position", "{unit} stand at {x}, {y}", place)
          .fact(&Place::unit, unit)
          .fact(&Place::x, x_field())
          .fact(&Place::y, y_field())
          .fact(&Place::facing, facing_field())
          .done(),
  };
}

}  // namespace adjutant::rules
