// Exact arithmetic for odds. Boost does the work, and is kept to one file as it is slow to compile.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace adjutant::rules::odds {

// A whole number of any size.
class Whole {
 public:
  Whole(std::int64_t number = 0);  // NOLINT(google-explicit-constructor): it is a number

  friend Whole operator+(const Whole& a, const Whole& b);
  friend Whole operator-(const Whole& a, const Whole& b);
  friend Whole operator*(const Whole& a, const Whole& b);
  friend Whole operator/(const Whole& a, const Whole& b);
  friend bool operator==(const Whole& a, const Whole& b);
  friend Whole common_divisor(const Whole& a, const Whole& b);

  [[nodiscard]] Whole to_the(int power) const;
  [[nodiscard]] bool zero() const;
  [[nodiscard]] std::string decimal() const;
  [[nodiscard]] std::uint64_t as_64_bits() const;

 private:
  struct Digits;
  explicit Whole(Digits digits);

  std::shared_ptr<const Digits> digits_;
};

// Not kept in lowest terms, since reducing costs far more than all the rest.
struct Fraction {
  Whole top = 0;
  Whole bottom = 1;
};
Fraction operator+(const Fraction& a, const Fraction& b);
Fraction operator-(const Fraction& a, const Fraction& b);
Fraction operator*(const Fraction& a, const Fraction& b);
Fraction operator/(const Fraction& a, const Fraction& b);
bool operator==(const Fraction& a, const Fraction& b);
Fraction in_lowest_terms(const Fraction& fraction);

}  // namespace adjutant::rules::odds
