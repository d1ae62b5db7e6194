// What a status means for a unit's part in the battle. Luck and verdicts are measured with it.
#pragma once

#include <string>
#include <string_view>

namespace adjutant::rules {

struct Condition {
  int worth = 100;  // as a percentage of the unit's figures
  bool out_of_fight = false;
  bool operator==(const Condition&) const = default;
};

// The percentages are Adjutant's own convention, not any rule book's.
inline constexpr Condition kSound{100, false};
inline constexpr Condition kUnsteady{75, false};
inline constexpr Condition kGivingGround{25, false};
inline constexpr Condition kFleeing{25, true};
inline constexpr Condition kEliminated{0, true};

// What a status of this name means in most games. A name that is not known is `kUnsteady`, since
// what the dice leave on a unit is mostly a setback.
Condition usual_condition(std::string_view status);

// One of a system's own statuses. A bare name has its usual condition.
struct StatusType {
  StatusType(const char* status) : StatusType(std::string(status)) {}
  StatusType(const std::string& status) : StatusType(status, usual_condition(status)) {}
  StatusType(std::string_view status, Condition meaning) : name(status), condition(meaning) {}

  std::string name;
  Condition condition;
};

}  // namespace adjutant::rules
