// Rough counts of the bytes that a value points to, for a Memo's budget.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace adjutant::replay {

inline std::size_t heap_bytes(const std::string& text) { return text.capacity(); }

// Not counting what the items point to.
template <class Item>
std::size_t heap_bytes(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

inline std::size_t heap_bytes(const std::vector<std::string>& texts) {
  std::size_t bytes = texts.capacity() * sizeof(std::string);
  for (const std::string& text : texts) bytes += heap_bytes(text);
  return bytes;
}

template <class... Parts>
std::size_t heap_bytes_of(const Parts&... parts) {
  return (heap_bytes(parts) + ...);
}

}  // namespace adjutant::replay
