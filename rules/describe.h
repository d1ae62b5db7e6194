// Describes an action once, and ties each of its facts to a member of a plain struct, so that the
// rule itself is a function of typed values:
//
//   Describe<Fire>("fire", "Fire", "{unit} fire on {target}", fire)
//       .fact(&Fire::unit, field::actor("Firing unit"))
//       .rolls({"hit", "To hit", kD10})
//
// A fact is required unless it has a fallback or its member is a bool, a vector or an optional.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "rules/system.h"

namespace adjutant::rules {

void bind_fact(const Battle& battle, const Value& value, int& member);
void bind_fact(const Battle& battle, const Value& value, bool& member);
void bind_fact(const Battle& battle, const Value& value, Distance& member);
void bind_fact(const Battle& battle, const Value& value, std::string& member);
void bind_fact(const Battle& battle, const Value& value, std::vector<std::string>& member);
void bind_fact(const Battle& battle, const Value& value, UnitId& member);
void bind_fact(const Battle& battle, const Value& value, std::vector<UnitId>& member);
void bind_fact(const Battle& battle, const Value& value, SideId& member);
void bind_fact(const Battle& battle, const Value& value, LeaderId& member);
void bind_fact(const Battle& battle, const Value& value, BrigadeId& member);

template <class T>
void bind_fact(const Battle& battle, const Value& value, std::optional<T>& member) {
  bind_fact(battle, value, member ? *member : member.emplace());
}

template <class T>
inline constexpr bool kMayBeLeftOut = std::is_same_v<T, bool>;
template <class T>
inline constexpr bool kMayBeLeftOut<std::optional<T>> = true;
template <class T>
inline constexpr bool kMayBeLeftOut<std::vector<T>> = true;

// Whether binding a fact of this type may read the battle, as it does for an id.
template <class T>
inline constexpr bool kReadsBattle =
    !std::is_arithmetic_v<T> && !std::is_same_v<T, Distance> && !std::is_same_v<T, std::string>;
template <class T>
inline constexpr bool kReadsBattle<std::optional<T>> = kReadsBattle<T>;
template <class T>
inline constexpr bool kReadsBattle<std::vector<T>> = kReadsBattle<T>;

// The part of Describe that does not depend on the struct, so that it is compiled once.
class Description {
 public:
  ActionType done();

 protected:
  // `order` points to the struct that the subclass describes.
  struct Binder {
    std::function<void(const Battle&, const Value&, void* order)> bind;
    bool reads_battle = false;  // if so, it may be called again for the same order
  };
  using MakeOrder = std::shared_ptr<void> (*)();
  using Run = std::function<Effects(const Battle&, const void* order, Table&)>;

  Description(std::string_view verb, std::string_view label, std::string_view headline,
              MakeOrder make_order, Run run);
  void add_fact(FieldType fact, bool may_be_left_out, Binder binder);
  ActionType& type() { return type_; }

 private:
  class Rule;

  ActionType type_;
  MakeOrder make_order_;
  Run run_;
  std::vector<Binder> binders_;
};

template <class Order>
class Describe : public Description {
 public:
  Describe(std::string_view verb, std::string_view label, std::string_view headline,
           Effects (*rule)(const Battle&, const Order&, Table&))
      : Description(
            verb, label, headline,
            []() -> std::shared_ptr<void> { return std::make_shared<Order>(); },
            [rule](const Battle& battle, const void* order, Table& table) {
              return rule(battle, *static_cast<const Order*>(order), table);
            }) {}

  template <class T>
  Describe& fact(T Order::*member, FieldType described) {
    const auto bind = [member](const Battle& battle, const Value& value, void* order) {
      bind_fact(battle, value, static_cast<Order*>(order)->*member);
    };
    add_fact(std::move(described), kMayBeLeftOut<T>, {bind, kReadsBattle<T>});
    return *this;
  }

  // Facts that are known only as data. Those stated are gathered by name.
  Describe& facts(Named<Value> Order::*member, const std::vector<FieldType>& all) {
    for (const FieldType& described : all) {
      add_fact(described, true,
               {[member, name = described.name](const Battle&, const Value& value, void* order) {
                 (static_cast<Order*>(order)->*member)[name] = value;
               }});
    }
    return *this;
  }

  Describe& cites(std::vector<std::string> rules) { return set(type().rules, std::move(rules)); }
  Describe& in_phases(std::vector<std::string> all) { return set(type().phases, std::move(all)); }
  Describe& rolls(StepType step) { return add(type().steps, std::move(step)); }
  Describe& asks(FieldType decision) { return add(type().decisions, std::move(decision)); }
  Describe& calculates(FieldType value) { return add(type().calculations, std::move(value)); }
  Describe& outcome(FieldType value) { return add(type().outcomes, std::move(value)); }
  Describe& offered(ActionType::Offering offer) { return set(type().offer, std::move(offer)); }
  Describe& forced_when(bool (*forced)(const Unit&)) { return set(type().forced, forced); }
  Describe& open_to_fallen(bool (*open)(const Battle&, const Unit&)) {
    return set(type().open_to_fallen, open);
  }
  Describe& owed_as(std::string what) { return set(type().owed_as, std::move(what)); }
  Describe& implies(Named<Value> (*implied)(const Action&)) {
    return set(type().implied_facts, implied);
  }
  Describe& umpire_only() { return set(type().umpire_only, true); }
  Describe& never_secret() { return set(type().may_be_secret, false); }
  Describe& sees_hidden_units() { return set(type().sees_hidden_units, true); }

 private:
  template <class T>
  Describe& set(T& part, T value) {
    part = std::move(value);
    return *this;
  }

  template <class T>
  Describe& add(std::vector<T>& parts, T value) {
    parts.push_back(std::move(value));
    return *this;
  }
};

}  // namespace adjutant::rules
