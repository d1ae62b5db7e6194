#include "replay/analysis/luck/worth.h"

#include <algorithm>
#include <map>

namespace adjutant::replay {
namespace {

struct UnitWorth {
  rules::Figures figures = 0;
  double share = 1;
  [[nodiscard]] double worth() const { return figures * share; }
};

}  // namespace

double condition(const rules::System& system, std::string_view status) {
  return system.condition(status).worth / 100.0;
}

std::optional<std::size_t> place_of(const rules::Battle& battle, const rules::SideId& side) {
  const rules::Side* found = battle.find(side);
  if (found == nullptr) return std::nullopt;
  return found - battle.sides.data();
}

// This runs for every outcome of every roll, so it does not copy the battle for the reducer.
std::vector<double> harm_done(const rules::System& system, const rules::Battle& before,
                              const rules::Effects& effects) {
  const auto worth_of = [&](const rules::Unit& unit) {
    return UnitWorth{unit.figures, condition(system, unit.status)};
  };
  std::map<const rules::Unit*, UnitWorth> after;
  for (const rules::Effect& effect : effects) {
    const auto* losses = std::get_if<rules::Losses>(&effect);
    const auto* becomes = std::get_if<rules::Becomes>(&effect);
    if (losses == nullptr && becomes == nullptr) continue;
    const rules::Unit* unit = before.find(rules::subject(effect));
    if (unit == nullptr) continue;
    UnitWorth& state = after.try_emplace(unit, worth_of(*unit)).first->second;
    if (losses != nullptr) state.figures -= std::min(losses->figures, state.figures);
    if (becomes != nullptr) state.share = condition(system, becomes->status);
  }

  std::vector<double> harm(before.sides.size());
  for (const auto& [unit, state] : after) {
    if (const auto side = place_of(before, unit->side)) {
      harm[*side] += worth_of(*unit).worth() - state.worth();
    }
  }
  return harm;
}

}  // namespace adjutant::replay
