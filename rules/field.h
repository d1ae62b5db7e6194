// The description of one value that a person can state. It drives reading, checking, the API's
// description of a system and the web forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/limits.h"
#include "rules/types.h"

namespace adjutant::rules {

struct FieldType {
  enum class Kind {
    number,
    distance,
    flag,
    choice,
    choices,  // any of them, with commas between
    word,     // a name of the scribe's choosing
    text,
    unit,
    units,
    side,
    leader,
    brigade,
  };
  // How a unit, side or leader stands to the action.
  enum class Role {
    actor,
    enemy,
    ally,
    any,  // even a unit that is gone
  };

  std::string name;
  std::string label;
  Kind kind = Kind::text;
  Role role = Role::any;
  int min = -kMaxNumber;
  int max = kMaxNumber;
  std::vector<std::string> choices;
  std::optional<Value> fallback;
  bool required = false;
  bool family = false;  // also stands for "<name>-<anything>"
  // They show a form what to expect, and generated battles draw on them. Never rules.
  std::vector<Value> examples;
  // For text with a shape of its own: gives its one spelling, or throws Error.
  std::string (*tidy)(std::string_view text) = nullptr;
  // What a counter counts, for players to read: "disorder marker" and "disorder markers".
  std::string one;
  std::string many;
  bool several_words = false;  // a word that may be a few, such as "falling back"
  bool takes_plus = false;     // a number that a roll must reach, and so may be typed "4+"
  // Where a roll can succeed high or low: the fact, with its value, that "4+" also states.
  std::optional<std::pair<std::string, std::string>> stated_by_plus;
  bool takes_dice = false;  // a number that may be dice, such as "2d6": see mechanisms/amount.h
  // For a trait or a weapon's field: its names in army lists. See docs/army-lists.md.
  std::vector<std::string> listed_as;

  [[nodiscard]] FieldType or_else(Value value) const;
  [[nodiscard]] FieldType such_as(std::vector<Value> values) const;
  [[nodiscard]] FieldType shaped_by(std::string (*shape)(std::string_view)) const;
  [[nodiscard]] FieldType counted_as(std::string_view singular, std::string_view plural) const;
  [[nodiscard]] FieldType for_each() const;
  [[nodiscard]] FieldType or_more() const;
  [[nodiscard]] FieldType or_dice() const;
  [[nodiscard]] FieldType needed() const;
  [[nodiscard]] FieldType in_role(Role part) const;
};

// The value that `text` states, in its one spelling. Throws Error naming `field`.
Value read_value(const FieldType& type, std::string_view field, std::string_view text);
Distance distance_of(const Value& value);

// Whether `name` is `declared`, or is of its family.
bool names(std::string_view declared, bool family, std::string_view name);

template <class Type>
const Type* find_named(const std::vector<Type>& types, std::string_view name) {
  const Type* relative = nullptr;
  for (const Type& type : types) {
    if (same_name(type.name, name)) return &type;
    if constexpr (requires { type.family; }) {
      if (type.family && relative == nullptr && names(type.name, true, name)) relative = &type;
    }
  }
  return relative;
}

template <class Type>
std::vector<std::string> names_of(const std::vector<Type>& types) {
  std::vector<std::string> all;
  all.reserve(types.size());
  for (const Type& type : types) all.push_back(type.name);
  return all;
}

namespace field {

using Text = std::string_view;

// They are marked cold so that the compiler spends its inlining on the rules, and not on the long
// descriptions beside them, which run once.
[[gnu::cold]] FieldType number(Text name, Text label, int min, int max);
[[gnu::cold]] FieldType distance(Text name, Text label);
[[gnu::cold]] FieldType flag(Text name, Text label);
[[gnu::cold]] FieldType choice(Text name, Text label, std::vector<std::string> choices);
[[gnu::cold]] FieldType choices(Text name, Text label, std::vector<std::string> choices);
[[gnu::cold]] FieldType word(Text name, Text label);
[[gnu::cold]] FieldType words(Text name, Text label);
[[gnu::cold]] FieldType text(Text name, Text label);
// The unit that acts is always `unit`, and its enemy `target`.
[[gnu::cold]] FieldType actor(Text label);
[[gnu::cold]] FieldType target(Text label);
[[gnu::cold]] FieldType unit(Text name, Text label, FieldType::Role role);
[[gnu::cold]] FieldType units(Text name, Text label, FieldType::Role role);
[[gnu::cold]] FieldType side(Text name, Text label);
[[gnu::cold]] FieldType leader(Text name, Text label);
[[gnu::cold]] FieldType brigade(Text name, Text label);

}  // namespace field
}  // namespace adjutant::rules
