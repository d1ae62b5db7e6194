// Hashes, random bytes and their text forms, over libsodium and OpenSSL. Byte strings are
// std::string.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace adjutant::journal {

inline constexpr std::size_t kHashBytes = 32;
using Hash = std::array<std::uint8_t, kHashBytes>;

// A hash, a salt or a key, seen as a byte string.
template <std::size_t N>
std::string_view bytes_of(const std::array<std::uint8_t, N>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), N};
}

// Nothing unless `bytes` has the length of a hash.
std::optional<Hash> hash_from_bytes(std::string_view bytes);

Hash sha256(std::string_view bytes);
// Of the two strings joined.
Hash sha256(std::string_view first, std::string_view second);
Hash hmac_sha256(std::string_view key, std::string_view message);

// From the operating system's generator, so fit for secrets.
std::string random_bytes(std::size_t count);
// The time taken depends on the lengths alone.
bool equal_in_constant_time(std::string_view a, std::string_view b);

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);
// The standard alphabet, padded.
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

// Ed25519. A private key is a seed of 32 random bytes.
inline constexpr std::size_t kEd25519KeyBytes = 32;
// Deriving the pair costs as much as signing, so a signer keeps it.
struct KeyPair {
  std::string public_key;
  std::string secret_key;
};
KeyPair ed25519_key_pair(std::string_view seed);
std::string ed25519_sign(const KeyPair& keys, std::string_view message);
bool ed25519_verify(std::string_view public_key, std::string_view message,
                    std::string_view signature);

}  // namespace adjutant::journal
