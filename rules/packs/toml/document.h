// A TOML file as a plain tree, so that only one source file has to compile the TOML library.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::rules::packs {

struct Node {
  enum class Kind { table, list, text, number, flag, other };

  Kind kind = Kind::table;
  int line = 1;
  std::string key;  // an item of a list has the list's
  std::string text;
  std::int64_t number = 0;  // 1 or 0 for a flag
  std::vector<Node> items;  // in the order of the file
};

// Throws Errors if the text is not TOML. Its lines must end in "\n".
Node read_document(std::string_view saved);

}  // namespace adjutant::rules::packs
