// Closing the last inch (PW-15).
#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/contact.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

struct Close {
  UnitId unit;
  UnitId target;
  std::optional<int> stands;
};

// PW-15: the faces on which a stand closes, for the troops that roll.
std::optional<Faces> closing_faces(const Unit& unit) {
  switch (camp(unit)) {
    case Camp::hostiles: return unit.memory.has(kFired) ? at_most(2) : between(2, 6);
    case Camp::allies:
    case Camp::wagons: return at_most(3);
    case Camp::regulars: break;
  }
  if (unit.type == "regular-foot") return at_most(2);
  return std::nullopt;
}

bool holds_back(const Battle& battle, const Unit& unit) {  // PW-8
  const bool withdrawing = unit.status == kWithdrawing && unit.status_since == battle.turn;
  return withdrawing || unit.status == kRunning || stands_fast(battle, unit);
}

// An attempt that names no number is made by every stand that can try.
bool all_have_tried(const Unit& unit) {
  return unit.memory.has(kClosed) && !unit.memory.has(kStandsTried);
}

// Each stand tries once a turn. No size of base is asked for only to check that.
Effects count_attempt(const Unit& unit, std::optional<int> stands, Table& table) {
  const int tried = unit.memory[kStandsTried];
  const Figures base = std::max(unit[trait::kBase], 1);
  const bool too_many = !stands || tried + *stands > bases_for(unit.figures, base);
  if (all_have_tried(unit) || (tried > 0 && too_many)) {
    table.warn("PW-15", unit, "have already tried to close this turn");
  }
  if (stands && !all_have_tried(unit)) {
    return remember(unit.id, kStandsTried, std::min(tried + *stands, kMaxNumber));
  }
  return unit.memory.has(kStandsTried) ? forget(unit.id, kStandsTried) : Effects{};
}

int stands_closing(const Unit& unit, const Close& order, Table& table) {
  if (const auto stated = table.outcome("closed")) return *stated;
  const int stands = table.rule("stands", [&] {
    if (order.stands) return Sum{std::min(*order.stands, unit.figures), "stands", "PW-15"};
    const Figures base = base_size(unit, "base", table);
    return Sum{bases_for(front_rank(unit), base), "stands in the front rank", "PW-15"};
  });
  if (const auto faces = closing_faces(unit)) {
    return table.successes("close", {stands, kD6, *faces});
  }
  if (unit.type == "regular-horse") return stands;
  const std::string ruling = table.choose(
      "may-close", "PW-15", {}, "Umpire: {} have no closing roll. Do they close?", unit.name);
  return ruling == "yes" ? stands : 0;
}

Effects close(const Battle& battle, const Close& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot close on itself");
  const Unit& unit = battle[order.unit];
  const Unit& target = battle[order.target];
  if (holds_back(battle, unit)) {
    table.bar("PW-8", unit, fmt::format("are {}, and do not close", unit.status));
  }
  if (table.abandoned()) return {};
  Effects effects = count_attempt(unit, order.stands, table);

  const int closed = stands_closing(unit, order, table);
  effects += remember(unit.id, kClosed, std::min(unit.memory[kClosed] + closed, kMaxFigures));
  if (closed == 0) {
    table.note("PW-15", unit, "stay an inch short");
    return effects;
  }
  table.note("PW-15", unit, "close with {} {}", closed, closed == 1 ? "stand" : "stands");
  if (unit.gone() || target.gone()) return effects;
  effects += {remember(target.id, kEngaged), Owes{{unit.id, "melee", kContact, "PW-15", target.id}},
              Owes{{target.id, "melee", kContact, "PW-15", unit.id}}};
  effects += set_in_cover(unit, false);
  effects += make_contact(battle, {&unit}, {&target});
  return effects;
}

Offer offer_to_close(const Battle& battle, const Unit& unit, const Unit* target) {
  if (holds_back(battle, unit) || (target != nullptr && target->side == unit.side)) {
    return {Fit::never};
  }
  const Party foes = foes_of(battle, unit);
  Offer offer;
  if (all_have_tried(unit) || (target != nullptr ? among(target, foes) : !foes.empty())) {
    offer.fit = Fit::seldom;
  } else if (battle.phase == kClosingPhase || unit.status == kCharging) {
    offer.fit = Fit::best;
  }
  if (closing_faces(unit) || unit.type == "regular-horse") offer.omit = {"may-close"};
  return offer;
}

}  // namespace

ActionType close_action() {
  const auto stands = [](std::string_view name, std::string_view label) {
    return field::number(name, label, 0, kMaxDice).such_as({1, 2, 3});
  };
  return Describe<Close>("close", "Close", "{unit} try to close with {target}", close)
      .cites({"PW-15"})
      .in_phases({kClosingPhase})
      .fact(&Close::unit, field::actor("Closing unit"))
      .fact(&Close::target, field::target("Target"))
      .fact(&Close::stands, stands("stands", "Stands that try, if not the whole front"))
      .asks(field::flag("may-close", "Umpire: these troops have no closing roll. Do they close?"))
      .calculates(stands("stands", "Stands that try"))
      .calculates(base_field("base", "Figures on a base"))
      .rolls({"close", "To close", kD6, "stand closes", "stands close"})
      .outcome(stands("closed", "Stands that closed"))
      .offered(offer_to_close)
      .done();
}

}  // namespace adjutant::rules::pony_wars
