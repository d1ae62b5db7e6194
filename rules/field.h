// The description of one value that a person can state. It drives reading, checking, the API's
// description of a system and the web forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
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

  [[nodiscard]] FieldType or_else(Value value) const;
  [[nodiscard]] FieldType such_as(std::vector<Value> values) const;
  [[nodiscard]] FieldType shaped_by(std::string (*shape)(std::string_view)) const;
  [[nodiscard]] FieldType for_each() const;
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
    if (type.name == name) return &type;
    if constexpr (requires { type.family; }) {
      if (relative == nullptr && names(type.name, type.family, name)) relative = &type;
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

FieldType number(Text name, Text label, int min, int max);
FieldType distance(Text name, Text label);
FieldType flag(Text name, Text label);
FieldType choice(Text name, Text label, std::vector<std::string> choices);
FieldType choices(Text name, Text label, std::vector<std::string> choices);
FieldType word(Text name, Text label);
FieldType text(Text name, Text label);
// The unit that acts is always `unit`, and its enemy `target`.
FieldType actor(Text label);
FieldType target(Text label);
FieldType unit(Text name, Text label, FieldType::Role role);
FieldType units(Text name, Text label, FieldType::Role role);
FieldType side(Text name, Text label);
FieldType leader(Text name, Text label);
FieldType brigade(Text name, Text label);

}  // namespace field
}  // namespace adjutant::rules
