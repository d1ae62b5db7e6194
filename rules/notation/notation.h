// Battle notation as text: one line is a verb and its `name=value` fields.
//
// Reading forgives what phones and Notepad do to text. What is written reads back the same.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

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

// Calls `visit` with each entry of a file's bytes. An Error, from the reading or from `visit`, is
// thrown on with its line number.
void read_notation(std::string_view bytes, const std::function<void(const Entry&)>& visit);

// One `name=value`, as given on a command line: all that follows the "=" is the value.
Field read_field(std::string_view text);

// Without a line end.
std::string spell(const Entry& entry);
std::string spell(const Fields& fields);

}  // namespace adjutant::rules
