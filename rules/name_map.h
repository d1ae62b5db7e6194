// A map by name, for the few entries that rules read all the time: traits, memos and options. It is
// used as a Named<T> is, and converts to and from one. A lookup is several times quicker, but an
// insertion takes time in proportion to the size, and ends the life of iterators (not references).
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/types.h"

namespace adjutant::rules {

template <class T>
class NameMap {
  using Entry = std::pair<const std::string, T>;
  struct Slot {
    std::uint32_t tag = 0;
    std::unique_ptr<Entry> entry;
  };

 public:
  // In the order of the names.
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Entry;
    using difference_type = std::ptrdiff_t;
    using pointer = const Entry*;
    using reference = const Entry&;

    const Entry& operator*() const { return *slot->entry; }
    const Entry* operator->() const { return slot->entry.get(); }
    Iterator& operator++() { return *this = {slot + 1}; }
    bool operator==(const Iterator&) const = default;

    const Slot* slot = nullptr;
  };

  NameMap() = default;
  NameMap(std::initializer_list<Entry> entries) : NameMap(Named<T>(entries)) {}
  NameMap(const Named<T>& named) { copy_from(named); }
  NameMap(const NameMap& other) { copy_from(other); }
  NameMap(NameMap&&) noexcept = default;
  NameMap& operator=(NameMap other) noexcept {
    slots_.swap(other.slots_);
    return *this;
  }
  operator Named<T>() const { return {begin(), end()}; }

  [[nodiscard]] Iterator begin() const { return {slots_.data()}; }
  [[nodiscard]] Iterator end() const { return {slots_.data() + size()}; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] bool empty() const { return slots_.empty(); }

  [[nodiscard]] Iterator lower_bound(std::string_view name) const {
    return {std::partition_point(begin().slot, end().slot, [&](const Slot& slot) {
      return NameOrder{}(slot.entry->first, name);
    })};
  }
  [[nodiscard]] Iterator find(std::string_view name) const {
    const Slot* slot = slot_of(name);
    return slot != nullptr ? Iterator{slot} : end();
  }
  // Null if there is none.
  [[nodiscard]] const T* get(std::string_view name) const {
    const Slot* slot = slot_of(name);
    return slot != nullptr ? &slot->entry->second : nullptr;
  }
  [[nodiscard]] bool contains(std::string_view name) const { return slot_of(name) != nullptr; }
  [[nodiscard]] const T& at(std::string_view name) const {
    if (const T* value = get(name)) return *value;
    throw std::out_of_range("there is no " + std::string(name));
  }

  T& operator[](std::string_view name) {
    const Slot* slot = slot_of(name);
    return slot != nullptr ? slot->entry->second : insert(name);
  }
  void erase(std::string_view name) {
    if (const Slot* slot = slot_of(name)) slots_.erase(slots_.begin() + (slot - slots_.data()));
  }
  template <class Test>
  void remove_if(const Test& leaves) {
    std::erase_if(slots_, [&](const Slot& slot) { return leaves(*slot.entry); });
  }

  friend bool operator==(const NameMap& a, const NameMap& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
  }

 private:
  static constexpr std::size_t kUsualSize = 8;
  static constexpr std::size_t kMostToScan = 32;

  // Tells most names apart without reading the entry.
  static std::uint32_t tag_of(std::string_view name) {
    if (name.empty()) return 0;
    return static_cast<std::uint32_t>(name.size()) << 16U |
           static_cast<unsigned char>(name.front()) << 8U | static_cast<unsigned char>(name.back());
  }

  [[nodiscard]] const Slot* slot_of(std::string_view name) const {
    if (size() > kMostToScan) return search_for(name);
    const std::uint32_t tag = tag_of(name);
    for (const Slot& slot : slots_) {
      if (slot.tag == tag && same_name(slot.entry->first, name)) return &slot;
    }
    return nullptr;
  }
  [[gnu::noinline]] const Slot* search_for(std::string_view name) const {
    const Iterator found = lower_bound(name);
    return found != end() && same_name(found->first, name) ? found.slot : nullptr;
  }

  T& insert(std::string_view name) {
    auto entry = std::make_unique<Entry>(std::piecewise_construct, std::tuple(name), std::tuple());
    Slot added{tag_of(name), std::move(entry)};
    slots_.reserve(kUsualSize);
    slots_.emplace_back();
    Slot* slot = &slots_.back();
    for (; slot != slots_.data() && NameOrder{}(name, slot[-1].entry->first); --slot) {
      std::swap(slot->tag, slot[-1].tag);
      slot->entry.swap(slot[-1].entry);
    }
    *slot = std::move(added);
    return slot->entry->second;
  }

  template <class Sorted>
  void copy_from(const Sorted& entries) {
    slots_.reserve(entries.size());
    for (const Entry& entry : entries) {
      slots_.push_back({tag_of(entry.first), std::make_unique<Entry>(entry)});
    }
  }

  std::vector<Slot> slots_;
};

template <class T>
const T* find(const NameMap<T>& named, std::string_view name) {
  return named.get(name);
}

}  // namespace adjutant::rules
