// The last step of a turn, in which hits are wiped and bases step up.
#include "rules/pony_wars/bases.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

bool keeps_hits(const Battle& battle, const Unit& unit) {  // PW-18
  if (unit.type == "machine-gun") return battle.option_is("machine-gun-hits", "kept");
  return unit.type == "guns" || unit.type == "hostile-guns";
}

struct Recover {};

// Never barred: with nothing to wipe as played, it may have work to do in a what-if.
Effects recover(const Battle& battle, const Recover&, Table& table) {
  return recover_all(battle, table);
}

}  // namespace

Effects recover_all(const Battle& battle, Table& table) {
  Effects effects;
  for (const Unit& unit : battle.units) {
    if (unit.memory.has(kGaps)) {
      effects += forget(unit.id, kGaps);
      if (!unit.gone() && front_rank(unit) < unit.figures) {
        table.note("PW-18", unit, "bring up bases from behind");
      }
    }
    if (unit[kHits] == 0 || keeps_hits(battle, unit)) continue;
    effects += set_counter(unit.id, kHits, 0);
    if (unit.gone() || !table.wants_working()) continue;
    table.note("PW-18", unit, "recover from " + counted(figures_hit(unit), "hit", "hits"));
  }
  return effects;
}

ActionType recover_action() {
  return Describe<Recover>("recover", "Recovery", "Recovery", recover)
      .cites({"PW-18"})
      .in_phases({kRecoveryPhase})
      .sees_hidden_units()
      .never_secret()
      .done();
}

}  // namespace adjutant::rules::pony_wars
