#include "api/http/too_large.h"

#include <fmt/core.h>

#include <cstdint>

#include "api/http/limits.h"

namespace adjutant::api::http {

std::string in_units(std::size_t bytes) {
  if (bytes % kMiB == 0) return fmt::format("{} MiB", bytes / kMiB);
  if (bytes % kKiB == 0) return fmt::format("{} KiB", bytes / kKiB);
  return fmt::format("{} bytes", bytes);
}

Problem body_too_large(std::size_t limit) {
  return Problem(kContentTooLarge, "Body too large",
                 fmt::format("The body of this request may be {} at most.", in_units(limit)))
      .with("limit", static_cast<std::int64_t>(limit));
}

}  // namespace adjutant::api::http
