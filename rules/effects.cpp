#include "rules/effects.h"

#include <algorithm>

#include "rules/limits.h"

namespace adjutant::rules {

bool Remembers::operator==(const Remembers& other) const {
  return unit == other.unit && name == other.name && value == other.value && lasts == other.lasts &&
         audience == other.audience;
}

Turn TurnBegins::number_after(Turn last) const {
  return last == 0 ? std::clamp(first, 1, kMaxFirstTurn) : last + 1;
}

// It delegates, so that the nodes are deleted if a copy throws.
Effects::Effects(const Effects& other) : Effects() {
  for (const Effect& effect : other) {
    Node* node = new Node{effect};
    link(node, node);
  }
}

void Effects::delete_nodes() {
  while (first_ != nullptr) delete std::exchange(first_, first_->next);
}

Effects& Effects::operator+=(Effect effect) {
  Node* node = new Node{std::move(effect)};
  return link(node, node);
}

Effects& Effects::operator+=(const Effects& more) { return *this += Effects(more); }

bool Effects::operator==(const Effects& other) const {
  return std::equal(begin(), end(), other.begin(), other.end());
}

// Most effects are one of these two, so they are flattened.
[[gnu::flatten]] Effects remember(const UnitId& unit, std::string_view name, Value&& value,
                                  Lasts lasts, Remembers::Holds holds) {
  return Effects::made_by(
      [&] { return Remembers{unit, std::string(name), std::move(value), lasts, {}, holds}; });
}

[[gnu::flatten]] Effects forget(const UnitId& unit, std::string_view name) {
  return Effects::made_by([&] { return Forgets{unit, std::string(name)}; });
}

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
