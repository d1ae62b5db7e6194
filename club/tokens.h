// The random secrets by which people are recognised: tokens and invitation codes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace adjutant::club {

inline constexpr std::size_t kTokenBytes = 32;

// So many random bytes, in hex.
std::string new_token(std::size_t bytes = kTokenBytes);
// Takes the same time wherever they differ, so that timing does not help a guesser.
bool same_token(std::string_view one, std::string_view other);
// HMAC-SHA256, in hex.
std::string keyed_hash(std::string_view key, std::string_view message);

}  // namespace adjutant::club
