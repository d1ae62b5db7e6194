// Closing the last inch, and one side's blows in a melee.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/pony_wars/bases.h"
#include "rules/pony_wars/troops.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

// What a unit remembers for the turn: how many of its stands closed, if it tried, and whether it
// is in contact whatever came of that.
constexpr const char* kClosed = "closed";
constexpr const char* kEngaged = "engaged";

constexpr const char* kContact = "contact";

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
  return table.choose("may-close", "PW-15") == "yes" ? stands : 0;
}

Effects close(const Battle& battle, const Close& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot close on itself");
  const Unit& unit = battle[order.unit];
  const bool withdrawing = unit.status == kWithdrawing && unit.status_since == battle.turn;
  if (withdrawing || unit.status == kRunning || stands_fast(battle, unit)) {
    table.bar("PW-8", unit, fmt::format("are {}, and do not close", unit.status));
  }
  if (unit.memory.has(kClosed) && !order.stands) {
    table.warn("PW-15", unit, "have already tried to close this turn");
  }

  const int closed = stands_closing(unit, order, table);
  Effects effects{
      Remembers{unit.id, kClosed, std::min(unit.memory.number(kClosed) + closed, kMaxFigures)}};
  if (closed == 0) {
    table.note("PW-15", unit, "stay an inch short");
    return effects;
  }
  table.note("PW-15", unit, "close with " + counted(closed, "stand", "stands"));
  if (unit.gone() || battle[order.target].gone()) return effects;
  effects +=
      {Remembers{order.target, kEngaged}, Owes{{unit.id, "melee", kContact, "PW-15", order.target}},
       Owes{{order.target, "melee", kContact, "PW-15", unit.id}}};
  return effects;
}

struct Melee {
  UnitId unit;
  UnitId target;
  std::optional<Figures> front;
  bool flank = false;
  std::string cover;
};

bool in_contact_only_by_closing(const Unit& unit) {
  return unit.memory.has(kClosed) && !unit.memory.has(kEngaged);
}

void check_contact(const Unit& unit, Table& table) {
  if (in_contact_only_by_closing(unit) && unit.memory.number(kClosed) == 0) {
    table.bar("PW-15", unit, "failed to close, so there is no melee");
  }
}

void check_step(const Battle& battle, const Unit& unit, Table& table) {  // PW-2
  if (battle.phase != kClosingPhase && battle.phase != kMeleePhase) return;
  const bool early = camp(unit) == Camp::hostiles && battle.option("hostile-melee") == "closing";
  const std::string due = early ? kClosingPhase : kMeleePhase;
  if (battle.phase != due) table.warn("PW-2", unit, fmt::format("strike in the {} phase", due));
}

Sum melee_dice(const Battle& battle, const Melee& order, Table& table) {
  const Unit& unit = battle[order.unit];
  Sum dice = figures_rolling(battle, unit, order.front, order.flank);
  const int closed = unit.memory.number(kClosed);
  if (order.front || closed == 0 || !in_contact_only_by_closing(unit)) return dice;
  const Figures left_behind = dice.total() - closed * base_size(unit, "base", table);
  return dice.add_if(left_behind > 0, -left_behind, "on stands that did not close", "PW-15");
}

int strike(const Battle& battle, const Melee& order, Table& table) {
  const Unit& unit = battle[order.unit];
  const int dice = table.rule("dice", [&] { return melee_dice(battle, order, table); });
  if (dice == 0) {
    table.note("PW-3", unit, "have nobody in front to fight");
    return 0;
  }
  const bool lancers = unit.is("lancers");
  const int need = table.rule("need", Sum{troops(unit).melee_from, unit.type, "PW-9"}.add_if(
                                          lancers, -1, "lances", "PW-16"));
  Pool pool{dice, kD6, between(need, 6)};
  if (unit.type == "regular-horse") {
    const bool five_is_six = lancers && battle.option("lancer-six") == "modified";
    pool.twice = between(five_is_six ? 5 : 6, 6);
  }
  return table.successes("hit", pool);
}

Effects casualties_from(const Battle& battle, const Melee& order, Table& table) {
  const Unit& target = battle[order.target];
  if (const auto stated = take_outcome(battle, target, table)) return *stated;
  const int hits = strike(battle, order, table);
  const std::string cover = battle.option("cover-in-melee") == "yes" ? order.cover : "none";
  return take_hits(battle, target, hits, cover, table);
}

Effects melee(const Battle& battle, const Melee& order, Table& table) {
  if (order.unit == order.target) throw Error("target", "a unit cannot fight itself");
  const Unit& unit = battle[order.unit];
  const Unit& target = battle[order.target];
  // Troops who are caught as they run still get the blow that they are owed.
  if (battle.owes(unit.id, "melee") == nullptr) {
    check_will_to_fight(unit, table);
    check_contact(unit, table);
    check_contact(target, table);
  }
  check_step(battle, unit, table);

  Effects effects = casualties_from(battle, order, table);
  if (!target.memory.has(kClosed)) effects += Remembers{target.id, kEngaged};
  // Last, since a target that is wiped out has its opponents' other blows owed afresh.
  return effects += Settles{unit.id, "melee"};
}

}  // namespace

Effects release_opponents(const Battle& battle, const Unit& gone, Table& table) {
  Effects effects;
  for (const Check& check : battle.owed) {
    if (check.target != gone.id) continue;
    table.note("PW-15", battle[check.unit], "have lost their opponent");
    effects += Settles{check.unit, check.verb, check.cause};
    // Settling takes no account of the target, so blows at anyone else are owed afresh.
    for (const Check& other : battle.owed) {
      const bool alike = other.unit == check.unit && other.verb == check.verb;
      if (alike && other.target != gone.id) effects += Owes{other};
    }
  }
  return effects;
}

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
      .done();
}

ActionType melee_action() {
  FieldType cover = cover_field();
  cover.label = "Target's cover, if the club counts it";
  return with_casualties(Describe<Melee>("melee", "Melee", "{unit} strike at {target}", melee)
                             .cites({"PW-3", "PW-9", "PW-10", "PW-16", "PW-17"})
                             .in_phases({kContinuingMeleePhase, kClosingPhase, kMeleePhase})
                             .fact(&Melee::unit, field::actor("Striking unit"))
                             .fact(&Melee::target, field::target("Target"))
                             .fact(&Melee::front, figures_field("front", "Figures in contact"))
                             .fact(&Melee::flank, field::flag("flank", "Fighting to a flank"))
                             .fact(&Melee::cover, cover)
                             .calculates(field::number("dice", "Dice", 0, kMaxDice))
                             .calculates(field::number("need", "Lowest face that hits", 1, 7))
                             .calculates(base_field("base", "Figures on the striker's bases"))
                             .rolls({"hit", "To hit", kD6})
                             .done());
}

}  // namespace adjutant::rules::pony_wars
