// A value whose copies share it until one of them is changed, so that copying costs next to
// nothing. Copies may be used from different threads.
#pragma once

#include <memory>
#include <utility>

namespace adjutant::rules {

template <class T>
class Shared {
 public:
  Shared() = default;
  explicit Shared(T value) : value_(std::make_shared<T>(std::move(value))) {}

  const T& operator*() const {
    if (value_) return *value_;
    static const T kEmpty{};
    return kEmpty;
  }
  const T* operator->() const { return &**this; }

  // This copy's own value. References taken before this call may no longer be to it.
  T& edit() {
    if (!value_ || !alone()) value_ = std::make_shared<T>(**this);
    return *value_;
  }

  // Whether the two are copies that neither has changed.
  [[nodiscard]] bool same_as(const Shared& other) const { return value_ == other.value_; }
  bool operator==(const Shared& other) const { return same_as(other) || **this == *other; }

 private:
  // Letting go of a probe orders what follows after another thread's last use. A count does not.
  [[nodiscard]] bool alone() const { return std::shared_ptr<T>(value_).use_count() == 2; }

  std::shared_ptr<T> value_;
};

}  // namespace adjutant::rules
