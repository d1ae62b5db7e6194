#include "replay/history/play_order.h"

#include <algorithm>

namespace adjutant::replay {
namespace {

using Run = PlayOrder::Run;

// The last run that starts at or before `value`, in a list sorted by that member.
template <class Number>
const Run& run_holding(const std::vector<Run>& runs, Number Run::*start, Number value) {
  return *(std::partition_point(runs.begin(), runs.end(),
                                [&](const Run& run) { return run.*start <= value; }) -
           1);
}

// Makes the id a run of its own, and gives its index. Places are left for `renumbered`.
std::ptrdiff_t isolate(std::vector<Run>& runs, ActionId id) {
  auto run = std::find_if(runs.begin(), runs.end(), [&](const Run& one) {
    return one.id <= id && id.number < one.id.number + one.length;
  });
  const std::uint32_t before = id.number - run->id.number;
  const std::uint32_t after = run->length - before - 1;
  run->length = before;
  run = runs.insert(run + 1, {{id, {}, 1}, {id.next(), {}, after}});
  return run - runs.begin();
}

// Drops empty runs, joins those that follow on, and gives each its place.
std::vector<Run> renumbered(const std::vector<Run>& runs) {
  std::vector<Run> joined;
  Place place{1};
  for (const Run& run : runs) {
    if (run.length == 0) continue;
    if (!joined.empty() && joined.back().id.number + joined.back().length == run.id.number) {
      joined.back().length += run.length;
    } else {
      joined.push_back({run.id, place, run.length});
    }
    place.number += run.length;
  }
  return joined;
}

}  // namespace

Place PlayOrder::place_of(ActionId id) const {
  if (!id || id.number > runs_->covered) return {id.number};
  const Run& run = run_holding(runs_->by_id, &Run::id, id);
  return {run.place.number + (id.number - run.id.number)};
}

ActionId PlayOrder::id_at(Place place) const {
  if (!place || place.number > runs_->covered) return {place.number};
  const Run& run = run_holding(runs_->by_place, &Run::place, place);
  return {run.id.number + (place.number - run.place.number)};
}

Run PlayOrder::run_at(Place place, Place first, Place last) const {
  if (place.number > runs_->covered) {
    first = std::max(first, Place{runs_->covered + 1});
  } else {
    const Run& run = run_holding(runs_->by_place, &Run::place, place);
    first = std::max(first, run.place);
    last = std::min(last, Place{run.place.number + run.length - 1});
  }
  return {id_at(first), first, last.number - first.number + 1};
}

Place PlayOrder::earliest_place_from(ActionId id) const {
  Place earliest = place_of(id);
  for (const Run& run : runs_->by_id) {
    if (run.id > id) earliest = std::min(earliest, run.place);
  }
  return earliest;
}

Place PlayOrder::first_difference(const PlayOrder& other, Place last) const {
  if (runs_.same_as(other.runs_)) return last.next();
  Place place{1};
  while (place <= last && id_at(place) == other.id_at(place)) {
    place.number +=
        std::min(run_at(place, place, last).length, other.run_at(place, place, last).length);
  }
  return place;
}

void PlayOrder::put_after(ActionId id, ActionId after) {
  const std::uint32_t covered = std::max({runs_->covered, id.number, after.number});
  std::vector<Run> runs = runs_->by_place;
  runs.push_back({{runs_->covered + 1}, {}, covered - runs_->covered});
  const std::ptrdiff_t from = isolate(runs, id);
  runs.erase(runs.begin() + from);
  const std::ptrdiff_t to = after ? isolate(runs, after) + 1 : 0;
  runs.insert(runs.begin() + to, {id, {}, 1});

  Runs changed{.by_place = renumbered(runs), .covered = covered};
  changed.by_id = changed.by_place;
  std::sort(changed.by_id.begin(), changed.by_id.end(),
            [](const Run& a, const Run& b) { return a.id < b.id; });
  runs_ = rules::CopyOnWrite<Runs>(std::move(changed));
}

}  // namespace adjutant::replay
