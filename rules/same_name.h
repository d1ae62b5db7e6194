// Quick comparison of names. The rules compare ids, statuses and the like dozens of times for each
// action, and most pairs differ in length or in their last letter.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace adjutant::rules {

// Whether `size` bytes are the same, of which there is at least one. Up to 16 are compared as two
// words that may overlap, which takes half as long as calling memcmp.
inline bool same_bytes(const char* a, const char* b, std::size_t size) {
  const auto same_ends = [&](auto word_size) {
    return std::memcmp(a, b, word_size) == 0 &&
           std::memcmp(a + size - word_size, b + size - word_size, word_size) == 0;
  };
  if (size < 4) return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
  if (size <= 8) return same_ends(std::integral_constant<std::size_t, 4>());
  if (size <= 16) return same_ends(std::integral_constant<std::size_t, 8>());
  return std::memcmp(a, b, size) == 0;
}

[[gnu::always_inline]] inline bool same_name(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  return size == b.size() &&
         (size == 0 || (a[size - 1] == b[size - 1] && same_bytes(a.data(), b.data(), size)));
}

// Code in this namespace picks these before the standard library's, which make a call even for
// strings of different lengths. A literal is compared without any call.
[[gnu::always_inline]] inline bool operator==(const std::string& a, const std::string& b) {
  return same_name(a, b);
}
[[gnu::always_inline]] inline bool operator==(const std::string& a, const char* b) {
  const std::size_t size = std::strlen(b);
  return a.size() == size && std::memcmp(a.data(), b, size) == 0;
}

// Of a name's length, start, middle and end. Names that differ only in letter case have the same.
inline std::uint32_t hash_of_name(std::string_view name) {
  constexpr std::uint32_t kCaseBits = 0x20202020;
  constexpr std::uint32_t kOdd = 0x9E3779B1;
  auto hash = static_cast<std::uint32_t>(name.size());
  const auto add = [&](std::uint32_t letters) {
    hash = (hash + (letters | kCaseBits)) * kOdd;
    hash ^= hash >> 16U;
  };
  std::uint32_t four = 0;
  const auto add_four_from = [&](std::size_t place) {
    std::memcpy(&four, name.data() + place, sizeof four);
    add(four);
  };
  if (name.size() < sizeof four) {
    for (const unsigned char letter : name) four = four << 8U | letter;
    add(four);
    return hash;
  }
  add_four_from(0);
  if (name.size() > 2 * sizeof four) add_four_from((name.size() - sizeof four) / 2);
  add_four_from(name.size() - sizeof four);
  return hash;
}

// The usual order. Most names differ in their first letter, which saves a call to compare them.
struct NameOrder {
  using is_transparent = void;
  [[gnu::always_inline]] bool operator()(std::string_view a, std::string_view b) const {
    if (a.empty() || b.empty() || a.front() == b.front()) return a < b;
    return std::char_traits<char>::lt(a.front(), b.front());
  }
};

}  // namespace adjutant::rules
