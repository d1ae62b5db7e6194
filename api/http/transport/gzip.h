// Compresses a reply. cpp-httplib prefers Brotli at its slowest setting, and has one level of gzip.
#pragma once

#include <string>
#include <string_view>

namespace adjutant::api::http {

enum class Effort { quick, thorough };

[[nodiscard]] std::string gzipped(std::string_view bytes, Effort effort);

}  // namespace adjutant::api::http
