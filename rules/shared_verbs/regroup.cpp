// Figures that change unit, arrive or leave, without being casualties.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/table/table.h"
#include "rules/victory.h"

namespace adjutant::rules {
namespace {

using Role = FieldType::Role;

// Figures take their unit's owed checks with them, so that regrouping escapes none.
Effects inherit_checks(const Battle& battle, const UnitId& from, const UnitId& to) {
  Effects effects;
  for (Check check : battle.owed) {
    if (check.unit != from) continue;
    check.unit = to;
    effects += Owes{std::move(check)};
  }
  return effects;
}

struct Split {
  UnitId unit;
  std::string id;
  std::optional<std::string> name;
  Figures figures = 0;
};

Effects split_off(const Battle& battle, const Split& order, Table& table) {
  const Unit& parent = battle[order.unit];
  check_room_for(battle, UnitId{order.id}, "id");
  if (order.figures >= parent.figures) {
    throw Error("figures",
                fmt::format("{} have {}, and some must stay", parent.name, parent.figures));
  }
  const auto share =
      static_cast<int>(std::int64_t{parent.casualties} * order.figures / parent.figures);

  Unit detachment = parent;
  detachment.id = {order.id};
  detachment.name = order.name.value_or(order.id);
  detachment.figures = order.figures;
  detachment.casualties = table.rule("casualties", Sum{share, "their share, rounded down", ""});
  detachment.counters.clear();
  Effects effects{Transfers{parent.id, -detachment.figures, -detachment.casualties}};
  if (const auto points = points_of(parent)) {
    const auto theirs = static_cast<int>(std::int64_t{*points} * order.figures / parent.figures);
    detachment.traits.edit()[kPointsTrait] = theirs;
    effects += TraitSet{parent.id, kPointsTrait, *points - theirs};
  }
  effects += Joins{detachment};
  effects += inherit_checks(battle, parent.id, detachment.id);
  return effects;
}

struct Merge {
  UnitId unit;
  UnitId into;
};

Effects merge(const Battle& battle, const Merge& order, Table& table) {
  if (order.unit == order.into) throw Error("into", "a unit cannot merge into itself");
  const Unit& unit = battle[order.unit];
  const Unit& into = battle[order.into];
  if (unit.type != into.type) table.warn("", unit, "are of another type");
  check_room_in(into, unit.figures, "into");
  Effects effects{Transfers{order.into, unit.figures, unit.casualties}};
  if (points_of(unit) || points_of(into)) {
    const int both = points_of(unit).value_or(unit.full_strength()) +
                     points_of(into).value_or(into.full_strength());
    effects += TraitSet{into.id, kPointsTrait, std::min(both, kMaxNumber)};
  }
  for (Leader leader : battle.leaders) {
    if (leader.attached != unit.id) continue;
    // Leaders are in plain sight, so one cannot follow them into hiding.
    leader.attached = into.audience.secret() ? UnitId{} : into.id;
    effects += LeaderSet{std::move(leader)};
  }
  effects += inherit_checks(battle, unit.id, order.into);
  effects += {Becomes{unit.id, kWithdrawn}, Transfers{unit.id, -unit.figures, -unit.casualties}};
  return effects;
}

struct Reinforce {
  UnitId unit;
  std::optional<Figures> figures;
};

Effects reinforce(const Battle& battle, const Reinforce& order, Table&) {
  const Unit& unit = battle[order.unit];
  if (!order.figures && (unit.status != kWithdrawn || unit.figures == 0)) {
    throw Error("figures", "say how many figures arrive");
  }
  check_room_in(unit, order.figures.value_or(0), "figures");
  Effects effects;
  if (order.figures) effects += Transfers{unit.id, *order.figures};
  if (unit.gone()) effects += Becomes{unit.id, kGood};
  return effects;
}

struct Withdraw {
  UnitId unit;
};

Effects withdraw(const Battle&, const Withdraw& order, Table&) {
  return {Becomes{order.unit, kWithdrawn}};
}

}  // namespace

ActionTypes regroup_verbs() {
  const FieldType figures = field::number("figures", "Figures", 1, kMaxFigures);
  return {
      Describe<Split>("split", "Split a unit", "{unit} detach {figures}", split_off)
          .fact(&Split::unit, field::actor("Unit"))
          .fact(&Split::id, field::word("id", "Short name of the detachment"))
          .fact(&Split::name, field::text("name", "Full name of the detachment"))
          .fact(&Split::figures, figures)
          .calculates(field::number("casualties", "Casualties that go with them", 0, kMaxFigures))
          .umpire_only()
          .done(),
      Describe<Merge>("merge", "Merge two units", "{unit} merge into {into}", merge)
          .fact(&Merge::unit, field::actor("Unit"))
          .fact(&Merge::into, field::unit("into", "Joins this unit", Role::ally))
          .done(),
      Describe<Reinforce>("reinforce", "Reinforce or bring back", "{unit} are reinforced",
                          reinforce)
          .fact(&Reinforce::unit, field::unit("unit", "Unit", Role::any))
          .fact(&Reinforce::figures, figures)
          .done(),
      Describe<Withdraw>("withdraw", "Withdraw", "{unit} leave the table", withdraw)
          .fact(&Withdraw::unit, field::actor("Unit"))
          .done(),
  };
}

}  // namespace adjutant::rules
