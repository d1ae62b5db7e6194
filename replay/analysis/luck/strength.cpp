#include "replay/analysis/luck/strength.h"

#include <algorithm>

#include "replay/analysis/luck/worth.h"
#include "replay/analysis/memo/weight.h"

namespace adjutant::replay {
namespace {

template <class... Kinds>
bool has_any(const rules::Effects& effects) {
  return std::any_of(effects.begin(), effects.end(), [](const rules::Effect& effect) {
    return (std::holds_alternative<Kinds>(effect) || ...);
  });
}

std::vector<Strength> strengths_in(const rules::System& system, const rules::Battle& battle) {
  std::vector<Strength> sides(battle.sides.size());
  for (const rules::Unit& unit : battle.units) {
    const auto side = place_of(battle, unit.side);
    if (!side || unit.gone()) continue;
    sides[*side].figures += unit.figures;
    sides[*side].worth += unit.figures * condition(system, unit.status);
  }
  return sides;
}

// What one action says of the sides' strength.
struct StrengthStep {
  bool begins_turn = false;
  bool changes_strength = false;
  rules::Turn turn_before = 0;
  std::vector<Strength> before;  // only if it begins a turn, or the last action changed them

  [[nodiscard]] std::size_t weight() const { return heap_bytes(before); }
};

}  // namespace

Strengths strengths_of(const MemoizedHistory& history) {
  Strengths strengths;
  bool changed = false;  // by the previous action
  const auto step_of = [&](const ActionRecord& record, const rules::Battle& before) {
    const rules::Effects& effects = record.effects();
    StrengthStep step{
        has_any<rules::TurnBegins>(effects),
        has_any<rules::Joins, rules::Losses, rules::Transfers, rules::Becomes>(effects),
        before.turn};
    if (changed || step.begins_turn) step.before = strengths_in(history->system(), before);
    return step;
  };
  const auto take = [&](Place place, const StrengthStep& step) {
    const auto add_to = [&](std::vector<StrengthPoint>& points) {
      const Place previous = place.previous();
      points.push_back({history->id_at(previous), previous, step.turn_before, step.before});
      points.back().sides.resize(history->battle().sides.size());
    };
    if (changed && step.turn_before > 0) add_to(strengths.by_action);
    if (step.begins_turn) add_to(strengths.by_turn);
    changed = step.changes_strength;
    return true;
  };
  history.walk("strength", step_of, take);
  const rules::Battle& now = history->battle();
  take(history->last_place().next(), {true, false, now.turn, strengths_in(history->system(), now)});
  return strengths;
}

}  // namespace adjutant::replay
