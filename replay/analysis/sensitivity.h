// A line run again on its own dice, with guesses for what was never recorded, to see how much
// depends on them.
#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "replay/analysis/chain.h"
#include "replay/history/premise.h"
#include "rules/table/sampled_table.h"

namespace adjutant::replay {

// What it costs to run a range once from `first`, counted in ordinary actions. An action counts
// for more with a great many dice, or in a very large battle.
std::int64_t cost_of(const ActionRange& range, Place first);

// The recorded actions number their dice by id. Checks that a run adds number theirs from here.
inline constexpr std::uint64_t kFirstCheckNumber = std::uint64_t{1} << 32;
// The action that settles a check, with no dice.
rules::Action settling(const rules::Check& check, const rules::System& system,
                       const rules::Battle& battle);

// What one run takes in place of whatever the record lacks.
class Guesses {
 public:
  virtual ~Guesses() = default;

  // The missing dice of the action with this number. Each die must come out the same if it is
  // drawn again.
  virtual rules::Draw dice(std::uint64_t number) = 0;
  // Sets the result and the parts of a throw that was recorded, as `roll`, only for another pool.
  virtual void settle(rules::Throw& thrown, const rules::Roll& roll, const rules::Draw& draw) = 0;
  // A chart cell or a decision, or none to leave the action waiting. `id` is none for an added
  // check.
  virtual std::optional<rules::Value> answer(const rules::Prompt& prompt,
                                             const rules::Action& action, ActionId id) = 0;
};

// Says which checks a run rolls for itself: those that arise in it, that no recorded action will
// settle that turn, and that the players did not leave unrolled in the other line too.
struct NewChecks {
  const Course& other;
  const std::vector<rules::Check>& dropped;

  [[nodiscard]] bool include(const rules::Check& check, rules::Turn turn) const;
};

struct Ending {
  Course course;
  std::optional<rules::Prompt> lacked;  // the first decision or chart cell that had no guess
};

class SensitivityRun {
 public:
  // The course is recorded from `start`. Actions before `gaps.first` stand as they are, and with
  // none they all do. So do those that the players themselves have left waiting.
  SensitivityRun(const ActionRange& range, Place start, const Gaps& gaps);

  [[nodiscard]] std::int64_t cost() const { return cost_; }

  [[nodiscard]] Ending run(Guesses& guesses, const NewChecks* checks = nullptr) const;

 private:
  class Policy;

  ActionRange range_;
  Place first_;
  std::set<ActionId> left_waiting_;
  Premises premises_;
  rules::Battle before_first_;
  CourseRecorder so_far_;  // up to `first_`
  std::int64_t cost_;
};

}  // namespace adjutant::replay
