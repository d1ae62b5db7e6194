// What the code uses of C++20 that libc++ 13, in Emscripten 3.1.6, lacks. It is included before
// every source that is compiled to WebAssembly, and can go when Emscripten is newer.
#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 16000
_LIBCPP_BEGIN_NAMESPACE_STD

inline strong_ordering operator<=>(const string& a, const string& b) { return a.compare(b) <=> 0; }

template <class T>
auto operator<=>(const optional<T>& a, const optional<T>& b) -> decltype(*a <=> *b) {
  if (a && b) return *a <=> *b;
  return a.has_value() <=> b.has_value();
}

template <class T>
auto operator<=>(const vector<T>& a, const vector<T>& b) -> decltype(a.front() <=> b.front()) {
  const auto [left, right] = mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (left != a.end() && right != b.end()) return *left <=> *right;
  return a.size() <=> b.size();
}

_LIBCPP_END_NAMESPACE_STD
#endif
