// libcsv is not used: it either refuses an inch mark in an unquoted cell, or reads on past a stray
// quote and swallows the rows that follow.
#include "rules/sheets/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "rules/error.h"
#include "rules/limits.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

constexpr auto kNone = std::string_view::npos;
// On a tie the earlier wins, as the later is the likelier to turn up inside a cell.
constexpr std::string_view kSeparators = "\t;,|";
constexpr std::size_t kBytesSampled = std::size_t{256} << 10;

bool is_separator(char byte) { return kSeparators.find(byte) != kNone; }

// How many lines of the text hold each number of `separator`s, outside quotes.
std::map<int, int> lines_by_width(std::string_view text, char separator) {
  std::map<int, int> lines;
  int width = 0;
  bool quoted = false;
  bool quote_opens = true;
  for (const char byte : text) {
    if (byte == '"' && (quoted || quote_opens)) {
      quoted = !quoted;
      quote_opens = true;  // a doubled quote closes and opens again
    } else if (!quoted) {
      if (byte == separator) ++width;
      if (byte == '\n') ++lines[std::exchange(width, 0)];
      if (byte != ' ') quote_opens = byte == '\n' || is_separator(byte);
    }
  }
  ++lines[width];
  lines.erase(0);
  return lines;
}

// The separator that is on the most lines, and that splits the most lines alike.
char likeliest_separator(std::string_view text) {
  char best = ',';
  int best_score = 0;
  for (const char separator : kSeparators) {
    int split_at_all = 0;
    int split_alike = 0;
    for (const auto& [width, lines] : lines_by_width(text.substr(0, kBytesSampled), separator)) {
      split_at_all += lines;
      split_alike = std::max(split_alike, lines);
    }
    if (split_at_all + split_alike > best_score) {
      best = separator;
      best_score = split_at_all + split_alike;
    }
  }
  return best;
}

// Takes Excel's "sep=;" line off the text. A spreadsheet does not count it as a row.
std::optional<char> take_declared_separator(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::string_view bare = line.substr(line.starts_with('"') ? 1 : 0);
  constexpr std::string_view kMark = "sep=";
  if (bare.size() <= kMark.size() || !same_word(bare.substr(0, kMark.size()), kMark)) return {};
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return bare[kMark.size()];
}

bool only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == kNone;
}

// "6,7" and "1,000,000" are numbers in some countries, and "1.2.3" a date. "5,5,4" is neither.
bool is_a_number_somewhere(std::string_view text) {
  const std::vector<std::string> groups = split(text, ",");
  const auto is_thousands = [](const std::string& group) { return group.size() == 3; };
  return groups.size() <= 2 || std::all_of(groups.begin() + 1, groups.end(), is_thousands);
}

// Whether a spreadsheet, or `read_csv`, would make something else of this text.
bool needs_text_mark(std::string_view text) {
  const std::string_view shown = trim(text);
  if (shown.empty()) return false;
  if (shown.starts_with('-') && shown.size() > 1 && only(shown.substr(1), "0123456789")) {
    return false;
  }
  if (only(shown, "0123456789")) return shown.size() > 1 && shown.starts_with('0');
  if (only(shown, "0123456789-/: ") || same_word(shown.substr(0, 4), "sep=")) return true;
  if (only(shown, "0123456789,.")) return is_a_number_somewhere(shown);
  constexpr std::array kStarts{"=", "+", "-", "@", "'", "\r", "＝", "＋", "－", "＠"};
  return std::any_of(kStarts.begin(), kStarts.end(),
                     [&](const char* start) { return shown.starts_with(start); });
}

