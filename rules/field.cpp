#include "rules/field.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/mechanisms/amount.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using Kind = FieldType::Kind;

constexpr int kMaxInches = 10'000;

int read_number(const FieldType& type, std::string_view text) {
  if (type.takes_plus && text.ends_with('+')) text.remove_suffix(1);
  // Spreadsheets and JSON writers give 24 as "24.0".
  const std::size_t point = text.find('.');
  const bool whole = point != std::string_view::npos &&
                     text.find_first_not_of('0', point + 1) == std::string_view::npos &&
                     text.size() - point <= 3;
  const auto number = whole_number(whole ? text.substr(0, point) : text);
  if (!number || *number < type.min || *number > type.max) {
    throw Error("", fmt::format("{} is not a whole number from {} to {}", in_quotes(text), type.min,
                                type.max));
  }
  return *number;
}

Distance read_distance(std::string_view text) {
  std::string_view digits = text;
  for (const std::string_view inches : {"inches", "inch", "in", "\"", "”", "″"}) {
    if (digits.ends_with(inches)) digits = trim(digits.substr(0, digits.size() - inches.size()));
  }
  const std::size_t point = std::min(digits.find_first_of(".,"), digits.size());
  std::string fraction(digits.substr(std::min(point + 1, digits.size())));
  const bool well_formed = fraction.size() <= 2 && digits.size() > (point == 0 ? 1 : 0) &&
                           digits.find_first_not_of("0123456789.,") == std::string_view::npos;
  fraction.resize(2, '0');
  const auto hundredths = whole_number(fmt::format("{}{}", digits.substr(0, point), fraction));
  if (!well_formed || !hundredths || *hundredths > kMaxInches * 100) {
    throw Error("", fmt::format("{} is not a distance in inches, such as 12 or 4.5, up to {}",
                                in_quotes(text), kMaxInches));
  }
  return {*hundredths};
}

std::string read_flag(std::string_view text) {
  const std::string word = lower(text);
  if (word == "yes" || word == "y" || word == "true" || word == "on" || word == "1") return "yes";
  if (word == "no" || word == "n" || word == "false" || word == "off" || word == "0") return "no";
  throw Error("", fmt::format("{} is neither yes nor no", in_quotes(text)));
}

std::string read_choice(const FieldType& type, std::string_view text) {
  std::string word(text);
  std::replace_if(
      word.begin(), word.end(), [](char c) { return c == ' ' || c == '_'; }, '-');
  for (const std::string& choice : type.choices) {
    if (same_word(choice, word) || same_word(choice, text)) return choice;
  }
  throw Error("", unknown("value", text, type.choices));
}

std::string read_word(std::string_view text) {
  if (!is_word(text) || text.size() > kMaxWordBytes) {
    throw Error("",
                fmt::format(R"({} must be one word of letters, digits, "-" or "_", up to {} bytes)",
                            in_quotes(text), kMaxWordBytes));
  }
  return std::string(text);
}

// With one space between them.
std::string read_words(std::string_view text) {
  std::string words = join(split(text, " "), " ");
  std::string letters = words;
  for (const std::string_view mark : {" ", "'", "’", ".", "&"}) {
    for (std::size_t at = 0; (at = letters.find(mark, at)) != std::string::npos;) {
      letters.erase(at, mark.size());
    }
  }
  if (!is_word(letters) || words.size() > kMaxWordBytes) {
    throw Error("", fmt::format("{} must be words of letters and digits, up to {} bytes in all",
                                in_quotes(text), kMaxWordBytes));
  }
  return words;
}

template <class ReadOne>
std::string read_list(std::string_view text, ReadOne read_one) {
  std::vector<std::string> items;
  for (const std::string& piece : split(text, ",;")) {
    std::string item = read_one(piece);
    const auto same = [&](const std::string& other) { return same_word(other, item); };
    if (std::any_of(items.begin(), items.end(), same)) {
      throw Error("", fmt::format("{} is listed twice", in_quotes(item)));
    }
    items.push_back(std::move(item));
    if (items.size() > kMaxUnits) throw Error("", fmt::format("more than {} items", kMaxUnits));
  }
  if (items.empty()) throw Error("", "the list is empty");
  return join(items, ",");
}

std::string read_text(std::string_view text) {
  const auto control = [](unsigned char c) {
    return (c < ' ' && c != '\n' && c != '\t') || c == 127;
  };
  if (std::any_of(text.begin(), text.end(), control)) {
    throw Error("", "the text holds a control character");
  }
  return std::string(text);
}

