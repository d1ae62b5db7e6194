#include "replay/luck/strength.h"

#include <algorithm>

#include "replay/luck/worth.h"

namespace adjutant::replay {
namespace {

template <class... Kinds>
bool has_any(const rules::Effects& effects) {
  return std::any_of(effects.begin(), effects.end(), [](const rules::Effect& effect) {
    return (std::holds_alternative<Kinds>(effect) || ...);
  });
}

Muster muster(const Line& line, const rules::Battle& battle, ActionId after) {
  Muster counted{after, battle.turn, std::vector<Strength>(line.battle().sides.size())};
  for (const rules::Unit& unit : battle.units) {
    const auto side = place_of(line.battle(), unit.side);
    if (!side || unit.gone()) continue;
    counted.sides[*side].figures += unit.figures;
    counted.sides[*side].worth += unit.figures * condition(unit.status);
  }
  return counted;
}

}  // namespace

Strengths strengths_of(const Line& line) {
  Strengths strengths;
  ActionId previous;
  bool changed = false;  // by the previous action
  const auto note = [&](const rules::Battle& battle, bool turn_ends) {
    if (changed && battle.turn > 0) strengths.by_action.push_back(muster(line, battle, previous));
    if (turn_ends) strengths.by_turn.push_back(muster(line, battle, previous));
  };
  line.walk(ActionId{1}, [&](const Play& play, const rules::Battle& before) {
    note(before, has_any<rules::TurnBegins>(play.effects()));
    previous = play.id;
    changed =
        has_any<rules::Joins, rules::Losses, rules::Transfers, rules::Becomes>(play.effects());
    return true;
  });
  note(line.battle(), true);
  return strengths;
}

}  // namespace adjutant::replay
