// Battle notation as text: one line is a verb and its `name=value` fields.
//
// Lines that start with "|" follow a `game` line and hold its field `pack`, a text of many lines.
//
// Reading forgives what phones and Notepad do to text. What is written reads back the same.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/error.h"

namespace adjutant::rules {

struct Field {
  std::string name;
  std::string value;
  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

// A line of notation, or the JSON object that stands for one, before any system has checked it.
struct Entry {
  std::string verb;
  Fields fields;
  int line = 0;  // in its file, if it came from one
  bool operator==(const Entry& other) const { return verb == other.verb && fields == other.fields; }
};

// Is given as much of the entry as could be read.
using OnBadLine = std::function<void(const Error&, const Entry&)>;

// Calls `visit` with each entry of a file. An Error, from the reading or from `visit`, gains its
// line number. It goes to `on_bad_line` and the reading goes on, or with no such function it is
// thrown.
void read_notation(std::string_view file, const std::function<void(const Entry&)>& visit,
                   const OnBadLine& on_bad_line = nullptr);

// The same, but it passes over every line with another verb, and is the quicker for it.
void read_lines_with(std::string_view verb, std::string_view file,
                     const std::function<void(const Entry&)>& visit);
// The first entry alone, if there is one.
std::optional<Entry> read_first_entry(std::string_view file);
// How many lines are neither blank, a comment nor part of a pack. It reads none of them.
std::size_t count_entries(std::string_view file);

// One `name=value`, as given on a command line: all that follows the "=" is the value.
Field read_field(std::string_view text);

// A verb or the name of a field in its one spelling, however it was typed.
std::string field_key(std::string_view name);

// Without a line end.
std::string to_string(const Entry& entry);
std::string to_string(const Fields& fields);

}  // namespace adjutant::rules
