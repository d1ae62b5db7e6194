// Pieces of text put end to end, for the paths that every action takes. It is several times quicker
// than formatting them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace adjutant::rules {

inline std::string concat(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::string text(size, '\0');
  auto next = text.begin();
  for (const std::string_view piece : pieces) next = std::copy(piece.begin(), piece.end(), next);
  return text;
}

}  // namespace adjutant::rules
