#include "rules/keys.h"

namespace adjutant::rules {

bool from_value(const Value& value, std::string& word) {
  word = to_string(value);
  return true;
}

}  // namespace adjutant::rules
