#include "rules/resolution.h"

#include <algorithm>
#include <utility>

namespace adjutant::rules {

bool Throw::in_doubt() const {
  const auto open = [](const Part& part) { return part.bounds.low != part.bounds.high; };
  return bounds && (bounds->low != bounds->high || std::any_of(parts.begin(), parts.end(), open));
}

const Error* error_of(const Attempt& attempt) {
  const auto* invalid = std::get_if<attempt::Invalid>(&attempt);
  return invalid != nullptr ? &invalid->error : nullptr;
}

std::optional<Resolution> if_valid(Attempt attempt) {
  if (error_of(attempt) != nullptr) return std::nullopt;
  return or_throw(std::move(attempt));
}

Resolution or_throw(Attempt attempt) {
  if (auto* resolved = std::get_if<attempt::Resolved>(&attempt)) {
    return {std::move(resolved->effects), std::move(resolved->working)};
  }
  if (auto* waiting = std::get_if<attempt::Waiting>(&attempt)) {
    return {std::move(waiting->effects), std::move(waiting->working), std::move(waiting->prompt)};
  }
  throw Error(std::get<attempt::Invalid>(attempt).error);
}

}  // namespace adjutant::rules
