// A 64-bit FNV-1a hash of a list of strings and numbers, the same on every machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace adjutant::replay {

class Digest {
 public:
  Digest& add(std::string_view part) {
    for (const unsigned char byte : part) hash_ = (hash_ ^ byte) * kPrime;
    hash_ *= kPrime;
    return *this;
  }
  Digest& add(std::uint64_t number) {
    for (; number != 0; number >>= 8U) hash_ = (hash_ ^ (0x100U | (number & 0xffU))) * kPrime;
    hash_ *= kPrime;
    return *this;
  }
  // FNV's low bits are its weakest, and a HashTree uses them first.
  [[nodiscard]] std::uint64_t value() const { return hash_ ^ hash_ >> 32U; }
  bool operator==(const Digest&) const = default;

 private:
  static constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

inline std::uint64_t cell_hash(std::string_view chart, std::string_view row,
                               std::string_view column) {
  return Digest().add(chart).add(row).add(column).value();
}

}  // namespace adjutant::replay
