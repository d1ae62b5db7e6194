// The fields that stored keys and values are made of: big-endian numbers and counted strings.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "journal/journal.h"

namespace adjutant::journal {

inline constexpr std::size_t kMaxTextBytes = 0xFFFF;

class ByteWriter {
 public:
  ByteWriter() { bytes_.reserve(kUsualBytes); }

  ByteWriter& byte(char value) { return raw({&value, 1}); }
  ByteWriter& u64(std::uint64_t value) { return number(value, sizeof value); }
  ByteWriter& text(std::string_view value) {
    if (value.size() > kMaxTextBytes) {
      throw Error(Error::Kind::over_limit, "a name is longer than 65,535 bytes");
    }
    return number(value.size(), sizeof(std::uint16_t)).raw(value);
  }
  ByteWriter& raw(std::string_view value) {
    bytes_ += value;
    return *this;
  }
  std::string take() { return std::move(bytes_); }

 private:
  static constexpr std::size_t kUsualBytes = 96;  // a key or a leaf

  ByteWriter& number(std::uint64_t value, std::size_t width) {
    std::array<char, sizeof value> digits{};
    for (std::size_t i = digits.size(); i-- > 0; value >>= 8) digits[i] = static_cast<char>(value);
    return raw({digits.data() + digits.size() - width, width});
  }

  std::string bytes_;
};

// Throws `damaged` rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  char byte() { return raw(1).front(); }
  std::uint64_t u64() { return number(sizeof(std::uint64_t)); }
  std::string_view text() { return raw(number(sizeof(std::uint16_t))); }
  template <typename Array>
  Array array() {
    Array value;
    std::memcpy(value.data(), raw(value.size()).data(), value.size());
    return value;
  }
  std::string_view raw(std::size_t count) {
    if (count > rest_.size()) throw Error(Error::Kind::damaged, "a stored record is cut short");
    const std::string_view front = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return front;
  }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::uint64_t number(std::size_t width) {
    std::uint64_t value = 0;
    for (const char digit : raw(width)) value = value << 8 | static_cast<std::uint8_t>(digit);
    return value;
  }

  std::string_view rest_;
};

}  // namespace adjutant::journal
