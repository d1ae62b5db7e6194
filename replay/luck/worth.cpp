#include "replay/luck/worth.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "rules/text.h"

namespace adjutant::replay {
namespace {

constexpr double kSound = 1;
constexpr double kUnsteady = 0.75;
constexpr double kFleeing = 0.25;
constexpr double kLost = 0;

struct Grade {
  std::string_view status;
  double share;
};

// Any other status counts as unsteady, since what the dice leave on a unit is mostly a setback.
constexpr std::array kGrades{
    Grade{rules::kGood, kSound}, Grade{"charging", kSound},       Grade{"fortified", kSound},
    Grade{"halted", kSound},     Grade{"laagered", kSound},       Grade{"rallied", kSound},
    Grade{"scouting", kSound},   Grade{"steady", kSound},         Grade{"broken", kFleeing},
    Grade{"fleeing", kFleeing},  Grade{"retreating", kFleeing},   Grade{"routed", kFleeing},
    Grade{"routing", kFleeing},  Grade{"running", kFleeing},      Grade{"captured", kLost},
    Grade{"surrendered", kLost}, Grade{rules::kDestroyed, kLost}, Grade{rules::kWithdrawn, kLost},
};

struct Fitness {
  rules::Figures figures = 0;
  double share = kSound;
  [[nodiscard]] double worth() const { return figures * share; }
};

Fitness fitness_of(const rules::Unit& unit) { return {unit.figures, condition(unit.status)}; }

}  // namespace

double condition(std::string_view status) {
  for (const Grade& grade : kGrades) {
    if (rules::same_word(grade.status, status)) return grade.share;
  }
  return kUnsteady;
}

std::optional<std::size_t> place_of(const rules::Battle& battle, const rules::SideId& side) {
  const rules::Side* found = battle.find(side);
  if (found == nullptr) return std::nullopt;
  return found - battle.sides.data();
}

// This runs for every outcome of every roll, so it does not copy the battle for the reducer.
std::vector<double> harm_done(const rules::Battle& before, const rules::Effects& effects) {
  std::map<const rules::Unit*, Fitness> after;
  for (const rules::Effect& effect : effects) {
    const auto* losses = std::get_if<rules::Losses>(&effect);
    const auto* becomes = std::get_if<rules::Becomes>(&effect);
    if (losses == nullptr && becomes == nullptr) continue;
    const rules::Unit* unit = before.find(rules::subject(effect));
    if (unit == nullptr) continue;
    Fitness& fitness = after.try_emplace(unit, fitness_of(*unit)).first->second;
    if (losses != nullptr) fitness.figures -= std::min(losses->figures, fitness.figures);
    if (becomes != nullptr) fitness.share = condition(becomes->status);
  }

  std::vector<double> harm(before.sides.size());
  for (const auto& [unit, fitness] : after) {
    if (const auto side = place_of(before, unit->side)) {
      harm[*side] += fitness_of(*unit).worth() - fitness.worth();
    }
  }
  return harm;
}

}  // namespace adjutant::replay
