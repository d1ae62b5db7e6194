// A number that may be left to dice: "3", "2d6" or "d3+1".
#pragma once

#include <string>
#include <string_view>

#include "rules/dice.h"
#include "rules/types.h"

namespace adjutant::rules {

class Table;

struct Amount {
  int dice = 0;
  Die die;
  int plus = 0;

  // So many of it together: three times d6+1 is 3d6+3.
  [[nodiscard]] Amount times(int count) const;
  [[nodiscard]] int least() const { return dice * die.lowest() + plus; }
  bool operator==(const Amount&) const = default;
};

// Throws Error. A field made with `or_dice` has already been checked.
Amount read_amount(const Value& value);
std::string to_string(const Amount& amount);

// Its dice are the step's total, which does not include the `plus`. A plain number rolls nothing.
int roll(Table& table, std::string_view step, const Amount& amount);

}  // namespace adjutant::rules
