#include "replay/analysis/bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "rules/among.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

// Gives a number from `low` to `high`: a count that is not known, or the side of a missing die.
using Pick = std::function<int(int low, int high)>;

class PickedGuesses final : public Guesses {
 public:
  explicit PickedGuesses(Pick pick) : pick_(std::move(pick)) {}

  rules::Draw dice(std::uint64_t /*number*/) override {
    picked_.clear();
    return [this](std::string_view step, int index, int sides) {
      const auto [side, is_new] = picked_.try_emplace({std::string(step), index, sides});
      if (is_new) side->second = pick_(0, sides - 1);
      return side->second;
    };
  }

  void settle(rules::Throw& thrown, const rules::Roll&, const rules::Draw&) override {
    thrown.result = pick_(thrown.bounds->low, thrown.bounds->high);
    for (rules::Throw::Part& part : thrown.parts)
      part.count = pick_(part.bounds.low, part.bounds.high);
  }

  std::optional<rules::Value> answer(const rules::Prompt&, const rules::Action&,
                                     ActionId) override {
    return std::nullopt;
  }

 private:
  Pick pick_;
  std::map<std::tuple<std::string, int, int>, int> picked_;  // for the current action
};

// Every sequence of picks in turn, where each pick may decide what is picked after it.
class PickSequences {
 public:
  int pick(int low, int high) {
    if (used_ == picks_.size()) picks_.push_back({low, high});
    return picks_[used_++].value;
  }

  // Moves on to the next sequence, or says that there is none.
  bool next() {
    used_ = 0;
    while (!picks_.empty() && picks_.back().value == picks_.back().high) picks_.pop_back();
    if (!picks_.empty()) ++picks_.back().value;
    return !picks_.empty();
  }

 private:
  struct Choice {
    int value = 0;
    int high = 0;
  };
  std::vector<Choice> picks_;
  std::size_t used_ = 0;
};

// Says whether it visited every sequence.
bool visit_picks(int most, const std::function<void(const Pick&)>& visit) {
  PickSequences sequences;
  int runs = 0;
  do {
    visit([&](int low, int high) { return sequences.pick(low, high); });
    if (!sequences.next()) return true;
  } while (++runs < most / 2);

  visit([](int, int high) { return high; });
  for (++runs; runs < most; ++runs) {
    const rules::Draw draw = rules::seeded_draw(runs);
    int picks = 0;
    visit([&](int low, int high) { return low + draw("", picks++, high - low + 1); });
  }
  return false;
}

void widen(rules::Bounds& bounds, int value) {
  bounds = {std::min(bounds.low, value), std::max(bounds.high, value)};
}

void widen(UnitBounds& bounds, const rules::Unit& unit) {
  widen(bounds.figures, unit.figures);
  if (!rules::among(unit.status, bounds.statuses)) bounds.statuses.push_back(unit.status);
  // A counter that is first met now has been 0 until now.
  for (const auto& counter : unit.counters) bounds.counters.try_emplace(counter.first);
  for (auto& [name, counts] : bounds.counters) widen(counts, unit.counter(name));
}

UnitBounds bounds_of(const rules::Unit& unit) {
  UnitBounds bounds{unit.id, unit.name, {unit.figures, unit.figures}, {unit.status}};
  for (const auto& [name, count] : unit.counters) bounds.counters[name] = {count, count};
  return bounds;
}

}  // namespace

std::string to_string(const UnitBounds& bounds) {
  std::string text = format_range(bounds.figures) + ", " + rules::join(bounds.statuses, " or ");
  for (const auto& [name, counts] : bounds.counters) {
    text += fmt::format(", {} {}", name, format_range(counts));
  }
  return text;
}

BoundsFound find_bounds(const SensitivityRun& line, const rules::Battle& other, int most_runs) {
  BoundsFound found;
  std::map<rules::UnitId, UnitBounds> all;
  std::set<rules::UnitId> differed;
  found.every_count_tried = visit_picks(most_runs, [&](const Pick& pick) {
    PickedGuesses guesses(pick);
    const Ending ending = line.run(guesses);
    if (!found.lacked) found.lacked = ending.lacked;
    for (const rules::Unit& unit : ending.course.end.units) {
      if (!all.contains(unit.id)) all[unit.id] = bounds_of(unit);
      widen(all[unit.id], unit);
    }
    for (const UnitDifference& unit : differences(other, ending.course.end))
      differed.insert(unit.id);
  });
  for (const rules::UnitId& id : differed) {
    if (all.contains(id)) found.units.push_back(all[id]);
  }
  found.any_differs = !differed.empty();
  return found;
}

}  // namespace adjutant::replay
