#include "rules/text.h"

#include <algorithm>
#include <charconv>

#include "rules/concat.h"
#include "rules/unicode.h"

namespace adjutant::rules {
namespace {

// False at the first character that is malformed or that `accept` turns down.
template <class Accept>
bool all_characters(std::string_view text, Accept accept) {
  while (!text.empty()) {
    const std::optional<char32_t> point = unicode::take_character(text);
    if (!point || !accept(*point)) return false;
  }
  return true;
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

// Malformed text is left as it is.
std::string with_each_character(std::string_view text, char32_t (*change)(char32_t)) {
  std::string changed;
  const bool well_formed = all_characters(text, [&](char32_t point) {
    unicode::append(changed, change(point));
    return true;
  });
  return well_formed ? changed : std::string(text);
}

// East Asian keyboards give full-width forms of ASCII.
std::string narrowed(std::string_view text) {
  constexpr char32_t kWidening = U'Ａ' - 'A';
  std::string narrow;
  all_characters(text, [&](char32_t point) {
    const bool wide = point >= '!' + kWidening && point <= '~' + kWidening;
    unicode::append(narrow, wide ? point - kWidening : point);
    return true;
  });
  return narrow;
}

// A space of any width, or an unseen mark such as those of writing direction.
bool is_blank(char32_t point) {
  if (point < 0x80) return point == ' ' || point == '\t' || point == '\n' || point == '\f';
  return unicode::is_space(point) || point == 0x200B || point == 0x200E || point == 0x200F ||
         point == 0x2060 || point == 0xFEFF;
}

// The size of the blank with which the text starts, or 0.
std::size_t leading_blank(std::string_view text) {
  if (text.empty()) return 0;
  if (const auto first = static_cast<unsigned char>(text.front()); first < 0x80) {
    return is_blank(first) ? 1 : 0;
  }
  std::string_view rest = text;
  const std::optional<char32_t> point = unicode::take_character(rest);
  return point && is_blank(*point) ? text.size() - rest.size() : 0;
}

}  // namespace

std::string plain_lines(std::string_view saved) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  std::string text(saved.substr(saved.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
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
  return is_ascii(text) || all_characters(text, [](char32_t) { return true; });
}

bool is_word(std::string_view text) {
  if (is_ascii(text)) return !text.empty() && std::all_of(text.begin(), text.end(), is_word_byte);
  return all_characters(text, [](char32_t point) {
    return point == '-' || point == '_' || unicode::is_letter_or_digit(point);
  });
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  const std::optional<std::string> normal = unicode::composed(text);
  return normal ? narrowed(*normal) : std::string(text);
}

std::string plain_dashes(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  return with_each_character(
      text, [](char32_t point) { return point == U'−' || unicode::is_dash(point) ? U'-' : point; });
}

std::string plain_spaces(std::string_view text) {
  return with_each_character(
      text, [](char32_t point) { return unicode::is_space(point) ? U' ' : point; });
}

std::string caseless(std::string_view text) {
  if (is_ascii(text)) return lower(text);
  return with_each_character(composed(text), unicode::lower);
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
  if (text.empty() || (is_word_byte(text.front()) && is_word_byte(text.back()))) return text;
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
  constexpr std::size_t kUsualPieces = 4;
  std::vector<std::string> pieces;
  pieces.reserve(kUsualPieces);
  while (!text.empty()) {
    if (const auto piece = take_piece(text, separators); !piece.empty()) pieces.emplace_back(piece);
  }
  return pieces;
}

std::string_view take_piece(std::string_view& text, std::string_view separators) {
  // Unlike the member function, std::find_first_of makes no call for each character.
  const std::size_t end =
      separators.size() == 1
          ? std::min(text.find(separators.front()), text.size())
          : std::find_first_of(text.begin(), text.end(), separators.begin(), separators.end()) -
                text.begin();
  const std::string_view piece = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return trim(piece);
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
