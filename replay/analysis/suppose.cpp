// A what-if that is worked out and not stored.
#include <fmt/core.h>

#include <algorithm>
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

// Decodes actions before the re-run wants them. Neck and neck, the two would each decode them all,
// so whenever the re-run comes close it is left a stretch to decode for itself.
void read_ahead(const History& history, Place first, Place last,
                const std::atomic<std::uint32_t>& actions_run) {
  constexpr std::uint32_t kLeastLead = 64;
  for (Place place = first; place <= last; place = place.next()) {
    if (place.number < first.number + actions_run + kLeastLead) {
      place = std::min(Place{place.number + 2 * kLeastLead}, last);
    }
    static_cast<void>(history.load(place));
  }
}

}  // namespace

History suppose(const History& history, const WhatIf& what_if, const Executor& executor) {
  const Reach reach = reach_of(history, what_if);
  const Place last = what_if.stop ? reach.last : history.last_place();
  const bool reruns = reach.first && reach.first <= last;
  const std::int64_t actions = reruns ? last.number - reach.first.number + 1 : 0;
  // Too many actions are refused at once, since even to cost them would take seconds.
  check_cost(actions);

  std::atomic<std::uint32_t> actions_run = 0;
  std::atomic<std::int64_t> cost = 0;
  const auto add_up_cost = [&] {
    if (!reruns) return;
    read_ahead(history, reach.first, last, actions_run);
    cost = cost_of({history, last}, reach.first);
    check_cost(cost);
  };
  Draft draft(history);
  draft.forget_events();
  draft.check_reruns([&] {
    ++actions_run;
    check_cost(cost);
  });
  const std::vector<Executor::Job> jobs{add_up_cost, [&] { draft.fork(what_if); }};
  if (actions > kFewActions) {
    executor.run(jobs);
  } else {
    Executor().run(jobs);
  }
  return std::move(draft).into_history();
}

}  // namespace adjutant::replay
