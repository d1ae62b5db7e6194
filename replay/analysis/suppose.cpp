// A what-if that is worked out and not stored.
#include <fmt/core.h>

#include <atomic>

#include "replay/analysis/compare.h"
#include "replay/analysis/sensitivity.h"
#include "replay/history/error.h"

namespace adjutant::replay {
namespace {

// Below this many actions, starting a thread costs more than it saves.
constexpr std::int64_t kFewActions = 1'000;

void check_cost(std::int64_t cost) {
  if (cost <= kMaxWhatIfWork) return;
  throw Error(Error::Kind::over_limit,
              fmt::format("this what-if would run {} actions again, and the limit is {}; stop "
                          "after the change, or choose a later action",
                          cost, kMaxWhatIfWork));
}

}  // namespace

History suppose(const History& history, const WhatIf& what_if, const Executor& executor) {
  const Reach reach = reach_of(history, what_if);
  const Place last = what_if.stop ? reach.last : history.last_place();
  const bool reruns = reach.first && reach.first <= last;
  const std::int64_t actions = reruns ? last.number - reach.first.number + 1 : 0;
  // Too many actions are refused at once, since even to cost them would take seconds.
  check_cost(actions);

  // Costing the actions decodes them. Run beside the re-run, it spares the re-run that work.
  std::atomic<std::int64_t> cost = 0;
  const auto add_up_cost = [&] {
    if (reruns) cost = cost_of({history, last}, reach.first);
    check_cost(cost);
  };
  Draft draft(history);
  draft.forget_events();
  draft.check_reruns([&] { check_cost(cost); });
  const std::vector<Executor::Job> jobs{add_up_cost, [&] { draft.fork(what_if); }};
  if (actions > kFewActions) {
    executor.run(jobs);
  } else {
    Executor().run(jobs);
  }
  return std::move(draft).into_history();
}

}  // namespace adjutant::replay
