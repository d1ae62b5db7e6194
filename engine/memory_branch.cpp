#include "engine/memory_branch.h"

#include <algorithm>
#include <utility>

namespace adjutant::engine {
namespace {

template <class Events>
auto first_after(Events& events, Position position) {
  return std::partition_point(events.begin(), events.end(),
                              [&](const auto& logged) { return logged->position <= position; });
}

}  // namespace

MemoryBranch::MemoryBranch(const rules::SystemResolver& resolver)
    : folded_(std::make_shared<const replay::History>(resolver)) {}

void MemoryBranch::append(replay::Logged logged) {
  info.head = logged.position;
  events_.push_back(std::make_shared<const replay::Logged>(std::move(logged)));
}

void MemoryBranch::cut_to(Position position) {
  events_.erase(first_after(events_, position), events_.end());
  info.head = position;
  if (folded_->head() > position) {
    folded_ = std::make_shared<const replay::History>(folded_->milestone(position));
  }
}

Position MemoryBranch::scan(Position after, Position upto,
                            const std::function<bool(const replay::Logged&)>& visit) const {
  const auto end = first_after(events_, upto);
  for (auto next = first_after(events_, after); next < end; ++next) {
    if (!visit(**next)) return (*next)->position;
  }
  return std::max(after, upto);
}

HistoryPtr MemoryBranch::history() {
  if (folded_->head() < info.head) folded_ = read_on(*folded_, replay::Reader::umpire(), info.head);
  return folded_;
}

HistoryPtr MemoryBranch::history(const replay::Reader& reader, Position upto) {
  return read_on(history()->milestone(reader.sees_all ? upto : 0), reader, upto);
}

HistoryPtr MemoryBranch::read_on(replay::History from, const replay::Reader& reader,
                                 Position upto) const {
  const Position after = from.head();
  from.extend([&](const replay::History::Take& take) {
    scan(after, upto, [&](const replay::Logged& logged) {
      if (reader.sees(logged.event.audience)) take(logged);
      return true;
    });
  });
  from.pass_over(upto);
  return std::make_shared<const replay::History>(std::move(from));
}

}  // namespace adjutant::engine
