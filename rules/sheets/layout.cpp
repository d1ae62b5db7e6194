#include "rules/sheets/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/among.h"
#include "rules/text.h"

namespace adjutant::rules::sheets {
namespace {

using Kind = FieldType::Kind;
constexpr auto kNone = std::string_view::npos;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == kNone;
}

// As spreadsheets shorten them in English, German, French, Spanish, Italian and Dutch.
bool is_month(std::string_view word) {
  return among(word, {"jan", "feb", "mar", "apr",  "may",  "jun",  "jul",  "aug",  "sep",  "oct",
                      "nov", "dec", "mär", "mrz",  "mai",  "okt",  "dez",  "janv", "févr", "mars",
                      "avr", "déc", "ene", "juin", "juil", "août", "sept", "abr",  "ago",  "dic",
                      "gen", "mag", "giu", "lug",  "set",  "ott",  "mrt",  "mei"});
}

// "07-May", "May-07", "5/7/2026", "07.05.26" or "2026-05-07 00:00".
bool looks_like_a_date(std::string_view text) {
  const std::vector<std::string> parts = split(lower(text), "-/.:, ");
  const auto numbers = std::count_if(parts.begin(), parts.end(), is_digits);
  const auto months = std::count_if(parts.begin(), parts.end(), is_month);
  const bool twelve_hour = !parts.empty() && among(parts.back(), {"am", "pm"});
  if (numbers + months + (twelve_hour ? 1 : 0) != std::ssize(parts)) return false;
  if (months > 0) return months == 1 && numbers > 0;
  const auto is_year = [](const std::string& part) { return part.size() == 4; };
  const auto is_padded = [](const std::string& part) { return part.size() == 2 && part[0] == '0'; };
  return numbers >= 3 && text.find(',') == kNone &&
         (std::any_of(parts.begin(), parts.end(), is_year) ||
          (parts[2].size() == 2 &&
           (text.find('/') != kNone || std::any_of(parts.begin(), parts.end(), is_padded))));
}

// A date in a cell that was then formatted as a number counts days from 1900.
bool looks_like_a_day_number(std::string_view text) {
  constexpr int kYear2000 = 36'526;
  constexpr int kYear2100 = 73'051;
  const int number = whole_number(text).value_or(0);
  return number >= kYear2000 && number < kYear2100;
}

// "Gen. 2" and "Set 1" hold an Italian month, but a spreadsheet would have written "02" or a dash.
bool could_be_a_name(const FieldType& type, std::string_view text) {
  const std::vector<std::string> words = split(text, ". ");
  const auto is_padded = [](const std::string& word) { return word.starts_with('0'); };
  return type.kind == Kind::text && type.tidy == nullptr && words.size() == 2 &&
         text.find_first_of("-/:") == kNone && std::none_of(words.begin(), words.end(), is_padded);
}

// Excel's, then LibreOffice's in English and German.
bool is_a_formulas_error(std::string_view text) {
  const std::size_t colon = text.find(':');
  const bool numbered = colon != kNone && is_digits(text.substr(colon + 1)) &&
                        among(text.substr(0, colon), {"Err", "Fehler"});
  const bool hashed = text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
                      text.size() > 2 && text.find(' ') == kNone;
  return numbered || hashed || text.starts_with("###");
}

bool looks_spoilt(std::string_view text) {
  return looks_like_a_date(text) || looks_like_a_day_number(text) || is_a_formulas_error(text);
}

void refuse_if_spoilt(const FieldType& type, std::string_view heading, std::string_view text) {
  if ((looks_like_a_date(text) && !could_be_a_name(type, text)) ||
      (type.tidy != nullptr && looks_like_a_day_number(text))) {
    throw Error(
        heading,
        fmt::format("{} is a date, which a spreadsheet makes of a value such as 5-7 or 3/4; "
                    "type the value again with an apostrophe before it, as '5-7",
                    in_quotes(text)));
  }
  if (is_a_formulas_error(text)) {
    throw Error(heading,
                fmt::format("{} is a spreadsheet's error; type the value itself", in_quotes(text)));
  }
}

// "2.8E+01" is 28. With fewer digits than the number has, it may have been rounded.
std::optional<std::string> from_scientific(std::string_view text) {
  const std::size_t mark = text.find("E+");
  if (mark == kNone) return std::nullopt;
  const std::vector<std::string> parts = split(text.substr(0, mark), ".,");
  const std::string digits = join(parts, "");
  const int power = whole_number(text.substr(mark + 2)).value_or(-1);
  if (!is_digits(digits) || parts.front().size() != 1 || power < 0) return std::nullopt;
  const auto size = static_cast<std::size_t>(power) + 1;
  if (digits.size() < size || digits.find_first_not_of('0', size) != kNone) return std::nullopt;
  return digits.substr(0, size);
}

// Without an inch mark or a fraction of zeros. "1,000" and "1.000" could each be two numbers.
std::string_view plain_number(std::string_view heading, std::string_view text) {
  for (const std::string_view inches : {"\"", "”", "″", "inches", "in"}) {
    if (text.ends_with(inches)) text = trim(text.substr(0, text.size() - inches.size()));
  }
  const std::size_t point = text.find_first_of(".,");
  if (point == kNone || !is_digits(text.substr(point + 1))) return text;
  if (text.size() - point - 1 == 3) {
    throw Error(heading,
                fmt::format("{} could be thousands or a fraction; write a whole number with no {}",
                            in_quotes(text), in_quotes(text.substr(point, 1))));
  }
  return text.find_first_not_of('0', point + 1) == kNone ? text.substr(0, point) : text;
}

// A choice may be written as a heading is: "Heavy artillery", or "Column A" for "A".
std::string choice_meant(const FieldType& type, std::string_view text) {
  const auto as_typed = [&](const std::string& choice) { return same_word(choice, text); };
  if (std::any_of(type.choices.begin(), type.choices.end(), as_typed)) return std::string(text);
  const std::string key = key_of(text);
  for (const std::string& choice : type.choices) {
    const std::string word = lower(choice);
    if (among(key, {word, type.name + "-" + word, word + "-" + type.name}) &&
        is_word(split(text, " ").back())) {
      return choice;
    }
  }
  return std::string(text);
}

const Column* column_headed(const std::vector<Column>& columns, std::string_view heading) {
  const std::string key = key_of(heading);
  const Column* likeliest = nullptr;
  for (const Column& column : columns) {
    if (key == column.field.name) return &column;
    const bool alias = among(key, column.also);
    if (key == key_of(column.field.label) || (alias && likeliest == nullptr)) likeliest = &column;
  }
  return key.empty() ? nullptr : likeliest;
}

// The field of each column, or nothing for one that is left out.
std::vector<std::string> fields_under(const SheetRow& headings,
                                      const std::vector<Column>& columns) {
  std::vector<std::string> known;
  for (const Column& column : columns) known.push_back(column.field.name);
  std::vector<std::string> fields;
  for (const std::string& heading : headings.cells) {
    const Column* column = column_headed(columns, heading);
    if (column == nullptr && !heading.empty() && !is_left_out(heading)) {
      throw Error(
          heading,
          unknown("heading", heading, known) + " To leave a column out, put # before its heading",
          headings.number);
    }
    if (column != nullptr &&
        std::find(fields.begin(), fields.end(), column->field.name) != fields.end()) {
      throw Error(heading, "an earlier column already gives the " + column->field.name,
                  headings.number);
    }
    fields.push_back(column != nullptr ? column->field.name : "");
  }
  return fields;
}

Record record_of(const SheetRow& row, const SheetRow& headings,
                 const std::vector<std::string>& fields) {
  Record record{row.number};
  // Whatever stands left of the headings, such as row numbers, is not part of the list.
  for (std::size_t i = first_filled(headings); i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    if (cell_at(headings, i).empty()) {
      throw Error("",
                  fmt::format("{} is in column {}, which has no heading; a cell that holds the "
                              "separator needs quotes",
                              in_quotes(row.cells[i]), i + 1),
                  row.number);
    }
    if (fields[i].empty()) continue;
    record.cells[fields[i]] = row.cells[i];
    record.columns[fields[i]] = i;
  }
  return record;
}

}  // namespace

