#include "club/audit/rerolls.h"

#include <algorithm>

#include "rules/text.h"

namespace adjutant::club {
namespace {

// The other facts are left out, or changing the range would hide a second try.
std::string attempt_of(const rules::Action& action) {
  for (const char* field : {"unit", "leader", "side"}) {
    const rules::Value* actor = rules::find(action.facts, field);
    if (actor != nullptr) return action.verb + ' ' + rules::lower(rules::to_string(*actor));
  }
  return action.verb;
}

// More dice for the same throw replace nothing, and nor do the same dice typed in again.
bool replaces(const StepRoll& now, const StepRoll& was) {
  const std::vector<rules::Face>& faces = now.roll.faces;
  const std::vector<rules::Face>& old = was.roll.faces;
  if (now.roll.count != was.roll.count || now.roll.total != was.roll.total) return true;
  if (!was.roll.parts.empty() && now.roll.parts != was.roll.parts) return true;
  if (now.action == was.action && now.branch == was.branch) {
    return faces.size() < old.size() || !std::equal(old.begin(), old.end(), faces.begin());
  }
  return faces != old || (!faces.empty() && faces.front().source == rules::Source::server);
}

rules::Named<StepRoll> dice_of(const LeftBehind& other) {
  rules::Named<StepRoll> dice;
  for (StepRoll& rolled : rolls_of(other.id, other.action)) {
    rolled.branch = other.branch;
    dice[rolled.step] = rolled;
  }
  return dice;
}

}  // namespace

std::vector<StepRoll> rolls_of(replay::ActionId id, const rules::Action& action) {
  std::vector<StepRoll> rolls;
  for (const auto& [step, roll] : action.rolls) {
    if (!roll.faces.empty() || roll.summary()) rolls.push_back({id, step, roll});
  }
  return rolls;
}

// An amendment may give an action to another unit, and a secret is first seen when it is revealed.
RerollWatch::Try& RerollWatch::file(replay::ActionId id, const rules::Action& action) {
  const auto [known, added] = tries_.try_emplace(id, Try{{turn_, attempt_of(action)}});
  Try& one = known->second;
  if (added || standing_[one.attempt].erase(id) > 0) {
    one.attempt.second = attempt_of(action);
    standing_[one.attempt].insert(id);
  }
  return one;
}

std::vector<Reroll> RerollWatch::entered(replay::ActionId id, const rules::Action& action) {
  Try& one = file(id, action);
  std::vector<replay::ActionId>& taken_back = undone_[one.attempt.second];
  const auto left = left_behind_.find(one.attempt);
  if (!taken_back.empty()) {
    one.dice = tries_.at(taken_back.back()).dice;
    taken_back.pop_back();
  } else if (left != left_behind_.end() && !left->second.empty()) {
    one.dice = std::move(left->second.front());
    left->second.pop_front();
  }
  return changed(id, action);
}

std::vector<Reroll> RerollWatch::changed(replay::ActionId id, const rules::Action& action) {
  Dice& dice = file(id, action).dice;
  std::vector<Reroll> rerolls;
  for (const StepRoll& now : rolls_of(id, action)) {
    const auto [was, first] = dice.try_emplace(now.step, now);
    if (!first && replaces(now, was->second)) rerolls.push_back({was->second, now});
    was->second = now;
  }
  return rerolls;
}

std::vector<Reroll> RerollWatch::undone(replay::ActionId id, const rules::Action& action) {
  const Try& one = file(id, action);
  std::set<replay::ActionId>& others = standing_[one.attempt];
  others.erase(id);
  if (one.dice.empty()) return {};
  undone_[one.attempt.second].push_back(id);
  last_undone_[one.attempt] = id;
  if (one.attempt.first != turn_ || others.empty()) return {};

  // Both tries were made first, and then the worse was taken back.
  std::vector<Reroll> rerolls;
  const Dice& kept = tries_.at(*others.rbegin()).dice;
  for (const StepRoll& was : rolls_of(id, action)) {
    const StepRoll* now = rules::find(kept, was.step);
    if (now != nullptr && replaces(*now, was)) rerolls.push_back({was, *now});
  }
  return rerolls;
}

// Whoever undoes a second try and restores the first has chosen between them.
std::vector<Reroll> RerollWatch::restored(replay::ActionId id, const rules::Action& action) {
  Try& one = file(id, action);
  standing_[one.attempt].insert(id);
  std::vector<replay::ActionId>& taken_back = undone_[one.attempt.second];
  std::erase(taken_back, id);
  const auto last = last_undone_.find(one.attempt);
  if (last == last_undone_.end()) return changed(id, action);
  const replay::ActionId other = last->second;
  last_undone_.erase(last);
  std::erase(taken_back, other);
  if (other != id) one.dice = tries_.at(other).dice;
  return changed(id, action);
}

std::vector<Reroll> RerollWatch::inserted(replay::ActionId id, const rules::Action& action,
                                          rules::Turn turn) {
  moved(id, action, turn);
  Try& one = tries_.at(id);
  const auto last = last_undone_.find(one.attempt);
  if (last == last_undone_.end()) return entered(id, action);
  one.dice = tries_.at(last->second).dice;
  std::erase(undone_[one.attempt.second], last->second);
  last_undone_.erase(last);
  return changed(id, action);
}

void RerollWatch::moved(replay::ActionId id, const rules::Action& action, rules::Turn turn) {
  Try& one = file(id, action);
  standing_[one.attempt].erase(id);
  one.attempt.first = turn;
  standing_[one.attempt].insert(id);
}

void RerollWatch::turn_begins(const rules::TurnBegins* effect) {
  turn_ = turn_ == 0 && effect != nullptr ? effect->first : turn_ + 1;
  undone_.clear();
}

void RerollWatch::stopped_at(replay::ActionId last, const replay::History& history) {
  turn_ = history.after(last).turn;
  for (replay::Place place = history.place_of(last).next(); place <= history.last_place();
       place = place.next()) {
    const auto abandoned = tries_.find(history.id_at(place));
    if (abandoned == tries_.end()) continue;
    const Try& one = abandoned->second;
    if (standing_[one.attempt].erase(abandoned->first) > 0 && !one.dice.empty()) {
      left_behind_[one.attempt].push_back(one.dice);
    }
  }
}

std::vector<Reroll> RerollWatch::adopted(const std::vector<LeftBehind>& others) {
  std::vector<Reroll> rerolls;
  std::map<Attempt, replay::ActionId> paired;
  for (const LeftBehind& other : others) {
    Dice dice = dice_of(other);
    if (dice.empty()) continue;
    if (const replay::ActionId id = counterpart(other, paired)) {
      compare(id, other, rerolls);
    } else {
      left_behind_[{other.turn, attempt_of(other.action)}].push_back(std::move(dice));
    }
  }
  return rerolls;
}

// The very same action, if it stands here. Or else the next try at the same thing since the
// branches parted: `paired` has the last that was taken.
replay::ActionId RerollWatch::counterpart(const LeftBehind& other,
                                          std::map<Attempt, replay::ActionId>& paired) {
  const auto same = tries_.find(other.id);
  if (other.id <= other.shared && same != tries_.end() &&
      standing_[same->second.attempt].contains(other.id)) {
    return other.id;
  }
  const Attempt attempt{other.turn, attempt_of(other.action)};
  const std::set<replay::ActionId>& ours = standing_[attempt];
  const auto next = ours.upper_bound(std::max(paired[attempt], other.shared));
  if (next == ours.end()) return {};
  paired[attempt] = *next;
  return *next;
}

void RerollWatch::compare(replay::ActionId id, const LeftBehind& other,
                          std::vector<Reroll>& rerolls) {
  Dice& dice = tries_.at(id).dice;
  for (const auto& [step, was] : dice_of(other)) {
    const StepRoll& now = dice.try_emplace(step, was).first->second;
    const bool rolled_here = now.action == id && now.branch.empty();
    const bool inherited = id <= other.shared && now.roll == was.roll;
    if (rolled_here && !inherited && replaces(now, was)) rerolls.push_back({was, now});
  }
}

}  // namespace adjutant::club
