#include "rules/odds/fraction.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace adjutant::rules::odds {

namespace mp = boost::multiprecision;

struct BigInt::Digits {
  mp::number<mp::cpp_int_backend<>, mp::et_off> value;
};

BigInt::BigInt(std::int64_t number) : BigInt(Digits{number}) {}
BigInt::BigInt(Digits digits) : digits_(std::make_shared<const Digits>(std::move(digits))) {}

BigInt operator+(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{a.digits_->value + b.digits_->value});
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{a.digits_->value - b.digits_->value});
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{a.digits_->value * b.digits_->value});
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{a.digits_->value / b.digits_->value});
}

bool operator==(const BigInt& a, const BigInt& b) { return a.digits_->value == b.digits_->value; }

BigInt common_divisor(const BigInt& a, const BigInt& b) {
  return BigInt(BigInt::Digits{gcd(a.digits_->value, b.digits_->value)});
}

BigInt BigInt::to_the(int power) const {
  return BigInt(Digits{pow(digits_->value, static_cast<unsigned>(power))});
}

bool BigInt::zero() const { return digits_->value.is_zero(); }
std::string BigInt::decimal() const { return digits_->value.str(); }
std::uint64_t BigInt::as_64_bits() const { return digits_->value.convert_to<std::uint64_t>(); }

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.top.zero()) return b;
  if (a.bottom == b.bottom) return {a.top + b.top, a.bottom};
  const BigInt shared = common_divisor(a.bottom, b.bottom);
  const BigInt scale_a = b.bottom / shared;
  return {a.top * scale_a + b.top * (a.bottom / shared), a.bottom * scale_a};
}

Fraction operator-(const Fraction& a, const Fraction& b) {
  return a + Fraction{BigInt(0) - b.top, b.bottom};
}

Fraction operator*(const Fraction& a, const Fraction& b) {
  return {a.top * b.top, a.bottom * b.bottom};
}

Fraction operator/(const Fraction& a, const Fraction& b) { return a * Fraction{b.bottom, b.top}; }

bool operator==(const Fraction& a, const Fraction& b) {
  return a.top * b.bottom == b.top * a.bottom;
}

Fraction in_lowest_terms(const Fraction& fraction) {
  const BigInt shared = common_divisor(fraction.top, fraction.bottom);
  return {fraction.top / shared, fraction.bottom / shared};
}

}  // namespace adjutant::rules::odds
