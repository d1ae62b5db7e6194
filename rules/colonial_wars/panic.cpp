// CW-23: figures that fail a check for being surrounded count as d6 figures for a while.
#include "rules/colonial_wars/colonial_wars.h"

namespace adjutant::rules::colonial_wars {
namespace {

// The marker has started again in a turn for which the unit was already in a panic.
constexpr MemoKey<Mark> kStillPanicking{"still-panicking"};
// Under `next-round=melee`: some of the round has been fought, so the panic ends with the turn.
constexpr MemoKey<Mark> kFoughtInPanic{"fought-surrounded"};

// The marker then counts down as each turn begins. Otherwise it waits for a melee.
bool panic_by_turns(const Battle& battle) { return battle.option_is("next-round", "turn"); }

bool in_panic(const Battle& battle, const Unit& unit, bool in_melee) {
  const int marker = unit[kSurrounded];
  if (marker == 0) return false;
  return panic_by_turns(battle) ? marker == 1 || unit.memory.has(kStillPanicking) : in_melee;
}

}  // namespace

Effects panic(const Battle& battle, const Unit& unit, Table& table) {
  table.note("CW-23", unit, "count as d6 figures in their next " + battle.option("next-round"));
  Effects effects{set_counter(unit.id, kSurrounded, panic_by_turns(battle) ? 2 : 1),
                  forget(unit.id, kFoughtInPanic)};
  if (in_panic(battle, unit, false)) effects += remember(unit.id, kStillPanicking);
  return effects;
}

Effects panic_after_melee(const Battle& battle, const Unit& unit, bool whole_round) {
  if (unit[kSurrounded] == 0 || panic_by_turns(battle)) return {};
  if (whole_round) return {set_counter(unit.id, kSurrounded, 0)};
  return remember(unit.id, kFoughtInPanic);
}

Effects panic_after_turn(const Battle& battle, const Unit& unit) {
  if (unit.memory.has(kFoughtInPanic)) return {set_counter(unit.id, kSurrounded, 0)};
  if (unit[kSurrounded] <= 0 || !panic_by_turns(battle)) return {};
  return {set_counter(unit.id, kSurrounded, unit[kSurrounded] - 1)};
}

Mix dice_now(const Battle& battle, const Unit& unit, const Mix& figures, bool in_melee) {
  return in_panic(battle, unit, in_melee) ? Mix(figures.total(), kD6) : figures;
}

Mix dice_of(const Battle& battle, const Unit& unit, const Mix& figures, std::string_view step,
            Table& table, bool in_melee) {
  if (figures.total() == 0 || !in_panic(battle, unit, in_melee)) return figures;
  const Mix dice(figures.total(), kD6);
  if (dice != figures && !could_roll(step, dice, table)) {
    table.warn("CW-23", unit, "were surrounded and count as d6 figures, but rolled their own dice");
    return figures;
  }
  table.note("CW-23", unit, "were surrounded, and count as d6 figures");
  return dice;
}

Die leaders_die(const Battle& battle, const Unit& unit, std::string_view step, Table& table) {
  return dice_of(battle, unit, {1, leaders_die(unit)}, step, table).usual_die();
}

Mix figures_that_roll(const Battle& battle, const Unit& unit, const Mix& figures,
                      std::string_view step, const Faces& faces, bool succeeding, Table& table) {
  const Mix dice = dice_of(battle, unit, figures, step, table);
  Mix found;
  for (const Die die : kQualityDice) {
    if (dice[die] == 0) continue;
    const int hits = table.successes(step_for(step, dice, die, table), {dice[die], die, faces});
    found[die] = succeeding ? hits : dice[die] - hits;
  }
  // Dice that are all alike do not show whose they were.
  return dice == figures ? found : figures.weakest(found.total());
}

}  // namespace adjutant::rules::colonial_wars
