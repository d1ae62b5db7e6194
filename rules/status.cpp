#include "rules/status.h"

#include <utility>

#include "rules/battle.h"
#include "rules/text.h"

namespace adjutant::rules {

Condition usual_condition(std::string_view status) {
  static constexpr std::pair<std::string_view, Condition> kUsual[]{
      {kGood, kSound},          {kDestroyed, kEliminated}, {kWithdrawn, kEliminated},
      {"charging", kSound},     {"fortified", kSound},     {"halted", kSound},
      {"laagered", kSound},     {"rallied", kSound},       {"scouting", kSound},
      {"steady", kSound},       {"broken", kFleeing},      {"fleeing", kFleeing},
      {"retreating", kFleeing}, {"routed", kFleeing},      {"routing", kFleeing},
      {"running", kFleeing},    {"captured", kEliminated}, {"surrendered", kEliminated},
  };
  for (const auto& [name, condition] : kUsual) {
    if (same_word(name, status)) return condition;
  }
  return kUnsteady;
}

}  // namespace adjutant::rules
