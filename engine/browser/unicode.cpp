// rules/unicode.h from the browser's own tables, through unicode.js.
#include "rules/unicode.h"

#include <array>
#include <bit>
#include <cstdint>

extern "C" {
bool browser_is_letter_or_digit(char32_t character);
bool browser_is_space(char32_t character);
bool browser_is_dash(char32_t character);
char32_t browser_lower(char32_t character);
// Writes the composed form of well-formed UTF-8, and gives its length.
std::size_t browser_compose(const char* text, std::size_t size, char* out, std::size_t room);
}

namespace adjutant::rules::unicode {
namespace {

// The first character that takes two, three and four bytes.
constexpr std::array<char32_t, 3> kFirstOfLength{0x80, 0x800, 0x10000};
constexpr char32_t kLastCharacter = 0x10FFFF;
constexpr unsigned kBitsPerByte = 6;
constexpr unsigned kPayload = 0x3F;
constexpr unsigned kContinuation = 0x80;
// The standard's bound on how much longer composing can make UTF-8.
constexpr std::size_t kMostGrowth = 3;

std::size_t length_of(char32_t character) {
  std::size_t length = 1;
  for (const char32_t first : kFirstOfLength) length += character >= first ? 1 : 0;
  return length;
}

bool is_surrogate(char32_t character) { return character >= 0xD800 && character <= 0xDFFF; }

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto ones = static_cast<unsigned>(std::countl_one(lead));
  const std::size_t length = ones == 0 ? 1 : ones;
  if (ones == 1 || length > text.size()) return std::nullopt;
  char32_t character = lead & (0x7FU >> ones);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & ~kPayload) != kContinuation) return std::nullopt;
    character = character << kBitsPerByte | (byte & kPayload);
  }
  if (length_of(character) != length || character > kLastCharacter || is_surrogate(character)) {
    return std::nullopt;
  }
  text.remove_prefix(length);
  return character;
}

void append(std::string& text, char32_t character) {
  std::size_t left = length_of(character) - 1;
  const unsigned lead = left == 0 ? 0 : 0xFF80U >> left;
  text += static_cast<char>(lead | character >> (kBitsPerByte * left));
  while (left-- > 0) {
    text += static_cast<char>(kContinuation | (character >> (kBitsPerByte * left) & kPayload));
  }
}

bool is_letter_or_digit(char32_t character) { return browser_is_letter_or_digit(character); }
bool is_space(char32_t character) { return browser_is_space(character); }
bool is_dash(char32_t character) { return browser_is_dash(character); }
char32_t lower(char32_t character) { return browser_lower(character); }

std::optional<std::string> composed(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (!take_character(rest)) return std::nullopt;
  }
  std::string out(text.size() * kMostGrowth, '\0');
  out.resize(browser_compose(text.data(), text.size(), out.data(), out.size()));
  return out;
}

}  // namespace adjutant::rules::unicode
