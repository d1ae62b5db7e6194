// How a request is told that it is past a limit of size.
#pragma once

#include <cstddef>
#include <string>

#include "api/http/problem.h"

namespace adjutant::api::http {

// "64 KiB"
[[nodiscard]] std::string in_units(std::size_t bytes);
[[nodiscard]] Problem body_too_large(std::size_t limit);

}  // namespace adjutant::api::http
