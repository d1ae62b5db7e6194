// A formula as it was written, before its names are looked up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace adjutant::rules::packs {

struct Syntax {
  enum class Kind {
    number,
    dice,    // "2d6"
    name,    // "unit.side.score"
    quoted,  // a word
    call,
    operation,  // "+", "<=", "and", "in" or "if". A sign has one part
  };

  Kind kind = Kind::name;
  std::string text;
  std::vector<Syntax> parts;
  int depth = 1;
};

// Throws Error, which says what was expected and where.
Syntax read_syntax(std::string_view formula);

// Whether a formula would take this for a name of one part, and not for a number, dice or keyword.
bool is_plain_name(std::string_view text);

}  // namespace adjutant::rules::packs
