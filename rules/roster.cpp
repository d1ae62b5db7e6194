// A battle's units, and finding one by its id.
#include <algorithm>
#include <bit>

#include "rules/battle.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

constexpr std::size_t kMostUnitsWithNoIndex = 6;

// The high bits, which depend on every letter that is hashed.
std::size_t first_slot(std::string_view id, std::size_t slots) {
  return std::uint64_t{hash_of_name(id)} * slots >> 32U;
}

}  // namespace

Roster::Roster(std::initializer_list<Unit> units) : units_(units) { index_all(); }

// The first unit whose id matches, or else the end.
template <class Test>
Roster::Iterator Roster::search(std::string_view id, const Test& matches) const {
  const std::vector<std::uint32_t>& places = *places_;
  if (places.empty()) {
    return std::find_if(begin(), end(), [&](const Unit& unit) { return matches(unit.id.text); });
  }
  const std::size_t slots = places.size();
  for (std::size_t slot = first_slot(id, slots); places[slot] != 0;
       slot = (slot + 1) & (slots - 1)) {
    const Iterator unit{begin().place + places[slot] - 1};
    if (matches(unit->id.text)) return unit;
  }
  return end();
}

[[gnu::flatten]] const Unit* Roster::find(std::string_view id) const {
  const Iterator unit = search(id, [&](std::string_view own) {
    return own.size() == id.size() && (same_name(own, id) || same_word(own, id));
  });
  return unit != end() ? &*unit : nullptr;
}

[[gnu::flatten]] std::optional<std::size_t> Roster::place_of(const UnitId& id) const {
  if (!id) return std::nullopt;
  const Iterator unit =
      search(id.text, [&](std::string_view own) { return same_name(own, id.text); });
  if (unit == end()) return std::nullopt;
  return unit.place - begin().place;
}

void Roster::index(std::size_t place) {
  any_hidden_ = any_hidden_ || units_[place].audience.secret();
  if (size() <= kMostUnitsWithNoIndex) return;
  std::vector<std::uint32_t>& places = places_.edit();
  const std::size_t mask = places.size() - 1;
  std::size_t slot = first_slot(units_[place].id.text, places.size());
  while (places[slot] != 0) slot = (slot + 1) & mask;
  places[slot] = place + 1;
}

void Roster::index_all() {
  any_hidden_ = false;
  places_ = {};
  if (size() > kMostUnitsWithNoIndex) places_.edit().resize(std::bit_ceil(4 * size()));
  for (std::size_t place = 0; place < size(); ++place) index(place);
}

void Roster::add(const Unit& unit) {
  units_.push_back(unit);
  index_last();
}

void Roster::add(Unit&& unit) {
  units_.push_back(std::move(unit));
  index_last();
}

void Roster::index_last() {
  if (size() > kMostUnitsWithNoIndex && 2 * size() > places_->size()) {
    index_all();
  } else {
    index(size() - 1);
  }
}

void Roster::remove_if(const std::function<bool(const Unit&)>& leaves) {
  if (units_.remove_if(leaves)) index_all();
}

bool Roster::operator==(const Roster& other) const { return units_ == other.units_; }

}  // namespace adjutant::rules
