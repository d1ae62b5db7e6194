// Whether something is in a short list.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace adjutant::rules {

template <class One, class All = std::initializer_list<std::string_view>>
bool among(const One& one, const All& all) {
  return std::find(all.begin(), all.end(), one) != all.end();
}

}  // namespace adjutant::rules
