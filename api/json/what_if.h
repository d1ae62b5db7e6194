// A what-if, read from JSON.
#pragma once

#include <cstdint>

#include "api/json/body.h"
#include "replay/history/what_if.h"

namespace adjutant::api {

// The largest whole number that JavaScript holds exactly.
inline constexpr std::int64_t kLargestSeed = (std::int64_t{1} << 53) - 1;

// From `at`, `set`, `edits`, `stop`, `simulate` and `seed`. One that simulates with no seed is
// given one. An error in an edit says which, counting from 1.
replay::WhatIf what_if_from(const Body& body, const replay::History& history);

}  // namespace adjutant::api
