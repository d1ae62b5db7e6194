// Keeps what has been worked out from a stored branch, so that it need not be worked out again.
//
//   const auto verdict = memo.value("verdict", version, [&] { return judge(...); });
//
// A kept value has `weight()`, a rough count of the bytes that it points to. It may be dropped at
// any time. A default Memo keeps nothing, and just does the work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace adjutant::replay {

class MemoStore {
 public:
  struct Entry {
    std::shared_ptr<void> value;  // null at first
    std::size_t weight = 0;
  };

  virtual ~MemoStore() = default;

  // Calls `use` with the key's entry, which it may change. Another thread that wants the same key
  // waits, so work is not done twice.
  virtual void with_entry(const std::string& key, const std::function<void(Entry&)>& use) = 0;
};

class Memo {
 public:
  Memo() = default;
  // The scope names one branch, whose events never change.
  Memo(MemoStore& store, std::string scope) : store_(&store), scope_(std::move(scope)) {}

  [[nodiscard]] bool keeps() const { return store_ != nullptr; }

  // A name has one value, of one type. It is worked out again whenever its version is another, so
  // the two together must say all that it depends on.
  template <class Work>
  auto value(std::string_view name, std::uint64_t version, const Work& work) const {
    return value(name, version, work, [](const auto& /*kept*/) { return true; });
  }
  // The same, for a value that must also pass a test.
  template <class Work, class Holds>
  auto value(std::string_view name, std::uint64_t version, const Work& work,
             const Holds& holds) const {
    using Value = decltype(work());
    struct Kept {
      std::uint64_t version;
      Value value;
    };
    std::shared_ptr<const Value> found;
    with_entry(name, [&](MemoStore::Entry& entry) {
      auto kept = std::static_pointer_cast<Kept>(entry.value);
      if (!kept || kept->version != version || !holds(kept->value)) {
        kept = std::make_shared<Kept>(Kept{version, work()});
        entry = {kept, sizeof(Kept) + kept->value.weight()};
      }
      found = {kept, &kept->value};
    });
    return found;
  }

  void with_entry(std::string_view name, const std::function<void(MemoStore::Entry&)>& use) const {
    if (keeps()) return store_->with_entry(scope_ + std::string(name), use);
    MemoStore::Entry passing;
    use(passing);
  }

 private:
  MemoStore* store_ = nullptr;
  std::string scope_;
};

}  // namespace adjutant::replay
