// The one place where each layer's errors get their HTTP statuses.
#pragma once

#include <exception>
#include <optional>

#include "api/http/problem.h"

namespace adjutant::api {

// Nothing for an error that is no layer's own, which is then a bare 500.
std::optional<http::Problem> problem_for(const std::exception& error);

}  // namespace adjutant::api
