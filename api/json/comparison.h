// Comparisons as JSON. `question` is what the second line supposes, or empty if that is not known.
#pragma once

#include <optional>
#include <string>

#include "api/json/values.h"
#include "replay/analysis/compare.h"

namespace adjutant::api {

JsonText outcome_json(const std::optional<replay::UnitOutcome>& outcome);

// Only the members that a fork's reply has too.
JsonText verdict_json(const replay::Comparison& comparison);
JsonText comparison_json(const rules::System& system, const replay::Comparison& comparison,
                         const std::string& question);
// With the state of the what-if, and its seed if it has one. Its own events were never written, so
// the state has the head of the line as played.
JsonText what_if_json(const replay::History& played, const replay::History& supposed,
                      replay::Comparison comparison, const std::string& question);

}  // namespace adjutant::api
