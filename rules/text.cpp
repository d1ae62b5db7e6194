#include "rules/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "rules/concat.h"

namespace adjutant::rules {
namespace {

using CodePoint = utf8proc_int32_t;

constexpr CodePoint kReplacement = 0xFFFD;

// Windows-1252 differs from Latin-1 only at 0x80 to 0x9F.
constexpr std::u16string_view kWindows1252 =
    u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

void append(std::string& text, CodePoint point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(point, bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

// False at the first character that is malformed or that `accept` turns down.
template <class Accept>
bool all_characters(std::string_view text, Accept accept) {
  while (!text.empty()) {
    CodePoint point = 0;
    const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
    if (size < 0 || !accept(point)) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t i) -> CodePoint {
    const auto* pair = bytes_of(bytes) + i;
    return big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    CodePoint point = unit_at(i);
    if (point >> 10 == 0x36 && i + 3 < bytes.size() && unit_at(i + 2) >> 10 == 0x37) {
      i += 2;
      point = 0x10000 + ((point & 0x3FF) << 10) + (unit_at(i) & 0x3FF);
    }
    append(text, utf8proc_codepoint_valid(point) ? point : kReplacement);
  }
  return text;
}

CodePoint from_windows_1252(unsigned char byte) {
  return byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80] : byte;
}

// Windows-1252, unless it is mostly UTF-8 into which some was pasted.
std::string from_mixed(std::string_view bytes, bool marked_as_utf8) {
  std::string mended;
  std::ptrdiff_t lead_of_utf8 = 0;
  for (std::string_view rest = bytes; !rest.empty();) {
    CodePoint point = 0;
    const auto size = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &point);
    if (size != 1) lead_of_utf8 += size > 1 ? 1 : -1;
    append(mended, size > 0 ? point : from_windows_1252(rest.front()));
    rest.remove_prefix(size > 0 ? size : 1);
  }
  if (marked_as_utf8 || lead_of_utf8 > 0) return mended;
  std::string text;
  for (const char byte : bytes) append(text, from_windows_1252(byte));
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return from_utf16(bytes, bytes[0] == '\0');
  }
  const bool marked = bytes.starts_with("\xEF\xBB\xBF");
  if (marked) bytes.remove_prefix(3);
  return is_utf8(bytes) ? std::string(bytes) : from_mixed(bytes, marked);
}

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
}

bool is_word_byte(char byte) {
  const bool letter = lower(byte) >= 'a' && lower(byte) <= 'z';
  return letter || (byte >= '0' && byte <= '9') || byte == '-' || byte == '_';
}

// East Asian keyboards give full-width forms of ASCII.
std::string narrowed(std::string_view text) {
  constexpr CodePoint kWidening = U'Ａ' - 'A';
  std::string narrow;
  all_characters(text, [&](CodePoint point) {
    const bool wide = point >= '!' + kWidening && point <= '~' + kWidening;
    append(narrow, wide ? point - kWidening : point);
    return true;
  });
  return narrow;
}

// A space of any width, or an unseen mark such as those of writing direction.
bool is_blank(CodePoint point) {
  if (point < 0x80) return point == ' ' || point == '\t' || point == '\n' || point == '\f';
  const auto category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_ZS || point == 0x200B || point == 0x200E ||
         point == 0x200F || point == 0x2060 || point == 0xFEFF;
}

// The size of the blank with which the text starts, or 0.
std::size_t leading_blank(std::string_view text) {
  if (text.empty()) return 0;
  CodePoint point = bytes_of(text)[0];
  const auto size = point < 0x80 ? 1 : utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
  return size > 0 && is_blank(point) ? size : 0;
}

}  // namespace

std::string decode_file(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  std::size_t size = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[size++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(size);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of old Windows tools
  return text;
}

bool is_utf8(std::string_view text) {
  return is_ascii(text) || all_characters(text, [](CodePoint) { return true; });
}

bool is_word(std::string_view text) {
  if (is_ascii(text)) return !text.empty() && std::all_of(text.begin(), text.end(), is_word_byte);
  return all_characters(text, [](CodePoint point) {
    const auto category = utf8proc_category(point);
    return point == '-' || point == '_' ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND);
  });
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &result, UTF8PROC_COMPOSE);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : narrowed(std::string(result, result + size));
}

std::string plain_dashes(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string plain;
  const bool well_formed = all_characters(text, [&](CodePoint point) {
    const bool dash = point == U'−' || utf8proc_category(point) == UTF8PROC_CATEGORY_PD;
    append(plain, dash ? '-' : point);
    return true;
  });
  return well_formed ? plain : std::string(text);
}

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = lower(letter);
  return lowered;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text) {
  while (const std::size_t size = leading_blank(text)) text.remove_prefix(size);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (leading_blank(text.substr(last)) != text.size() - last) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  std::size_t end = bytes - std::min<std::size_t>(bytes, 3);
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return concat({text.substr(0, end), "..."});
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string join(const std::vector<int>& numbers, std::string_view separator) {
  std::string text;
  for (const int number : numbers) {
    if (!text.empty()) text += separator;
    text += std::to_string(number);
  }
  return text;
}

std::optional<int> whole_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string counted(int number, std::string_view one, std::string_view many) {
  return concat({std::to_string(number), " ", number == 1 ? one : many});
}

}  // namespace adjutant::rules
