// Comparisons, odds and simulations as JSON, and what-ifs from it.
#pragma once

#include "api/json/body.h"
#include "api/json/values.h"
#include "replay/review/compare.h"
#include "replay/review/odds.h"
#include "replay/review/simulation_jobs.h"

namespace adjutant::api {

// The largest whole number that JavaScript holds exactly.
inline constexpr std::int64_t kLargestSeed = (std::int64_t{1} << 53) - 1;

// From `at`, `set`, `stop`, `simulate` and `seed`. One that simulates with no seed is given one.
replay::WhatIf what_if_from(const Body& body, const replay::Line& line);

// Only `mattered`, `certain`, `verdict` and `bounds`.
Json verdict_json(const replay::Comparison& comparison);
Json comparison_json(const rules::System& system, const replay::Comparison& comparison);
// With the state of the what-if, and its seed if it has one. Its own events were never written, so
// the state has the head of the line as played.
Json what_if_json(const replay::Line& played, const replay::Line& supposed,
                  const replay::Comparison& comparison);

Json odds_json(const replay::Prospects& odds);
Json forecast_json(const replay::Forecast& forecast);
Json job_json(const replay::JobReport& job);

}  // namespace adjutant::api
