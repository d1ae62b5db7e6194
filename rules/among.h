// Whether something is in a short list.
#pragma once

#include <initializer_list>
#include <string_view>

#include "rules/same_name.h"

namespace adjutant::rules {

template <class One, class All = std::initializer_list<std::string_view>>
bool among(const One& one, const All& all) {
  for (const auto& item : all) {
    if (item == one) return true;
  }
  return false;
}

}  // namespace adjutant::rules
