#include "rules/notation/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "rules/error.h"
#include "rules/limits.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using Marks = std::initializer_list<std::string_view>;

const Marks kEquals{"=", "＝"};
const Marks kStraightQuote{"\""};
const Marks kDoubleQuotes{"\"", "“", "”", "„", "«", "»"};
const Marks kSingleQuotes{"'", "‘", "’", "‚"};

class LineReader {
 public:
  explicit LineReader(std::string_view line) : rest_(line) {}

  std::optional<Entry> entry() {
    if (at_end()) return std::nullopt;
    Entry entry{name()};
    if (sees(kEquals)) throw Error("", "a line starts with a verb, such as unit, turn or fire");
    while (!at_end()) entry.fields.push_back(field(entry.fields));
    return entry;
  }

 private:
  [[nodiscard]] bool sees(Marks marks) const {
    return std::any_of(marks.begin(), marks.end(),
                       [&](std::string_view mark) { return rest_.starts_with(mark); });
  }

  bool take(Marks marks) {
    return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
      if (!rest_.starts_with(mark)) return false;
      rest_.remove_prefix(mark.size());
      return true;
    });
  }

  char take_byte() {
    const char byte = rest_.front();
    rest_.remove_prefix(1);
    return byte;
  }

  // The size of the space, of whatever kind, that comes next; or 0.
  [[nodiscard]] std::size_t space() const {
    if (rest_.empty() || (rest_.front() > ' ' && rest_.front() <= '~')) return 0;
    const auto first = static_cast<unsigned char>(rest_.front());
    const std::size_t size = first < 0x80 ? 1 : (first < 0xE0 ? 2 : 3);
    return trim(rest_.substr(0, size)).empty() ? size : 0;
  }

  [[nodiscard]] bool at_gap() const { return rest_.empty() || rest_.front() == '#' || space() > 0; }

  bool at_end() {
    while (const std::size_t size = space()) rest_.remove_prefix(size);
    return at_gap();
  }

  std::string name() {
    std::string text;
    while (!at_gap() && !sees(kEquals)) text += take_byte();
    at_end();
    return text;
  }

  // Whether what follows is the next field, rather than more of a value.
  [[nodiscard]] bool at_field() const {
    LineReader ahead = *this;
    return !ahead.sees(kDoubleQuotes) && !ahead.sees(kSingleQuotes) && !ahead.name().empty() &&
           ahead.sees(kEquals);
  }

  Field field(const Fields& earlier) {
    Field field{name()};
    if (!take(kEquals) || field.name.empty()) {
      const std::string hint =
          earlier.empty() ? ""
                          : fmt::format("; if it is part of {}, put the whole value in quotes",
                                        shortened(earlier.back().name, kMaxWordBytes));
      throw Error("", fmt::format("{} is not name=value{}", in_quotes(field.name), hint));
    }
    const bool gap = at_gap();
    if (at_end() || (gap && at_field())) throw Error(field.name, "there is no value after the =");
    field.value = value(field.name);
    return field;
  }

  std::string value(const std::string& field) {
    if (take(kStraightQuote)) {
      // A curly quote inside straight ones is text, unless nothing else closes them.
      LineReader straight = *this;
      if (auto text = straight.quoted(kStraightQuote); text && straight.at_gap()) {
        *this = straight;
        return *std::move(text);
      }
    } else if (take(kSingleQuotes)) {
      return closed(quoted(kSingleQuotes, true), field);
    } else if (!take(kDoubleQuotes)) {
      return bare();
    }
    return closed(quoted(kDoubleQuotes), field);
  }

  static std::string closed(std::optional<std::string> text, const std::string& field) {
    if (!text) throw Error(field, "the quote is not closed");
    return *std::move(text);
  }

  // `only_at_gap` tells a closing single quote from an apostrophe.
  std::optional<std::string> quoted(Marks closers, bool only_at_gap = false) {
    std::string text;
    while (!rest_.empty()) {
      const std::string_view before = rest_;
      if (take(closers)) {
        if (!only_at_gap || at_gap()) return text;
        text += before.substr(0, before.size() - rest_.size());
      } else if (take({"\\n"})) {
        text += '\n';
      } else {
        if (sees({"\\\\", "\\\""})) take_byte();
        text += take_byte();
      }
    }
    return std::nullopt;
  }

  // A list may have spaces beside its commas, as a phone puts them.
  std::string bare() {
    std::string text;
    do {
      if (text.ends_with(',')) text += ' ';
      while (!at_gap()) text += take_byte();
    } while (!at_end() && (rest_.front() == ',' || (text.ends_with(',') && !at_field())));
    return text;
  }

  std::string_view rest_;
};

std::string spell_value(const std::string& value) {
  std::string letters = value;
  std::erase_if(letters, [](char byte) {
    return std::string_view(",./:+").find(byte) != std::string_view::npos;
  });
  if (is_word(letters) && !value.starts_with(',') && !value.ends_with(',')) return value;
  std::string text = "\"";
  for (const char byte : value) {
    if (byte == '"' || byte == '\\' || byte == '\n') text += '\\';
    text += byte == '\n' ? 'n' : byte;
  }
  return text + '"';
}

}  // namespace

void read_notation(std::string_view bytes, const std::function<void(const Entry&)>& visit) {
  if (bytes.size() > kMaxImportBytes) {
    throw Error("", fmt::format("the file is over the limit of {} MiB", kMaxImportBytes >> 20));
  }
  const std::string text = decode_file(bytes);
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    try {
      if (line.size() > kMaxActionBytes) {
        throw Error("", fmt::format("the line is over the limit of {} KiB", kMaxActionBytes >> 10));
      }
      if (line.find('\0') != std::string_view::npos) throw Error("", "this is not a text file");
      if (auto entry = LineReader(line).entry()) {
        entry->line = number;
        visit(*entry);
      }
    } catch (const Error& error) {
      throw error.at_line(number);
    }
  }
}

Field read_field(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw Error("", fmt::format("{} is not name=value", in_quotes(text)));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

std::string spell(const Fields& fields) {
  std::string text;
  for (const Field& field : fields) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", field.name, spell_value(field.value));
  }
  return text;
}

std::string spell(const Entry& entry) {
  return entry.fields.empty() ? entry.verb : fmt::format("{} {}", entry.verb, spell(entry.fields));
}

}  // namespace adjutant::rules
