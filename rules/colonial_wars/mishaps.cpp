// Random events on the march, and recovering from them.
#include "rules/colonial_wars/colonial_wars.h"
#include "rules/text.h"

namespace adjutant::rules::colonial_wars {
namespace {

constexpr int kHighestEventRoll = 5;  // CW-7
constexpr int kMenders = 6;           // CW-7

Mishap wheeled_event(const Unit& unit, bool worst, std::string_view terrain, Table& table) {
  if (worst || terrain == "rugged") return break_wheel(unit, "CW-7", table);
  table.note("CW-7", unit, "stick fast");
  return {{set_counter(unit.id, kStuck, 1)}, true};
}

Mishap close_order_event(const Battle& battle, const Unit& unit, bool worst, bool woods,
                         Table& table) {
  table.note("CW-7", unit, worst ? "lose their order" : "lose their order, and must reform");
  Effects effects = disorder(unit);
  if (!worst) effects += Owes{{unit.id, "reform", "disorder", "CW-7"}};
  if (worst && woods) effects += owe_morale(battle, unit, {"woods"});
  return {effects};
}

Mishap skirmishers_event(const Unit& unit, bool worst, Table& table) {
  table.note("CW-7", unit, worst ? "fall back this turn" : "are at -1 to hit this turn");
  if (worst) return {{}, true};
  return {{remember(unit.id, kOffAim)}};
}

struct Reform {
  UnitId unit;
  std::optional<std::string> order;
};

Effects reform(const Battle& battle, const Reform& order, Table& table) {
  const Unit& unit = battle[order.unit];
  if (!is_disordered(unit) && !order.order && battle.owes(unit.id, "reform") == nullptr) {
    table.bar("CW-7", unit, "are not disordered");
  }
  if (table.abandoned()) return {};
  Effects effects{Settles{unit.id, "reform"}, forget(unit.id, kAlsoDisordered)};
  if (unit.status == kDisordered) effects += Becomes{unit.id, kGood};
  if (order.order) {
    if (table.wants_working()) check_order(battle, in_order(unit, *order.order), table);
    effects += set_trait(unit.id, trait::kOrder, *order.order);
  }
  return effects;
}

struct Mend {
  UnitId unit;
  Figures workers = 0;
};

Effects mend(const Battle& battle, const Mend& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Effects effects{set_counter(unit.id, kStuck, 0)};
  if (unit[kBrokenWheel] <= 0) {
    if (unit[kStuck] <= 0) table.bar("CW-7", unit, "are neither stuck nor broken down");
    return effects;
  }
  if (unit[kMending] > 0) table.warn("CW-7", unit, "are already being mended");
  if (order.workers < kMenders) table.warn("CW-7", unit, "need six figures to mend a wheel");
  const int roll = table.roll("turns", kD6);
  const int turns = table.rule("turns", Sum{roll, "rolled", "CW-7"});
  table.note("CW-7", unit, "will be mended in " + counted(turns, "turn", "turns"));
  effects += set_counter(unit.id, kMending, turns);
  return effects;
}

}  // namespace

Mishap break_wheel(const Unit& unit, RuleId rule, Table& table) {
  table.note(rule, unit, "break a wheel or an axle");
  return {{set_counter(unit.id, kBrokenWheel, 1)}, true};
}

Mishap random_event(const Battle& battle, const Unit& unit, std::string_view terrain, bool woods,
                    Table& table) {
  const auto leader_rolls = [&](std::string_view step) {
    const Die die = leaders_die(battle, unit, step, table);
    return table.roll(step, die);
  };
  const int roll = leader_rolls("event");
  if (roll > kHighestEventRoll) return {};
  const bool same_roll = battle.option_is("event-column", "same-roll");
  const bool worst = (same_roll ? roll : leader_rolls("event-column")) == 1;

  if (is_wheeled(unit)) return wheeled_event(unit, worst, terrain, table);
  const std::string row = is_mounted(unit) ? table.choose("mounted-event", "CW-7") : "";
  if (row == "none") return {};
  if (in_close_order(unit) || row == "as-close-order") {
    return close_order_event(battle, unit, worst, woods, table);
  }
  return skirmishers_event(unit, worst, table);
}

std::vector<ActionType> recovery_actions() {
  return {
      Describe<Reform>("reform", "Reform", "{unit} reform[ in {order} order]", reform)
          .cites({"CW-7", "CW-11"})
          .fact(&Reform::unit, field::actor("Unit"))
          .fact(&Reform::order, order_field("New order"))
          .offered(offer::reform)
          .done(),
      Describe<Mend>("mend", "Mend or free a wheel", "{unit} see to their wheels", mend)
          .cites({"CW-7"})
          .fact(&Mend::unit, field::actor("Gun or wagon"))
          .fact(&Mend::workers, field::number("workers", "Figures at work", 0, kMaxFigures)
                                    .or_else(kMenders)
                                    .such_as({kMenders}))
          .rolls({"turns", "Turns to mend", kD6})
          .calculates(field::number("turns", "Turns to mend", 1, 100))
          .offered(offer::mend)
          .done(),
  };
}

}  // namespace adjutant::rules::colonial_wars
