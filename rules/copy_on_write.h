// A value whose copies share it until one of them is changed, so that copying costs next to
// nothing. Copies may be used from different threads.
#pragma once

#include <atomic>
#include <utility>

namespace adjutant::rules {

template <class T>
class CopyOnWrite {
 public:
  CopyOnWrite() = default;
  explicit CopyOnWrite(const T& value) : shared_(new Shared{value}) {}
  explicit CopyOnWrite(T&& value) : shared_(new Shared{std::move(value)}) {}
  CopyOnWrite(const CopyOnWrite& other) : shared_(other.shared_) {
    if (shared_ != nullptr) shared_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  CopyOnWrite(CopyOnWrite&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  CopyOnWrite& operator=(CopyOnWrite other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~CopyOnWrite() {
    if (shared_ != nullptr) release();
  }

  const T& operator*() const { return shared_ != nullptr ? shared_->value : blank(); }
  const T* operator->() const { return &**this; }

  // This copy's own value. References taken before this call may no longer be to it.
  T& edit() {
    if (shared_ == nullptr || !alone()) unshare();
    return shared_->value;
  }

  // Whether the two are copies that neither has changed.
  [[nodiscard]] bool same_as(const CopyOnWrite& other) const { return shared_ == other.shared_; }
  bool operator==(const CopyOnWrite& other) const { return same_as(other) || **this == *other; }

 private:
  // Not a shared_ptr, whose count can be read only with relaxed ordering.
  struct Shared {
    T value;
    std::atomic<int> owners = 1;
  };

  // Acquires, so that the reads of a thread that has just let go finish before this one writes.
  [[nodiscard]] bool alone() const { return shared_->owners.load(std::memory_order_acquire) == 1; }

  // These three are kept apart so that their callers are small enough to inline.
  [[gnu::noinline]] static const T& blank() {
    static const T kBlank{};
    return kBlank;
  }
  [[gnu::noinline]] void unshare() { *this = CopyOnWrite(**this); }
  [[gnu::noinline]] void release() {
    if (alone() || shared_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete shared_;
  }

  Shared* shared_ = nullptr;
};

}  // namespace adjutant::rules
