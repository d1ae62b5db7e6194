#include "club/tokens.h"

#include "journal/crypto.h"

namespace adjutant::club {

std::string new_token(std::size_t bytes) { return journal::to_hex(journal::random_bytes(bytes)); }

bool same_token(std::string_view one, std::string_view other) {
  return journal::equal_in_constant_time(one, other);
}

std::string keyed_hash(std::string_view key, std::string_view message) {
  return journal::to_hex(journal::bytes_of(journal::hmac_sha256(key, message)));
}

}  // namespace adjutant::club
