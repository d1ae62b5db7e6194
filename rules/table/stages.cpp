// The Table's chains of rolls.
#include <algorithm>
#include <memory>
#include <utility>

#include "rules/error.h"
#include "rules/table/table.h"

namespace adjutant::rules {

State Table::chain(State state, const std::vector<Stage>& stages) {
  for (const Stage& stage : stages) {
    const int times = stage.repeats ? std::exchange(state.at(*stage.repeats), 0) : 1;
    if (times > 0) stage.run(state, times);
  }
  return state;
}

StageEnd Table::try_stage(const Stage& stage, State& state, int times) {
  const bool wanted_working = std::exchange(wants_working_, false);
  FacesTaken taken_before;
  taken_before.swap(faces_taken_);
  const auto came_to_stated_dice = [&] {
    return stage.repeats &&
           std::any_of(faces_taken_.begin(), faces_taken_.end(),
                       [&](const auto& step) { return action_->rolls.contains(step.first); });
  };
  StageEnd end;
  try {
    stage.run(state, times);
  } catch (Suspended& suspended) {
    end.prompt = std::make_unique<Prompt>(std::move(suspended.prompt));
  } catch (const Error&) {
    // A count that is stated for all the times may be too many for one.
    if (times > 1 || !came_to_stated_dice()) throw;
  }
  end.needs_all_times = came_to_stated_dice();
  faces_taken_.swap(taken_before);
  wants_working_ = wanted_working;
  working_.calculations.clear();
  working_.throws.clear();
  working_.remarks.clear();
  return end;
}

}  // namespace adjutant::rules
