// The sizes past which a request is refused.
#pragma once

#include <cstddef>

namespace adjutant::api::http {

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;

inline constexpr std::size_t kDefaultBodyLimit = 64 * kKiB;
inline constexpr std::size_t kImportBodyLimit = 64 * kMiB;
inline constexpr std::size_t kMaxJsonDepth = 32;

inline constexpr std::size_t kMaxLineBytes = 8 * kKiB;   // The request line, or one header.
inline constexpr std::size_t kMaxHeadBytes = 32 * kKiB;  // The request line and all the headers.
inline constexpr std::size_t kMaxHeaders = 100;

}  // namespace adjutant::api::http