// Text is marked as '5-7 or as ="5-7". A name in a pair of single quotes is not marked.
std::string without_text_mark(std::string cell) {
  if (cell.starts_with('\'')) {
    const bool paired = cell.ends_with('\'') && !needs_text_mark(cell.substr(1));
    return paired ? cell : cell.substr(1);
  }
  const bool formula = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return formula ? cell.substr(2, cell.size() - 3) : cell;
}

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  std::vector<SheetRow> rows() {
    std::vector<SheetRow> rows;
    while (!rest_.empty()) {
      SheetRow next = row();
      if (next.cells.empty()) continue;
      if (rows.size() == kMaxSheetRows) {
        refuse(fmt::format("over the limit of {} rows", kMaxSheetRows));
      }
      rows.push_back(std::move(next));
    }
    return rows;
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const { throw Error("", problem, number_); }

  bool take(char byte) {
    if (!rest_.starts_with(byte)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  SheetRow row() {
    SheetRow row{++number_};
    if (take('\n')) return row;
    const std::size_t start = rest_.size();
    std::size_t column = 0;
    do {
      ++column;
      const std::string saved = cell();
      std::string text = without_text_mark(saved);
      if (start - rest_.size() > kMaxSheetRowBytes) {
        refuse(fmt::format("the row is over the limit of {} KiB", kMaxSheetRowBytes >> 10));
      }
      if (text.empty()) continue;
      if (column > kMaxSheetColumns) {
        refuse(fmt::format("over the limit of {} columns", kMaxSheetColumns));
      }
      if (++cells_ > kMaxSheetCells) {
        refuse(fmt::format("over the limit of {} cells", kMaxSheetCells));
      }
      cells_ += column - 1 - row.cells.size();
      row.cells.resize(column);
      if (text != saved) row.marked.push_back(column - 1);
      row.cells.back() = std::move(text);
    } while (take(separator_));
    take('\n');
    return row;
  }

  std::string cell() {
    while (separator_ != ' ' && take(' ')) {
    }
    if (!take('"')) return std::string(trim(unquoted()));
    std::string text = quoted();
    const std::string_view more = unquoted();
    if (trim(more).empty()) return text;
    if (text.find_first_of(std::string{separator_, '\n'}) != kNone) refuse_open_quote();
    return fmt::format("\"{}\" {}", text, trim(more));  // as typed: "Royal" Welch
  }

  std::string_view unquoted() {
    std::size_t size = 0;
    while (size < rest_.size() && rest_[size] != separator_ && rest_[size] != '\n') ++size;
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return text;
  }

  std::string quoted() {
    std::string text;
    while (true) {
      const std::size_t quote = rest_.find('"');
      if (quote == kNone) refuse_open_quote();
      text += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!take('"')) return text;
      text += '"';
    }
  }

  [[noreturn]] void refuse_open_quote() const {
    refuse("a cell's quote is not closed; inside a quoted cell, write a quote as \"\"");
  }

  std::string_view rest_;
  char separator_;
  int number_ = 0;
  std::size_t cells_ = 0;
};

std::string format_cell(const std::string& text) {
  std::string marked = needs_text_mark(text) ? "'" + text : text;
  if (marked.find_first_of("\t;,|\"\n\r") == kNone && trim(marked) == marked) return marked;
  std::string quoted = "\"";
  for (const char byte : marked) quoted.append(byte == '"' ? 2 : 1, byte);
  return quoted + '"';
}

}  // namespace

std::vector<SheetRow> read_csv(std::string_view csv) {
  if (csv.size() > kMaxImportBytes) {
    throw Error("", fmt::format("the file is over the limit of {} MiB", kMaxImportBytes >> 20));
  }
  // How the signatures of .xlsx, .ods and .xls read once decoded.
  if (csv.starts_with("PK\x03\x04") || csv.starts_with("ÐÏ\x11")) {
    throw Error("", "this is a spreadsheet's own file; use Save As to save the sheet as CSV");
  }
  const std::string lines = plain_lines(csv);
  if (lines.find('\0') != kNone) {
    throw Error("", "this is not a text file; save the sheet as CSV");
  }
  std::string_view text = lines;
  const std::optional<char> declared = take_declared_separator(text);
  return CsvReader(text, declared ? *declared : likeliest_separator(text)).rows();
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::vector<std::string> spelled;
  spelled.reserve(cells.size());
  for (const std::string& cell : cells) spelled.push_back(format_cell(cell));
  return join(spelled, ",") + "\r\n";
}

}  // namespace adjutant::rules
