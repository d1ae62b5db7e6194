// A history with the memo of its branch, for analysis that goes through it action by action. Only
// the actions from the first that is new or changed are worked out again.
//
// A result is found by a digest of exactly which events made each action up to its own. So it
// serves any `as_of`, and it is shared only between readers who have seen the same.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/analysis/memo/memo.h"
#include "replay/history/history.h"
#include "replay/history/narration.h"

namespace adjutant::replay {

class MemoizedHistory {
 public:
  // It is implicit, so that analysis can be given a bare history, which must outlive it. With a
  // memo, the history must be a stored one of that branch, and never a draft's.
  MemoizedHistory(const History& history, Memo memo = {});

  const History& operator*() const { return history_; }
  const History* operator->() const { return &history_; }
  [[nodiscard]] const Memo& memo() const { return memo_; }
  // Of the actions up to this place. Without a memo it is 0.
  [[nodiscard]] std::uint64_t digest(Place last) const {
    return digests_.empty() ? 0 : digests_[last.number];
  }
  // A name in the memo, for something that starts at this place.
  [[nodiscard]] std::string name_from(Place first, std::string_view kind) const;

  // Gives `take(place, result)` the result of `work(record, before)` for each action in play order,
  // until it says false. A result may depend on that action and those before it. If it depends on
  // more, it must have `holds_for(history)`.
  template <class Work, class Take>
  void walk(std::string_view kind, const Work& work, const Take& take) const;

 private:
  static constexpr std::uint32_t kActionsPerEntry = 32;
  // An entry has room for other readers' results, and for those of other times.
  static constexpr std::size_t kMostResultsPerEntry = 4 * kActionsPerEntry;

  // The battle before each of a rising series of places.
  class Cursor {
   public:
    explicit Cursor(const History& history) : history_(history) {}
    const rules::Battle& before(Place place);

   private:
    const History& history_;
    Place next_;
    rules::Battle battle_;
  };

  template <class Result>
  [[nodiscard]] bool holds(const Result& result) const {
    if constexpr (requires { result.holds_for(history_); }) return result.holds_for(history_);
    return true;
  }

  const History& history_;
  Memo memo_;
  std::vector<std::uint64_t> digests_;  // by place, from 0
};

std::shared_ptr<const Narration> narration_at(const MemoizedHistory& history, Place place);

template <class Work, class Take>
void MemoizedHistory::walk(std::string_view kind, const Work& work, const Take& take) const {
  using Result = decltype(work(std::declval<ActionRecord>(), history_.battle()));
  using Kept = std::pair<std::uint64_t, Result>;  // with its digest
  Cursor cursor(history_);
  const auto work_out = [&](Place place) {
    const rules::Battle& before = cursor.before(place);
    return work(history_.load(place), before);
  };
  const auto result_at = [&](Place place, MemoStore::Entry& entry) -> const Result& {
    auto& results = *static_cast<std::vector<Kept>*>(entry.value.get());
    const auto found = std::find_if(results.begin(), results.end(), [&](const Kept& kept) {
      return kept.first == digest(place) && holds(kept.second);
    });
    if (found != results.end()) return found->second;
    if (results.size() == kMostResultsPerEntry) {
      // The newest are the likeliest to be asked for again.
      results.erase(results.begin(), results.begin() + kActionsPerEntry);
      entry.weight = 0;
      for (const Kept& kept : results) entry.weight += sizeof(Kept) + kept.second.weight();
    }
    const Result& result = results.emplace_back(digest(place), work_out(place)).second;
    entry.weight += sizeof(Kept) + result.weight();
    return result;
  };

  const Place last = history_.last_place();
  bool going = true;
  for (Place place = kFirstPlace; going && place <= last;) {
    if (!memo_.keeps()) {
      going = take(place, work_out(place));
      place = place.next();
      continue;
    }
    const Place end = std::min(last, Place{place.number + kActionsPerEntry - 1});
    memo_.with_entry(name_from(place, kind), [&](MemoStore::Entry& entry) {
      if (!entry.value) entry.value = std::make_shared<std::vector<Kept>>();
      for (; going && place <= end; place = place.next()) {
        going = take(place, result_at(place, entry));
      }
    });
  }
}

}  // namespace adjutant::replay
