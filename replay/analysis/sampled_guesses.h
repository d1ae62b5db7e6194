// Guesses for one simulated run: fair dice, and a plausible value for each missing chart cell or
// decision.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "replay/analysis/grade.h"
#include "replay/analysis/sensitivity.h"

namespace adjutant::replay {

// How many runs had each grade.
struct GradeCounts {
  std::array<int, kGradeCount> runs{};

  int& operator[](Grade grade) { return runs.at(static_cast<std::size_t>(grade)); }
  int operator[](Grade grade) const { return runs.at(static_cast<std::size_t>(grade)); }
  [[nodiscard]] int total() const;
  // The higher, of two that are as frequent.
  [[nodiscard]] Grade commonest() const;
};

// A chart cell or a decision that the record lacks.
struct Unknown {
  rules::Prompt prompt;
  ActionId action;  // the first to need it; none if that was a check which nobody rolled
  std::vector<rules::Value> values;  // the plausible ones
  std::vector<GradeCounts> grades;   // of the runs that took each
  bool decides = false;              // the grade depends on it
};

// At most this many values are tried for one unknown.
inline constexpr int kMaxPlausibleValues = 12;
// Every choice; or, for a number, from one under the lowest value that is known for such a field to
// one over the highest; or else the known values themselves. The field's examples count as known.
std::vector<rules::Value> plausible_values(const rules::FieldType& type,
                                           std::vector<rules::Value> known);

class SampledGuesses final : public Guesses {
 public:
  // `unknowns` is shared by all the runs, and gains each one as it is first met.
  SampledGuesses(const History& history, std::vector<Unknown>& unknowns, std::uint64_t seed,
                 int run);

  rules::Draw dice(std::uint64_t number) override;
  void settle(rules::Throw& thrown, const rules::Roll& roll, const rules::Draw& draw) override;
  std::optional<rules::Value> answer(const rules::Prompt& prompt, const rules::Action& action,
                                     ActionId id) override;

  [[nodiscard]] bool rolled_dice() const { return rolled_dice_; }
  // Counts this run towards the value that it took for each unknown.
  void count(Grade grade);

 private:
  [[nodiscard]] std::vector<rules::Value> values_for(const rules::Prompt& prompt,
                                                     const rules::Action& action) const;

  const History& history_;
  std::vector<Unknown>& unknowns_;
  std::uint64_t seed_;
  int run_;
  bool rolled_dice_ = false;
  std::map<std::size_t, std::size_t> taken_;  // the value's index, by the unknown's
};

}  // namespace adjutant::replay