Value read(const FieldType& type, std::string_view raw) {
  if (!is_utf8(raw)) throw Error("", "the text is not valid UTF-8");
  if (type.kind == Kind::text && type.tidy == nullptr) return read_text(raw);
  const std::string text = plain_dashes(composed(trim(raw)));
  if (type.tidy != nullptr) return type.tidy(read_text(text));
  switch (type.kind) {
    case Kind::number:
      if (type.takes_dice && text.find_first_of("dD") != std::string_view::npos) {
        return to_string(read_amount(std::string(text)));
      }
      return read_number(type, text);
    case Kind::distance: {
      const Distance distance = read_distance(text);
      if (distance.hundredths % 100 == 0) return distance.hundredths / 100;
      return to_string(distance);
    }
    case Kind::flag: return read_flag(text);
    case Kind::choice: return read_choice(type, text);
    case Kind::choices:
      return read_list(text, [&](std::string_view one) { return read_choice(type, one); });
    case Kind::units: return read_list(text, read_word);
    default: return type.several_words ? read_words(text) : read_word(text);
  }
}

FieldType of_kind(Kind kind, std::string_view name, std::string_view label) {
  return {.name = std::string(name), .label = std::string(label), .kind = kind};
}

template <class Member, class New>
FieldType with(FieldType type, Member FieldType::*member, New value) {
  type.*member = std::move(value);
  return type;
}

}  // namespace

FieldType FieldType::or_else(Value value) const {
  return with(*this, &FieldType::fallback, std::move(value));
}
FieldType FieldType::such_as(std::vector<Value> values) const {
  return with(*this, &FieldType::examples, std::move(values));
}
FieldType FieldType::shaped_by(std::string (*shape)(std::string_view)) const {
  return with(*this, &FieldType::tidy, shape);
}
FieldType FieldType::counted_as(std::string_view singular, std::string_view plural) const {
  return with(with(*this, &FieldType::one, singular), &FieldType::many, plural);
}
FieldType FieldType::for_each() const { return with(*this, &FieldType::family, true); }
FieldType FieldType::or_more() const { return with(*this, &FieldType::takes_plus, true); }
FieldType FieldType::or_dice() const { return with(*this, &FieldType::takes_dice, true); }
FieldType FieldType::needed() const { return with(*this, &FieldType::required, true); }
FieldType FieldType::in_role(Role part) const { return with(*this, &FieldType::role, part); }

Value read_value(const FieldType& type, std::string_view field, std::string_view text) {
  try {
    return read(type, text);
  } catch (const Error& error) {
    throw Error(field, error.what());
  }
}

Distance distance_of(const Value& value) {
  if (const int* inches = std::get_if<int>(&value)) {
    return {std::clamp(*inches, 0, kMaxInches) * 100};
  }
  return read_distance(std::get<std::string>(value));
}

bool names(std::string_view declared, bool family, std::string_view name) {
  if (name == declared) return true;
  return family && name.size() > declared.size() + 1 && name.starts_with(declared) &&
         name[declared.size()] == '-' && is_word(name);
}

namespace field {

FieldType number(Text name, Text label, int min, int max) {
  FieldType type = of_kind(Kind::number, name, label);
  type.min = min;
  type.max = max;
  return type;
}

FieldType choice(Text name, Text label, std::vector<std::string> choices) {
  return with(of_kind(Kind::choice, name, label), &FieldType::choices, std::move(choices));
}

FieldType choices(Text name, Text label, std::vector<std::string> choices) {
  return with(of_kind(Kind::choices, name, label), &FieldType::choices, std::move(choices));
}

FieldType distance(Text name, Text label) { return of_kind(Kind::distance, name, label); }
FieldType flag(Text name, Text label) { return of_kind(Kind::flag, name, label); }
FieldType word(Text name, Text label) { return of_kind(Kind::word, name, label); }
FieldType words(Text name, Text label) {
  return with(word(name, label), &FieldType::several_words, true);
}
FieldType text(Text name, Text label) { return of_kind(Kind::text, name, label); }
FieldType actor(Text label) { return unit("unit", label, FieldType::Role::actor); }
FieldType target(Text label) { return unit("target", label, FieldType::Role::enemy); }
FieldType side(Text name, Text label) { return of_kind(Kind::side, name, label); }
FieldType leader(Text name, Text label) { return of_kind(Kind::leader, name, label); }
FieldType brigade(Text name, Text label) { return of_kind(Kind::brigade, name, label); }

FieldType unit(Text name, Text label, FieldType::Role role) {
  return of_kind(Kind::unit, name, label).in_role(role);
}

FieldType units(Text name, Text label, FieldType::Role role) {
  return of_kind(Kind::units, name, label).in_role(role);
}

}  // namespace field
}  // namespace adjutant::rules