Rows rows_of(std::string_view csv) {
  Rows rows = read_csv(csv);
  for (SheetRow& row : rows) {
    for (std::string& cell : row.cells) cell = std::string(trim(cell));
    // These keep their mark as far as read_cell, which would otherwise refuse them.
    for (const std::size_t at : row.marked) {
      if (looks_spoilt(row.cells[at])) row.cells[at].insert(0, "'");
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  }
  std::erase_if(rows, [](const SheetRow& row) {
    return row.cells.empty() || (has_one_cell(row) && row.cells.back().starts_with('#'));
  });
  if (rows.empty()) throw Error("", "the sheet is empty");
  return rows;
}

std::string_view cell_at(const SheetRow& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : std::string_view();
}

std::size_t first_filled(const SheetRow& row) {
  const auto filled = [](const std::string& cell) { return !cell.empty(); };
  return std::find_if(row.cells.begin(), row.cells.end(), filled) - row.cells.begin();
}

bool has_one_cell(const SheetRow& row) { return first_filled(row) + 1 == row.cells.size(); }

bool is_remark(const SheetRow& row) {
  constexpr std::size_t kWordsInASentence = 6;
  const std::string_view first = cell_at(row, first_filled(row));
  if (first.starts_with("# ") || among(lower(first), {"note:", "notes:", "source:", "total",
                                                      "total:", "totals", "grand total"})) {
    return true;
  }
  if (!has_one_cell(row)) return false;
  return first.find(':') != kNone || first.ends_with('.') || first.starts_with('*') ||
         split(first, " ").size() >= kWordsInASentence;
}

std::string key_of(std::string_view text) {
  std::string spaced;
  const std::string plain = lower(plain_dashes(composed(text)));
  for (std::string_view rest = plain; !rest.empty();) {
    std::size_t size = 1;
    while (size < rest.size() && (rest[size] & 0xC0) == 0x80) ++size;
    const std::string_view character = rest.substr(0, size);
    rest.remove_prefix(size);
    if (character != "'" && character != "’") spaced += is_word(character) ? character : " ";
  }
  return join(split(spaced, " -_"), "-");
}

bool is_heading_of(const FieldType& type, std::string_view heading) {
  const std::string key = key_of(heading);
  return !key.empty() && (key == type.name || key == key_of(type.label));
}

bool is_left_out(std::string_view heading) {
  const std::string key = key_of(heading);
  return heading.starts_with('#') || key.starts_with("unnamed-") ||
         among(key, {"note", "notes", "comment", "comments", "remark", "remarks", "no", "index"});
}

bool is_gap(const FieldType& type, std::string_view text) {
  if (text.empty()) return true;
  const std::string mark = lower(plain_dashes(text));
  if (!among(mark, {"-", "--", "?", "n/a", "#n/a", "na", "nan", "null"})) return false;
  const bool has_a_shape = type.tidy != nullptr || !type.choices.empty();
  return !has_a_shape || !fits(type, text);
}

Value read_cell(const FieldType& type, std::string_view heading, std::string_view text) {
  if (text.starts_with('\'') && looks_spoilt(text.substr(1))) {
    text.remove_prefix(1);
  } else {
    refuse_if_spoilt(type, heading, text);
  }
  if (type.kind == Kind::number) {
    const std::optional<std::string> digits = from_scientific(text);
    return read_value(type, heading, digits ? *digits : plain_number(heading, text));
  }
  if (type.kind == Kind::choice) return read_value(type, heading, choice_meant(type, text));
  if (type.kind == Kind::word) return read_value(type, heading, join(split(text, " "), "-"));
  if (type.kind == Kind::flag && among(lower(text), {"x", "✓", "✔"})) return "yes";
  return read_value(type, heading, text);
}

bool fits(const FieldType& type, std::string_view text) {
  if (text.empty()) return false;
  try {
    read_cell(type, "", text);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string Record::cell(std::string_view name) const {
  const std::string* text = find(cells, name);
  return text != nullptr ? *text : "";
}

Address Record::address(std::string_view name) const {
  const std::size_t* column = find(columns, name);
  return {row, column != nullptr ? *column : 0};
}

Value read_cell_at(const Address& address, const FieldType& type, std::string_view heading,
                   std::string_view text, std::string_view meaning) {
  try {
    return read_cell(type, heading, text);
  } catch (const Error& error) {
    constexpr std::size_t kLetters = 26;
    std::string letters;
    for (std::size_t rest = address.column + 1; rest > 0; rest = (rest - 1) / kLetters) {
      letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % kLetters));
    }
    throw Error(error.field(),
                fmt::format("{} (cell {}{}{}{})", error.problem(), letters, address.row,
                            meaning.empty() ? "" : ", the ", meaning),
                address.row);
  }
}

std::optional<std::size_t> find_headings(const Rows& rows, const std::vector<Column>& columns) {
  std::optional<std::size_t> best;
  std::ptrdiff_t most = 1;
  const auto is_heading = [&](const std::string& cell) {
    return column_headed(columns, cell) != nullptr;
  };
  for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsAboveHeadings); ++i) {
    const auto found = std::count_if(rows[i].cells.begin(), rows[i].cells.end(), is_heading);
    if (found > most) {
      best = i;
      most = found;
    }
  }
  return best;
}

std::vector<Record> records_under(const Rows& rows, std::size_t headings,
                                  const std::vector<Column>& columns) {
  const std::vector<std::string> fields = fields_under(rows[headings], columns);
  // Lone cells under the list, with a blank row above them, are its footnotes.
  std::size_t end = rows.size();
  for (std::size_t i = end - 1; i > headings && has_one_cell(rows[i]); --i) {
    if (rows[i].number > rows[i - 1].number + 1) end = i;
  }
  std::vector<Record> records;
  for (std::size_t i = headings + 1; i < end; ++i) {
    if (is_remark(rows[i]) || rows[i].cells == rows[headings].cells) continue;
    Record record = record_of(rows[i], rows[headings], fields);
    if (!record.cells.empty()) records.push_back(std::move(record));
  }
  return records;
}

}  // namespace adjutant::rules::sheets
