#include "rules/battle.h"

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

template <class T>
const T* find_in(const std::vector<T>& all, const Id<T>& id) {
  for (const T& one : all) {
    if (one.id == id || same_word(one.id.text, id.text)) return &one;
  }
  return nullptr;
}

template <class All, class T>
Error not_among(const All& all, const Id<T>& id, std::string_view what) {
  std::vector<std::string> known;
  known.reserve(all.size());
  for (const T& one : all) known.push_back(one.id.text);
  return {"", unknown(what, id.text, known)};
}

template <class T>
const T& require(const std::vector<T>& all, const Id<T>& id, std::string_view what) {
  if (const T* found = find_in(all, id)) return *found;
  throw not_among(all, id, what);
}

int number_or(const Value* value, int otherwise) {
  const int* number = std::get_if<int>(value);
  return number != nullptr ? *number : otherwise;
}

std::string word_of(const Value* value) { return value != nullptr ? to_string(*value) : ""; }

const Value& option_in(const Battle& battle, std::string_view name) {
  const Value* value = battle.options->get(name);
  if (value == nullptr) throw std::logic_error("undeclared option " + std::string(name));
  return *value;
}

}  // namespace

int Memory::number(std::string_view name, int otherwise) const {
  return number_or(value(name), otherwise);
}

std::string Memory::word(std::string_view name) const { return word_of(value(name)); }

bool Memory::lists(const MemoKey<std::vector<UnitId>>& key, const UnitId& unit) const {
  const Value* list = value(key.name);
  return list != nullptr &&
         any_item(*list, [&](std::string_view item) { return same_name(item, unit.text); });
}

int Side::counter(std::string_view counter_name) const {
  const int* count = rules::find(counters, counter_name);
  return count != nullptr ? *count : 0;
}

int Unit::counter(std::string_view counter_name) const {
  const int* count = find(counters, counter_name);
  return count != nullptr ? *count : 0;
}

std::string Unit::word(std::string_view trait) const { return word_of(find(*traits, trait)); }

int Unit::number(std::string_view trait, int otherwise) const {
  return number_or(find(*traits, trait), otherwise);
}

void Battle::refuse(const UnitId& id) const { throw not_among(units, id, "unit"); }

const Side& Battle::operator[](const SideId& id) const { return require(sides, id, "side"); }
const Leader& Battle::operator[](const LeaderId& id) const {
  return require(leaders, id, "leader");
}
const Brigade& Battle::operator[](const BrigadeId& id) const {
  return require(brigades, id, "brigade");
}

const Side* Battle::find(const SideId& id) const { return find_in(sides, id); }
const Leader* Battle::find(const LeaderId& id) const { return find_in(leaders, id); }
const Brigade* Battle::find(const BrigadeId& id) const { return find_in(brigades, id); }

std::string Battle::option(std::string_view name) const {
  return to_string(option_in(*this, name));
}

bool Battle::option_is(std::string_view name, std::string_view choice) const {
  const Value& value = option_in(*this, name);
  const auto* word = std::get_if<std::string>(&value);
  return word != nullptr ? same_name(*word, choice) : same_name(to_string(value), choice);
}

const Check* Battle::owes(const UnitId& unit, std::string_view verb, std::string_view cause) const {
  for (const Check& check : owed) {
    if (check.unit == unit && same_name(check.verb, verb) &&
        (cause.empty() || same_name(check.cause, cause))) {
      return &check;
    }
  }
  return nullptr;
}

}  // namespace adjutant::rules
