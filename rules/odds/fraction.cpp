#include "rules/odds/fraction.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace adjutant::rules::odds {

namespace mp = boost::multiprecision;

struct Whole::Digits {
  mp::number<mp::cpp_int_backend<>, mp::et_off> value;
};

Whole::Whole(std::int64_t number) : Whole(Digits{number}) {}
Whole::Whole(Digits digits) : digits_(std::make_shared<const Digits>(std::move(digits))) {}

Whole operator+(const Whole& a, const Whole& b) {
  return Whole(Whole::Digits{a.digits_->value + b.digits_->value});
}

Whole operator-(const Whole& a, const Whole& b) {
  return Whole(Whole::Digits{a.digits_->value - b.digits_->value});
}

Whole operator*(const Whole& a, const Whole& b) {
  return Whole(Whole::Digits{a.digits_->value * b.digits_->value});
}

Whole operator/(const Whole& a, const Whole& b) {
  return Whole(Whole::Digits{a.digits_->value / b.digits_->value});
}

bool operator==(const Whole& a, const Whole& b) { return a.digits_->value == b.digits_->value; }

Whole common_divisor(const Whole& a, const Whole& b) {
  return Whole(Whole::Digits{gcd(a.digits_->value, b.digits_->value)});
}

Whole Whole::to_the(int power) const {
  return Whole(Digits{pow(digits_->value, static_cast<unsigned>(power))});
}

bool Whole::zero() const { return digits_->value.is_zero(); }
std::string Whole::decimal() const { return digits_->value.str(); }
std::uint64_t Whole::as_64_bits() const { return digits_->value.convert_to<std::uint64_t>(); }

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.top.zero()) return b;
  if (a.bottom == b.bottom) return {a.top + b.top, a.bottom};
  const Whole shared = common_divisor(a.bottom, b.bottom);
  const Whole scale_a = b.bottom / shared;
  return {a.top * scale_a + b.top * (a.bottom / shared), a.bottom * scale_a};
}

Fraction operator-(const Fraction& a, const Fraction& b) {
  return a + Fraction{Whole(0) - b.top, b.bottom};
}

Fraction operator*(const Fraction& a, const Fraction& b) {
  return {a.top * b.top, a.bottom * b.bottom};
}

Fraction operator/(const Fraction& a, const Fraction& b) { return a * Fraction{b.bottom, b.top}; }

bool operator==(const Fraction& a, const Fraction& b) {
  return a.top * b.bottom == b.top * a.bottom;
}

Fraction in_lowest_terms(const Fraction& fraction) {
  const Whole shared = common_divisor(fraction.top, fraction.bottom);
  return {fraction.top / shared, fraction.bottom / shared};
}

}  // namespace adjutant::rules::odds
