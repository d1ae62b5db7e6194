#include "rules/notation/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/limits.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using Spellings = std::initializer_list<std::string_view>;

const Spellings kEquals{"=", "＝"};
const Spellings kStraightQuote{"\""};
const Spellings kDoubleQuotes{"\"", "“", "”", "„", "«", "»"};
const Spellings kSingleQuotes{"'", "‘", "’", "‚"};

// `turn 6` is short for `turn number=6`. Null for a verb that has no such form.
const char* unnamed_field_of(std::string_view verb) {
  if (same_word(verb, "turn")) return "number";
  return same_word(verb, "phase") ? "name" : nullptr;
}

// Whether the field's value may be several words without quotes. For other text, a stray word is
// more likely to be a field that has lost its "=".
bool holds_a_name(std::string_view field) {
  return among(lower(field), {"name", "title", "player", "type", "status", "pass-status"});
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool only_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789,; ") == std::string_view::npos;
}

class LineReader {
 public:
  explicit LineReader(std::string_view line) : rest_(line) {}

  // False for a line with nothing on it. If it throws, the entry has what came before the fault.
  bool read(Entry& entry) {
    if (at_end()) return false;
    entry.verb = name();
    if (sees(kEquals)) throw Error("", "a line starts with a verb, such as unit, turn or fire");
    if (const char* unnamed = unnamed_field_of(entry.verb); unnamed && !at_end() && !at_field()) {
      entry.fields.push_back({unnamed, value(unnamed)});
    }
    while (!at_end()) entry.fields.push_back(field(entry.fields));
    return true;
  }

  // Empty for a line with nothing on it.
  std::string verb() { return at_end() ? "" : name(); }
  bool is_blank() { return at_end(); }

 private:
  [[nodiscard]] bool sees(Spellings marks) const {
    return std::any_of(marks.begin(), marks.end(),
                       [&](std::string_view mark) { return rest_.starts_with(mark); });
  }

  bool take(Spellings marks) {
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
      return bare(field);
    }
    return closed(quoted(kDoubleQuotes), field);
  }

  static std::string closed(std::optional<std::string> text, const std::string& field) {
    if (!text) throw Error(field, "the quote is not closed");
    return *std::move(text);
  }

  // `only_at_gap` tells a closing single quote from an apostrophe.
  std::optional<std::string> quoted(Spellings closers, bool only_at_gap = false) {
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

  // A list may have spaces beside its commas, as a phone puts them, and numbers need no commas.
  std::string bare(const std::string& field) {
    std::string text;
    for (;;) {
      while (!at_gap()) text += take_byte();
      if (at_end()) return text;
      if (rest_.front() == ',') {
        if (text.ends_with(',')) text += ' ';
        continue;
      }
      const bool more_faces = is_digit(rest_.front()) && only_numbers(text);
      const bool may_go_on = text.ends_with(',') || more_faces || holds_a_name(field);
      if (!may_go_on || at_field()) return text;
      text += ' ';
    }
  }

  std::string_view rest_;
};

std::string format_value(const std::string& value) {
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

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Takes the lines at the start of `text` that hold a pack, and counts them in `number`.
std::string take_pack(std::string_view& text, int& number) {
  std::string pack;
  for (; text.starts_with('|'); ++number) {
    const std::string_view line = take_line(text);
    pack += line.substr(line.starts_with("| ") ? 2 : 1);
    pack += '\n';
  }
  return pack;
}

std::string pack_lines(std::string_view pack) {
  std::string text;
  while (!pack.empty()) {
    const std::string_view line = take_line(pack);
    text += line.empty() ? "\n|" : "\n| ";
    text += line;
  }
  return text;
}

// Visits each line, with its number and the pack that follows it, until `visit` says false.
template <class Visit>
void visit_lines(std::string_view file, const Visit& visit) {
  if (file.size() > kMaxImportBytes) {
    throw Error("", fmt::format("the file is over the limit of {} MiB", kMaxImportBytes >> 20));
  }
  // A file may be very long, so it is copied only if it has to be changed.
  const bool plain = file.find('\r') == std::string_view::npos && !file.starts_with("\uFEFF") &&
                     !file.ends_with('\x1A');
  const std::string changed = plain ? "" : plain_lines(file);
  std::string_view rest = plain ? file : changed;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    const int first = number;
    if (!visit(line, first, take_pack(rest, number))) return;
  }
}

void read_line(std::string_view line, int number, std::string pack,
               const std::function<void(const Entry&)>& visit, const OnBadLine& on_bad_line) {
  Entry entry{.line = number};
  try {
    if (line.size() > kMaxActionBytes) {
      throw Error("", fmt::format("the line is over the limit of {} KiB", kMaxActionBytes >> 10));
    }
    if (line.find('\0') != std::string_view::npos) throw Error("", "this is not a text file");
    const bool has_entry = !line.starts_with('|') && LineReader(line).read(entry);
    if (!pack.empty() || line.starts_with('|')) {
      if (field_key(entry.verb) != "game") {
        throw Error("",
                    "the lines of a pack, which start with |, come straight after the game line");
      }
      entry.fields.push_back({"pack", std::move(pack)});
    }
    if (has_entry) visit(entry);
  } catch (const Error& error) {
    if (!on_bad_line) throw error.at_line(entry.line);
    on_bad_line(error.at_line(entry.line), entry);
  }
}

}  // namespace

void read_notation(std::string_view file, const std::function<void(const Entry&)>& visit,
                   const OnBadLine& on_bad_line) {
  visit_lines(file, [&](std::string_view line, int number, std::string pack) {
    read_line(line, number, std::move(pack), visit, on_bad_line);
    return true;
  });
}

void read_lines_with(std::string_view verb, std::string_view file,
                     const std::function<void(const Entry&)>& visit) {
  visit_lines(file, [&](std::string_view line, int number, std::string pack) {
    if (field_key(LineReader(line).verb()) == verb) {
      read_line(line, number, std::move(pack), visit, nullptr);
    }
    return true;
  });
}

std::optional<Entry> read_first_entry(std::string_view file) {
  std::optional<Entry> first;
  visit_lines(file, [&](std::string_view line, int number, std::string pack) {
    read_line(
        line, number, std::move(pack), [&](const Entry& entry) { first = entry; }, nullptr);
    return !first;
  });
  return first;
}

std::size_t count_entries(std::string_view file) {
  std::size_t count = 0;
  visit_lines(file, [&](std::string_view line, int /*number*/, const std::string& /*pack*/) {
    count += LineReader(line).is_blank() ? 0 : 1;
    return true;
  });
  return count;
}

Field read_field(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw Error("", fmt::format("{} is not name=value", in_quotes(text)));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

std::string field_key(std::string_view name) { return lower(plain_dashes(composed(trim(name)))); }

std::string to_string(const Fields& fields) {
  std::string text;
  for (const Field& field : fields) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", field.name, format_value(field.value));
  }
  return text;
}

std::string to_string(const Entry& entry) {
  if (entry.verb == "game" && !entry.fields.empty() && entry.fields.back().name == "pack") {
    const Fields others(entry.fields.begin(), entry.fields.end() - 1);
    return to_string(Entry{entry.verb, others}) + pack_lines(entry.fields.back().value);
  }
  return entry.fields.empty() ? entry.verb
                              : fmt::format("{} {}", entry.verb, to_string(entry.fields));
}

}  // namespace adjutant::rules
