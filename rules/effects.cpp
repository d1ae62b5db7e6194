#include "rules/effects.h"

namespace adjutant::rules {

Effects::Effects() = default;
Effects::Effects(std::initializer_list<Effect> effects) : effects_(effects) {}
Effects::Effects(const Effects& other) = default;
Effects::Effects(Effects&& other) noexcept = default;
Effects& Effects::operator=(const Effects& other) = default;
Effects& Effects::operator=(Effects&& other) noexcept = default;
Effects::~Effects() = default;

Effects& Effects::operator+=(Effect effect) {
  effects_.push_back(std::move(effect));
  return *this;
}

Effects& Effects::operator+=(const Effects& more) {
  effects_.insert(effects_.end(), more.begin(), more.end());
  return *this;
}

bool Effects::operator==(const Effects& other) const { return effects_ == other.effects_; }

UnitId subject(const Effect& effect) {
  return std::visit(Overloaded{[](const Joins& joins) { return joins.unit.id; },
                               [](const Owes& owes) { return owes.check.unit; },
                               [](const auto& other) {
                                 if constexpr (requires { other.unit; }) return other.unit;
                                 return UnitId{};
                               }},
                    effect);
}

}  // namespace adjutant::rules
