#include "rules/packs/formula.h"

#include <algorithm>
#include <utility>

#include "rules/error.h"
#include "rules/field.h"

namespace adjutant::rules::packs {
namespace {

constexpr int kPluses = 2 * kMaxPlus + 1;
constexpr int kKindsOfDie = kMaxPoolDieSides + 1;

int dice_stated(const Value& value) {
  try {
    return packed(read_amount(value));
  } catch (const Error&) {
    return kMissing;
  }
}

}  // namespace

Formula constant(Type type, int value) { return {Formula::Op::constant, std::move(type), value}; }

Formula combined(Formula::Op op, Type::Kind kind, std::vector<Formula> parts) {
  return {.op = op, .type = {kind}, .parts = std::move(parts)};
}

int Words::add(std::string_view word) {
  const auto [known, fresh] = numbers_.emplace(word, static_cast<int>(all_.size()));
  if (fresh) all_.emplace_back(word);
  return known->second;
}

int Words::find(std::string_view word) const {
  const int* number = rules::find(numbers_, word);
  return number != nullptr ? *number : kMissing;
}

std::string Words::operator[](int word) const { return word < 0 ? "none" : all_.at(word); }

std::vector<std::string> Words::of(const Type& type) const {
  std::vector<std::string> words;
  for (const int word : type.words) words.push_back(all_.at(word));
  return words;
}

Type Words::type_of(const std::vector<std::string>& words) {
  Type type{Type::Kind::word};
  for (const std::string& word : words) type.words.push_back(add(word));
  return type;
}

// No dice and nothing added is 0, which is what missing dice are read as.
int packed(const Amount& amount) {
  const int dice = std::clamp(amount.dice, 0, kMaxDice);
  const int plus = std::clamp(amount.plus, -kMaxPlus, kMaxPlus);
  return (dice * kKindsOfDie + (dice > 0 ? amount.die.sides : 0)) * kPluses + plus;
}

Amount unpacked(int dice) {
  const int pool = (dice + kMaxPlus) / kPluses;
  return {pool / kKindsOfDie, pool > 0 ? Die{pool % kKindsOfDie} : kD6, dice - pool * kPluses};
}

int from_stated(const Words& words, const Type& type, const Value& value) {
  const int* number = std::get_if<int>(&value);
  switch (type.kind) {
    case Type::Kind::number:
      if (number != nullptr) return std::clamp(*number, -kMaxNumber, kMaxNumber);
      return (distance_of(value).hundredths + 99) / 100;
    case Type::Kind::flag:
      return (number != nullptr ? *number != 0 : value == Value{"yes"}) ? 1 : 0;
    case Type::Kind::word: return words.find(to_string(value));
    case Type::Kind::dice: return dice_stated(value);
    default: return kMissing;
  }
}

Value as_stated(const Words& words, const Type& type, int value) {
  switch (type.kind) {
    case Type::Kind::flag: return value != 0 ? "yes" : "no";
    case Type::Kind::word: return words[value];
    case Type::Kind::dice: {
      const Amount amount = unpacked(value);
      return amount.dice == 0 ? Value{amount.plus} : Value{to_string(amount)};
    }
    default: return value;
  }
}

}  // namespace adjutant::rules::packs
