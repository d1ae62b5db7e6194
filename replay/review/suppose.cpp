// A what-if that is worked out and not stored.
#include <fmt/core.h>

#include <future>

#include "replay/error.h"
#include "replay/review/compare.h"
#include "replay/review/retrial.h"

namespace adjutant::replay {
namespace {

// Fewer are weighed sooner than a thread is worth starting.
constexpr std::int64_t kFewActions = 1'000;

void check_cost(std::int64_t cost) {
  if (cost <= kMaxWhatIfWork) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("this what-if would run {} actions again, and the limit is {}; stop "
                          "after the change, or choose a later action",
                          cost, kMaxWhatIfWork));
}

// Weighing the actions decodes them. Many are weighed on another thread, which goes ahead of the
// re-run and so does that part of its work.
std::shared_future<void> weigh(const Line& line, const WhatIf& what_if) {
  const bool reruns = what_if.at && !what_if.stop;
  const std::int64_t actions =
      reruns ? std::int64_t{line.last().number} - what_if.at.number + 1 : 0;
  // To weigh so many would take seconds, only to refuse them.
  check_cost(actions);
  const std::launch when =
      actions > kFewActions ? std::launch::async | std::launch::deferred : std::launch::deferred;
  return std::async(when, [&, reruns] {
    if (reruns) check_cost(cost_of({line, line.last()}, what_if.at));
  });
}

}  // namespace

Line suppose(const Line& line, const WhatIf& what_if) {
  const std::shared_future<void> weighed = weigh(line, what_if);
  const auto give_up_if_too_heavy = [&] {
    if (weighed.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) weighed.get();
  };
  give_up_if_too_heavy();
  Draft draft(line);
  draft.check_reruns(give_up_if_too_heavy);
  draft.fork(what_if);
  weighed.get();
  return std::move(draft).into_line();
}

}  // namespace adjutant::replay
