#include "rules/battle.h"

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

// Most ids are told apart by their length or their end, and every action looks up several.
bool may_be_same(const std::string& a, const std::string& b) {
  constexpr char kCaseBit = 'a' - 'A';
  return a.size() == b.size() && (a.empty() || (a.back() | kCaseBit) == (b.back() | kCaseBit));
}

template <class All, class T>
const T* find_in(const All& all, const Id<T>& id) {
  for (const T& one : all) {
    if (may_be_same(one.id.text, id.text) && same_word(one.id.text, id.text)) return &one;
  }
  return nullptr;
}

template <class All, class T>
const T& require(const All& all, const Id<T>& id, std::string_view what) {
  if (const T* found = find_in(all, id)) return *found;
  std::vector<std::string> known;
  known.reserve(all.size());
  for (const T& one : all) known.push_back(one.id.text);
  throw Error("", unknown(what, id.text, known));
}

int number_or(const Value* value, int otherwise) {
  const int* number = std::get_if<int>(value);
  return number != nullptr ? *number : otherwise;
}

std::string word_of(const Value* value) { return value != nullptr ? spell(*value) : ""; }

const Value* value_of(const Memory::Memo* memo) { return memo != nullptr ? &memo->value : nullptr; }

}  // namespace

int Memory::number(std::string_view name, int otherwise) const {
  return number_or(value_of(find(memos, name)), otherwise);
}

std::string Memory::word(std::string_view name) const {
  return word_of(value_of(find(memos, name)));
}

int Unit::counter(std::string_view counter_name) const {
  const int* count = find(counters, counter_name);
  return count != nullptr ? *count : 0;
}

std::string Unit::word(std::string_view trait) const { return word_of(find(*traits, trait)); }

int Unit::number(std::string_view trait, int otherwise) const {
  return number_or(find(*traits, trait), otherwise);
}

Roster::Roster(std::initializer_list<Unit> units) : units_(Units(units.begin(), units.end())) {}

void Roster::add(Unit unit) { units_.edit().emplace_back(std::move(unit)); }

void Roster::remove_if(const std::function<bool(const Unit&)>& leaves) {
  std::erase_if(units_.edit(), [&](const Shared<Unit>& unit) { return leaves(*unit); });
}

bool Roster::operator==(const Roster& other) const { return units_ == other.units_; }

const Unit& Battle::operator[](const UnitId& id) const { return require(units, id, "unit"); }
const Side& Battle::operator[](const SideId& id) const { return require(sides, id, "side"); }
const Leader& Battle::operator[](const LeaderId& id) const {
  return require(leaders, id, "leader");
}
const Brigade& Battle::operator[](const BrigadeId& id) const {
  return require(brigades, id, "brigade");
}

const Unit* Battle::find(const UnitId& id) const { return find_in(units, id); }
const Side* Battle::find(const SideId& id) const { return find_in(sides, id); }
const Leader* Battle::find(const LeaderId& id) const { return find_in(leaders, id); }
const Brigade* Battle::find(const BrigadeId& id) const { return find_in(brigades, id); }

std::string Battle::option(std::string_view name) const {
  const Value* value = rules::find(*options, name);
  if (value == nullptr) throw std::logic_error("undeclared option " + std::string(name));
  return spell(*value);
}

const Check* Battle::owes(const UnitId& unit, std::string_view verb, std::string_view cause) const {
  for (const Check& check : owed) {
    if (check.unit == unit && check.verb == verb && (cause.empty() || check.cause == cause)) {
      return &check;
    }
  }
  return nullptr;
}

}  // namespace adjutant::rules
