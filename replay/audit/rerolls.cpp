#include "replay/audit/rerolls.h"

#include <algorithm>

#include "rules/text.h"

namespace adjutant::replay {
namespace {

// The other facts are left out, or changing the range would hide a second try.
std::string attempt_of(const rules::Action& action) {
  const rules::Value* unit = rules::find(action.facts, "unit");
  return action.verb + ' ' + (unit != nullptr ? rules::lower(rules::spell(*unit)) : "");
}

// More dice for the same throw replace nothing, and nor do the same dice typed in again.
bool replaces(const StepRoll& now, const StepRoll& was) {
  const std::vector<rules::Face>& faces = now.roll.faces;
  const std::vector<rules::Face>& old = was.roll.faces;
  if (now.roll.count != was.roll.count || now.roll.total != was.roll.total) return true;
  if (now.action == was.action) {
    return faces.size() < old.size() || !std::equal(old.begin(), old.end(), faces.begin());
  }
  return faces != old || (!faces.empty() && faces.front().source == rules::Source::server);
}

}  // namespace

std::vector<StepRoll> rolls_of(ActionId id, const rules::Action& action) {
  std::vector<StepRoll> rolls;
  for (const auto& [step, roll] : action.rolls) {
    if (!roll.faces.empty() || roll.count || roll.total) rolls.push_back({id, step, roll});
  }
  return rolls;
}

std::vector<Reroll> RerollWatch::entered(ActionId id, const rules::Action& action) {
  const std::string attempt = attempt_of(action);
  standing_[attempt].push_back(id);
  if (std::vector<ActionId>& tries = undone_[attempt]; !tries.empty()) {
    dice_[id] = dice_[tries.back()];
    tries.pop_back();
  }
  return changed(id, action);
}

std::vector<Reroll> RerollWatch::changed(ActionId id, const rules::Action& action) {
  std::vector<Reroll> rerolls;
  for (const StepRoll& now : rolls_of(id, action)) {
    const auto [was, first] = dice_[id].try_emplace(now.step, now);
    if (!first && replaces(now, was->second)) rerolls.push_back({was->second, now});
    was->second = now;
  }
  return rerolls;
}

std::vector<Reroll> RerollWatch::undone(ActionId id, const rules::Action& action) {
  const std::string attempt = attempt_of(action);
  std::vector<ActionId>& others = standing_[attempt];
  const bool this_turn = std::erase(others, id) > 0;
  if (!dice_.contains(id)) return {};
  undone_[attempt].push_back(id);
  if (!this_turn || others.empty()) return {};

  // Both tries were made first, and then the worse was taken back.
  std::vector<Reroll> rerolls;
  for (const StepRoll& was : rolls_of(id, action)) {
    const StepRoll* now = rules::find(dice_[others.back()], was.step);
    if (now != nullptr && replaces(*now, was)) rerolls.push_back({was, *now});
  }
  return rerolls;
}

void RerollWatch::turn_begins() {
  undone_.clear();
  standing_.clear();
}

}  // namespace adjutant::replay
