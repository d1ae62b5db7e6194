// Exact arithmetic for odds. Boost does the work, and is kept to one file as it is slow to compile.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace adjutant::rules::odds {

// A whole number of any size.
class BigInt {
 public:
  BigInt(std::int64_t number = 0);  // NOLINT(google-explicit-constructor): it is a number

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend bool operator==(const BigInt& a, const BigInt& b);
  friend BigInt common_divisor(const BigInt& a, const BigInt& b);

  [[nodiscard]] BigInt to_the(int power) const;
  [[nodiscard]] bool zero() const;
  [[nodiscard]] std::string decimal() const;
  [[nodiscard]] std::uint64_t as_64_bits() const;

 private:
  struct Digits;
  explicit BigInt(Digits digits);

  std::shared_ptr<const Digits> digits_;
};

// Not kept in lowest terms, since reducing costs far more than all the rest.
struct Fraction {
  BigInt top = 0;
  BigInt bottom = 1;
};
Fraction operator+(const Fraction& a, const Fraction& b);
Fraction operator-(const Fraction& a, const Fraction& b);
Fraction operator*(const Fraction& a, const Fraction& b);
Fraction operator/(const Fraction& a, const Fraction& b);
bool operator==(const Fraction& a, const Fraction& b);
Fraction in_lowest_terms(const Fraction& fraction);

}  // namespace adjutant::rules::odds
