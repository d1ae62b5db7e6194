// Fire that is not the unit's own action: when it is allowed, and what uses it up (WW-13).
#include <algorithm>

#include "rules/washingtons_wars/washingtons_wars.h"
#include "rules/words.h"

namespace adjutant::rules::washingtons_wars {
namespace {

// The enemies whose hits a unit has yet to answer.
constexpr MemoKey<std::vector<UnitId>> kHitBy{"hit-by"};
// The same, for an enemy that it must not name. Version 1 named none.
constexpr MemoKey<Mark> kMayReply{"may-reply"};
// For each phase, the enemies that it has shot at as they went by.
constexpr MemoFamily<std::vector<UnitId>> kCaughtIn{"caught-passing-in"};

std::string names_of_those_who_hit(const Battle& battle, const Unit& unit) {
  Words names;
  for (const UnitId& id : unit.memory[kHitBy]) names.push_back(name_of(battle, id));
  return in_a_list(names);
}

Effects return_fire(const Battle& battle, const Unit& firer, const Unit& target, Table& table) {
  if (!may_reply(firer, nullptr)) {
    table.bar("WW-13", firer, "have no hits to answer");
  } else if (!may_reply(firer, &target)) {
    table.warn("WW-13", firer, "may return fire only at " + names_of_those_who_hit(battle, firer));
  }
  std::vector<UnitId> unanswered = firer.memory[kHitBy];
  if (std::erase(unanswered, target.id) == 0) {
    // A reply at someone else is still the unit's reply.
    return {firer.memory.has(kMayReply) ? forget(firer.id, kMayReply) : forget(firer.id, kHitBy)};
  }
  if (unanswered.empty()) return forget(firer.id, kHitBy);
  return remember(firer.id, kHitBy, unanswered);
}

// One shot at each enemy that passes, or charges someone else.
Effects catch_passing(const Battle& battle, const Unit& firer, const Unit& target, Table& table) {
  const auto key = kCaughtIn.of(battle.phase);
  std::vector<UnitId> caught = firer.memory[key];
  if (among(target.id, caught)) {
    table.warn("WW-13", firer, "have already had their shot at " + target.name);
    return {};
  }
  if (!firer.audience.sees(target.audience)) return {};
  caught.push_back(target.id);
  return remember(firer.id, key, caught);
}

// WW-22, WW-25
void check_morale_allows(const Battle& battle, const Unit& firer, RuleId rule, bool met_already,
                         Table& table) {
  if (battle.owes(firer.id, "morale") != nullptr) {
    table.warn(rule, firer, "should check morale before they fire");
  } else if (firer.memory.has(kFailed)) {
    table.bar(rule, firer, "failed their morale check, and may not fire in reply");
  } else if (met_already) {
    table.warn(rule, firer, "have already met this charge");
  }
}

Effects fire_on_charge(const Battle& battle, const Unit& firer, const Unit& target, Table& table) {
  if (!is_charging(battle, target)) {
    table.bar("WW-13", firer, "fire on a charge that is not being made");
  }
  const bool charged = owes_melee_with(battle, target, firer, kCharge);
  check_morale_allows(battle, firer, "WW-22", charged && firer.memory.has(kMetCharge), table);
  if (charged) return remember(firer.id, kMetCharge);
  return catch_passing(battle, firer, target, table);
}

}  // namespace

bool may_reply(const Unit& unit, const Unit* enemy) {
  if (unit.memory.has(kMayReply)) return true;
  return enemy != nullptr ? among(enemy->id, unit.memory[kHitBy]) : unit.memory.has(kHitBy);
}

std::string likely_response(const Battle& battle, const Unit& firer, const Unit& target) {
  if (owes_melee_with(battle, target, firer, kCharge)) return "charge";
  if (is_active(battle, firer)) return kOwnAction;
  if (is_charging(battle, target)) return "charge";
  return may_reply(firer, &target) ? "return" : kOwnAction;
}

Effects respond(const Battle& battle, const Unit& firer, const Unit& target,
                const std::string& response, Table& table) {
  if (response == "charge") return fire_on_charge(battle, firer, target, table);
  if (is_active(battle, firer)) {
    table.warn("WW-13", firer, "are active, and fire only as their own action");
  }
  if (response == "passing") return catch_passing(battle, firer, target, table);
  if (response == "ambush") {
    if (!firer[trait::kHidden] && !firer.audience.secret()) {
      table.warn("WW-13", firer, "are not hidden");
    }
    return {};
  }
  Effects effects = return_fire(battle, firer, target, table);
  check_morale_allows(battle, firer, "WW-25", false, table);
  return effects;
}

Effects earn_reply(const Unit& target, const Unit& firer) {
  if (!target.audience.sees(firer.audience)) return remember(target.id, kMayReply);
  std::vector<UnitId> unanswered = target.memory[kHitBy];
  if (!among(firer.id, unanswered)) unanswered.push_back(firer.id);
  return remember(target.id, kHitBy, unanswered);
}

}  // namespace adjutant::rules::washingtons_wars
