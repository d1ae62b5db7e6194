#include "rules/offers.h"

#include <algorithm>
#include <tuple>

#include "rules/among.h"

namespace adjutant::rules {
namespace {

// The unit's check that this action settles. One against another enemy than `target` is not due.
const Check* check_for(const Battle& battle, const ActionType& type, const Unit& unit,
                       const Unit* target) {
  for (const Check& check : battle.owed) {
    if (check.unit != unit.id || check.verb != type.name) continue;
    if (target == nullptr || !check.target || check.target == target->id) return &check;
  }
  return nullptr;
}

auto rank_of(const OfferedAction& action, bool in_a_phase) {
  // A club that logs phases has said what comes now, so that phase's own actions lead.
  const bool of_this_phase = in_a_phase && !action.type->phases.empty();
  return std::tuple(action.due, action.timely, action.offer.fit, of_this_phase);
}

}  // namespace

std::vector<OfferedAction> offers_for(const System& system, const Battle& battle, const Unit& unit,
                                      const Unit* target) {
  std::vector<OfferedAction> offered;
  if (target != nullptr && (target->gone() || target->id == unit.id)) return offered;
  const bool in_a_phase = battle.phase != kStartPhase && battle.phase != kSetupPhase;
  for (const ActionType& type : system.actions) {
    const bool targeted = find_named(type.facts, "target") != nullptr;
    if (type.shared || find_named(type.facts, "unit") == nullptr) continue;
    if ((target != nullptr && !targeted) || !type.admits(battle, unit)) continue;

    const Check* check = check_for(battle, type, unit, target);
    const Unit* owed_to = check != nullptr && targeted ? battle.find(check->target) : nullptr;
    Offer offer;
    if (type.offer) offer = type.offer(battle, unit, target != nullptr ? target : owed_to);
    if (offer.fit == Fit::never && check == nullptr) continue;
    if (owed_to != nullptr) offer.known.emplace("target", owed_to->id.text);
    const bool timely = !in_a_phase || type.phases.empty() || among(battle.phase, type.phases) ||
                        (type.forced != nullptr && type.forced(unit));
    offered.push_back({&type, std::move(offer), check != nullptr, timely, targeted});
  }
  std::stable_sort(offered.begin(), offered.end(), [&](const auto& a, const auto& b) {
    return rank_of(a, in_a_phase) > rank_of(b, in_a_phase);
  });
  return offered;
}

}  // namespace adjutant::rules
