// Declared keys for a system's own state. A key joins a stored name to a type, so that a misspelt
// name or a value of the wrong kind does not compile:
//
//   constexpr TraitKey<int> kPounds{"pounds"};
//   constexpr MemoKey<UnitId> kFoe{"melee-foe", Lasts::game};
//
//   const int pounds = unit[kPounds];              // 0 if the unit lacks it
//   effects += remember(unit.id, kFoe, enemy.id);
//
// The name is what is stored and shown in JSON, so changing one is a change of format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "rules/concat.h"
#include "rules/text.h"
#include "rules/types.h"

namespace adjutant::rules {

// Something that a unit is, such as its weapon.
template <class T>
struct TraitKey {
  std::string_view name;
};

// A marker that players see beside a unit.
struct CounterKey {
  std::string_view name;
};

enum class Lasts { turn, game };

// The type of a memo that is either there or not, such as "has moved".
struct Mark {};

// Something that a unit, or the battle, must keep in mind.
template <class T, class Name = std::string_view>
struct MemoKey {
  Name name;
  Lasts lasts = Lasts::turn;
};

// Memos of one kind, such as one for each leader. They are named "<stem>-<member>".
template <class T>
struct MemoFamily {
  std::string_view stem;
  Lasts lasts = Lasts::turn;

  [[nodiscard]] MemoKey<T, std::string> of(std::string_view member) const {
    return {concat({stem, "-", member}), lasts};
  }
  // Which member a stored name is, if it is of this family.
  [[nodiscard]] std::optional<std::string_view> member(std::string_view name) const {
    if (!name.starts_with(stem) || !name.substr(stem.size()).starts_with('-')) return std::nullopt;
    return name.substr(stem.size() + 1);
  }
};

// How each type is stored. A system may add a pair for a type of its own, in its own namespace.
// `from_value` says whether the value was of that type.
inline Value to_value(Mark) { return 1; }
inline Value to_value(int number) { return number; }
inline Value to_value(bool flag) { return flag ? "yes" : "no"; }
inline Value to_value(const std::string& word) { return word; }
Value to_value(const char*) = delete;  // it would be taken for a flag
template <class Of>
Value to_value(const Id<Of>& id) {
  return id.text;
}

inline bool from_value(const Value&, Mark&) { return true; }
inline bool from_value(const Value& value, int& number) {
  // A number in a list is stored as text.
  const auto* text = std::get_if<std::string>(&value);
  const std::optional<int> read = text != nullptr ? whole_number(*text) : std::get<int>(value);
  number = read.value_or(0);
  return read.has_value();
}
inline bool from_value(const Value& value, bool& flag) {
  const auto* text = std::get_if<std::string>(&value);
  flag = text != nullptr && *text == "yes";
  return text != nullptr;
}
bool from_value(const Value& value, std::string& word);
template <class Of>
bool from_value(const Value& value, Id<Of>& id) {
  return from_value(value, id.text);
}

// A list is stored as notation writes one, with commas between, so no item may hold a comma.
template <class T>
Value to_value(const std::vector<T>& list) {
  std::string text;
  for (const T& item : list) {
    if (&item != list.data()) text += ',';
    if constexpr (std::is_same_v<T, UnitId>) {
      text += item.text;
    } else {
      text += to_string(to_value(item));
    }
  }
  return text;
}

// Whether `found` is true of any item of a list, trying each in turn.
template <class Test>
bool any_item(const Value& list, const Test& found) {
  const auto* text = std::get_if<std::string>(&list);
  if (text == nullptr) return found(std::string_view(to_string(list)));
  for (std::string_view rest = *text; !rest.empty();) {
    const std::string_view item = take_piece(rest, ",");
    if (!item.empty() && found(item)) return true;
  }
  return false;
}

template <class T>
bool from_value(const Value& value, std::vector<T>& list) {
  constexpr std::size_t kUsualItems = 4;
  list.reserve(kUsualItems);
  return !any_item(value, [&](std::string_view item) {
    if constexpr (std::is_same_v<T, UnitId> || std::is_same_v<T, std::string>) {
      list.push_back(T{std::string(item)});
      return false;
    } else {
      return !from_value(Value(std::string(item)), list.emplace_back());
    }
  });
}

// None if there is no value, or it is not a T.
template <class T>
std::optional<T> value_as(const Value* value) {
  if (value == nullptr) return std::nullopt;
  if constexpr (std::is_same_v<T, std::string>) {
    if (const auto* word = std::get_if<std::string>(value)) return *word;
  }
  T typed{};
  if (!from_value(*value, typed)) return std::nullopt;
  return typed;
}

// The same, with zero or empty for none.
template <class T>
T value_or_blank(const Value* value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return value != nullptr ? to_string(*value) : std::string();
  } else {
    T typed{};
    if (value != nullptr && !from_value(*value, typed)) typed = T{};
    return typed;
  }
}

// The items of a fact, decision or option that is a list.
template <class T>
std::vector<T> list_in(const Value& value) {
  return value_or_blank<std::vector<T>>(&value);
}

}  // namespace adjutant::rules
