// A figure is counted once in a round of melee (WW-16). Pairs that are logged one by one are the
// same round, until a unit meets one of its enemies for a second time.
#include <algorithm>

#include "rules/carry_over.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// Of a unit's latest round: its phase, the enemies met, and the figures not yet counted.
constexpr MemoKey<std::string> kRoundPhase{"round-phase"};
constexpr MemoKey<std::vector<UnitId>> kRoundFoes{"round-foes"};
constexpr MemoKey<Figures> kUncounted{"round-uncounted"};

}  // namespace

RoundSoFar round_so_far(const Battle& battle, const Unit& unit, const Party& enemies) {
  if (unit.memory[kRoundPhase] != battle.phase) return {RoundSoFar::Kind::first, unit.figures};
  const std::vector<UnitId> met = unit.memory[kRoundFoes];
  // A hidden enemy is never on the list, so nothing is known of it.
  const bool again = std::any_of(enemies.begin(), enemies.end(), [&](const Unit* enemy) {
    return among(enemy->id, met) || !unit.audience.sees(enemy->audience);
  });
  if (again) return {RoundSoFar::Kind::further, unit.figures};
  // Losses do not reduce it, since a round's blows are simultaneous.
  return {RoundSoFar::Kind::joined, unit.memory[kUncounted]};
}

bool has_fought_this_turn(const Unit& unit) { return unit.memory.has(kRoundPhase); }

Effects count_in_round(const Battle& battle, const Unit& unit, const Party& enemies,
                       const RoundSoFar& so_far, Figures counted) {
  std::vector<UnitId> met;
  if (so_far.kind == RoundSoFar::Kind::joined) met = unit.memory[kRoundFoes];
  for (const Unit* enemy : enemies) {
    if (unit.audience.sees(enemy->audience)) met.push_back(enemy->id);
  }
  return {remember(unit.id, kRoundPhase, battle.phase), remember(unit.id, kRoundFoes, met),
          remember(unit.id, kUncounted, std::max(so_far.uncounted - counted, 0))};
}

Effects merge_rounds(const Unit& from, const Unit& into) {
  if (!has_fought_this_turn(from) && !has_fought_this_turn(into)) return {};
  const Unit& fighter = has_fought_this_turn(into) ? into : from;
  const auto uncounted = [&](const Unit& unit) {
    const bool in_it = unit.memory[kRoundPhase] == fighter.memory[kRoundPhase];
    return in_it ? unit.memory[kUncounted] : unit.figures;
  };
  std::vector<UnitId> met = into.memory[kRoundFoes];
  for (const UnitId& id : from.memory[kRoundFoes]) {
    if (!among(id, met) && into.audience.sees(from.audience)) met.push_back(id);
  }
  return {remember(into.id, kRoundPhase, fighter.memory[kRoundPhase]),
          remember(into.id, kRoundFoes, met),
          remember(into.id, kUncounted, uncounted(from) + uncounted(into))};
}

Effects split_round(const Battle& battle, const Unit& parent, const Unit& detachment) {
  Effects effects = divide_count(parent, detachment, kUncounted);
  for (const UnitId& id : parent.memory[kRoundFoes]) {
    const Unit* enemy = battle.find(id);
    if (enemy == nullptr) continue;
    std::vector<UnitId> met = enemy->memory[kRoundFoes];
    if (!among(parent.id, met) || !enemy->audience.sees(detachment.audience)) continue;
    met.push_back(detachment.id);
    effects += remember(id, kRoundFoes, met);
  }
  return effects;
}

}  // namespace adjutant::rules::washingtons_wars
