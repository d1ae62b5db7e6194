// The one measure of consequence: a unit is worth its figures, less for a poor status.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "rules/system.h"

namespace adjutant::replay {

// The share of its figures that a unit in this status is worth.
double condition(const rules::System& system, std::string_view status);

// The side's place among the battle's sides.
std::optional<std::size_t> place_of(const rules::Battle& battle, const rules::SideId& side);

// The worth that each side loses to the effects' losses and changes of status, in the order of the
// battle's sides. A rally is a negative harm.
std::vector<double> harm_done(const rules::System& system, const rules::Battle& before,
                              const rules::Effects& effects);

}  // namespace adjutant::replay
