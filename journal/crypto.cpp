#include "journal/crypto.h"

#include <openssl/evp.h>
#include <sodium.h>

#include <cstring>
#include <memory>
#include <stdexcept>

namespace adjutant::journal {
namespace {

constexpr int kBase64 = sodium_base64_VARIANT_ORIGINAL;

void start_sodium() {
  static const bool kStarted = sodium_init() >= 0;
  if (!kStarted) throw std::runtime_error("libsodium could not start");
}

// libsodium declares its pointers non-null, and an empty view may hold a null one.
const char* text_in(std::string_view text) { return text.empty() ? "" : text.data(); }

const unsigned char* in(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(text_in(bytes));
}

unsigned char* out(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

// OpenSSL's SHA-256 uses the processor's own instructions, and libsodium's does not. Looking the
// algorithm up costs more than hashing an event, so each thread does that once.
class Sha256 {
 public:
  Hash of(std::string_view first, std::string_view second) {
    Hash hash;
    if (!algorithm_ || !context_ ||
        EVP_DigestInit_ex2(context_.get(), algorithm_.get(), nullptr) != 1 ||
        EVP_DigestUpdate(context_.get(), first.data(), first.size()) != 1 ||
        EVP_DigestUpdate(context_.get(), second.data(), second.size()) != 1 ||
        EVP_DigestFinal_ex(context_.get(), hash.data(), nullptr) != 1) {
      throw std::runtime_error("OpenSSL could not compute SHA-256");
    }
    return hash;
  }

 private:
  std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> algorithm_{
      EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free};
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free};
};

}  // namespace

std::optional<Hash> hash_from_bytes(std::string_view bytes) {
  if (bytes.size() != kHashBytes) return std::nullopt;
  Hash hash;
  std::memcpy(hash.data(), bytes.data(), kHashBytes);
  return hash;
}

Hash sha256(std::string_view bytes) { return sha256(bytes, {}); }

Hash sha256(std::string_view first, std::string_view second) {
  thread_local Sha256 hasher;
  return hasher.of(first, second);
}

Hash hmac_sha256(std::string_view key, std::string_view message) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, in(key), key.size());
  crypto_auth_hmacsha256_update(&state, in(message), message.size());
  Hash hash;
  crypto_auth_hmacsha256_final(&state, hash.data());
  return hash;
}

std::string random_bytes(std::size_t count) {
  start_sodium();
  std::string bytes(count, '\0');
  randombytes_buf(bytes.data(), count);
  return bytes;
}

bool equal_in_constant_time(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(in(a), in(b), a.size()) == 0;
}

std::string to_hex(std::string_view bytes) {
  std::string text(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), in(bytes), bytes.size());
  text.pop_back();  // the terminator
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  std::string bytes(text.size() / 2, '\0');
  const int result = sodium_hex2bin(out(bytes), bytes.size(), text_in(text), text.size(), nullptr,
                                    nullptr, nullptr);
  if (result != 0) return std::nullopt;
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), kBase64), '\0');
  sodium_bin2base64(text.data(), text.size(), in(bytes), bytes.size(), kBase64);
  text.pop_back();  // the terminator
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t length = 0;
  const int result = sodium_base642bin(out(bytes), bytes.size(), text_in(text), text.size(),
                                       nullptr, &length, nullptr, kBase64);
  if (result != 0) return std::nullopt;
  bytes.resize(length);
  // Each byte string has one spelling, whatever else the decoder would let through.
  if (!equal_in_constant_time(to_base64(bytes), text)) return std::nullopt;
  return bytes;
}

KeyPair ed25519_key_pair(std::string_view seed) {
  if (seed.size() != kEd25519KeyBytes) throw std::invalid_argument("an Ed25519 seed is 32 bytes");
  start_sodium();
  KeyPair keys{std::string(crypto_sign_PUBLICKEYBYTES, '\0'),
               std::string(crypto_sign_SECRETKEYBYTES, '\0')};
  crypto_sign_seed_keypair(out(keys.public_key), out(keys.secret_key), in(seed));
  return keys;
}

std::string ed25519_sign(const KeyPair& keys, std::string_view message) {
  std::string signature(crypto_sign_BYTES, '\0');
  crypto_sign_detached(out(signature), nullptr, in(message), message.size(), in(keys.secret_key));
  return signature;
}

bool ed25519_verify(std::string_view public_key, std::string_view message,
                    std::string_view signature) {
  start_sodium();
  if (public_key.size() != kEd25519KeyBytes || signature.size() != crypto_sign_BYTES) return false;
  return crypto_sign_verify_detached(in(signature), in(message), message.size(), in(public_key)) ==
         0;
}

}  // namespace adjutant::journal
