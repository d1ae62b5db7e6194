// The two kinds of number in which merged odds are reckoned: exact fractions where the sums are
// few, and fixed point where they are many. Both have `ratio`, `negligible`, + and *.
#pragma once

#include <cstdint>
#include <type_traits>

#include "rules/odds/fraction.h"
#include "rules/odds/spread.h"

namespace adjutant::rules::odds {

// A chance in units of 2^-63, rounded down.
struct Fixed {
  static constexpr int kBits = 63;
  std::uint64_t units = 0;
};

__extension__ using DoubleWidth = unsigned __int128;

inline Fixed operator+(Fixed a, Fixed b) { return {a.units + b.units}; }
inline Fixed operator*(Fixed a, Fixed b) {
  return {static_cast<std::uint64_t>(DoubleWidth{a.units} * b.units >> Fixed::kBits)};
}

template <class Weight>
inline constexpr bool kIsExact = std::is_same_v<Weight, Fraction>;

template <class Weight>
Weight ratio(int top, int bottom) {
  if constexpr (kIsExact<Weight>) {
    return {top, bottom};
  } else {
    return {static_cast<std::uint64_t>((static_cast<DoubleWidth>(top) << Fixed::kBits) / bottom)};
  }
}

// A path less likely than 2^-50 is not followed. What is lost in all is checked at the end.
inline bool negligible(Fixed chance) {
  return chance.units < std::uint64_t{1} << (Fixed::kBits - 50);
}
inline bool negligible(const Fraction& chance) { return chance.top.zero(); }

// The sums that may yet be done.
class Allowance {
 public:
  explicit Allowance(std::int64_t sums) : left_(sums) {}

  void spend(std::size_t sums) {
    left_ -= static_cast<std::int64_t>(sums);
    if (left_ < 0) throw OutOfReach{};
  }

 private:
  std::int64_t left_;
};

}  // namespace adjutant::rules::odds
