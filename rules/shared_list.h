// A vector whose copies share it, and go on sharing each item that neither has changed:
//
//   SharedList<Unit> copy = units;  // copies one pointer
//   copy.edit(3).figures = 0;       // copies a pointer for each unit, and the fourth unit
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <vector>

#include "rules/copy_on_write.h"

namespace adjutant::rules {

template <class T>
class SharedList {
  using Items = std::vector<CopyOnWrite<T>>;

 public:
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T*;
    using reference = const T&;

    const T& operator*() const { return **place; }
    const T* operator->() const { return &**place; }
    Iterator& operator++() { return *this = {place + 1}; }
    bool operator==(const Iterator&) const = default;

    const CopyOnWrite<T>* place = nullptr;
  };

  SharedList() = default;
  SharedList(std::initializer_list<T> items) : items_(Items(items.begin(), items.end())) {}
  operator std::vector<T>() const { return {begin(), end()}; }

  [[nodiscard]] Iterator begin() const { return {items_->data()}; }
  [[nodiscard]] Iterator end() const {
    const Items& items = *items_;
    return {items.data() + items.size()};
  }
  [[nodiscard]] std::size_t size() const { return items_->size(); }
  [[nodiscard]] bool empty() const { return items_->empty(); }
  [[nodiscard]] const T& front() const { return *items_->front(); }
  [[nodiscard]] const T& back() const { return *items_->back(); }
  const T& operator[](std::size_t place) const { return *(*items_)[place]; }

  T& edit(std::size_t place) { return items_.edit()[place].edit(); }
  void push_back(const T& item) { append(CopyOnWrite<T>(item)); }
  void push_back(T&& item) { append(CopyOnWrite<T>(std::move(item))); }
  // Says whether any left.
  template <class Test>
  bool remove_if(const Test& leaves) {
    const std::ptrdiff_t first = std::find_if(begin(), end(), leaves).place - begin().place;
    if (first == static_cast<std::ptrdiff_t>(size())) return false;
    Items& items = items_.edit();
    items.erase(std::remove_if(items.begin() + first, items.end(),
                               [&](const CopyOnWrite<T>& item) { return leaves(*item); }),
                items.end());
    return true;
  }
  bool operator==(const SharedList&) const = default;

 private:
  void append(CopyOnWrite<T> item) {
    constexpr std::size_t kUsualSize = 4;
    Items& items = items_.edit();
    items.reserve(kUsualSize);
    items.push_back(std::move(item));
  }

  CopyOnWrite<Items> items_;
};

}  // namespace adjutant::rules
